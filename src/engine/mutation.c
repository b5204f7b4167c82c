#include "engine/mutation.h"

sx_mutation sx_replace(const sx_node *node, const sx_node *datum) {
    return (sx_mutation){SX_REPLACE, node, NULL, datum};
}

sx_mutation sx_replace_items(const sx_node *first, const sx_node *last, const sx_node *datum) {
    return (sx_mutation){SX_REPLACE, first, last == first ? NULL : last, datum};
}

sx_mutation sx_wrap(const sx_node *node, const sx_node *head) {
    return (sx_mutation){SX_WRAP, node, NULL, head};
}

sx_mutation sx_exchange(const sx_node *a, const sx_node *b) {
    return (sx_mutation){SX_EXCHANGE, a, b, NULL};
}

sx_mutation sx_delete(const sx_node *node) { return (sx_mutation){SX_DELETE, node, NULL, NULL}; }

sx_mutation sx_insert_after(const sx_node *node, const sx_node *datum) {
    return (sx_mutation){SX_INSERT, node, NULL, datum};
}

const sx_node *replacement_of(sx_mutation mutation) {
    if (mutation.operation == SX_WRAP)
        return sx_list((const sx_node *[]){mutation.datum, mutation.node}, 2);
    return mutation.operation == SX_EXCHANGE ? mutation.other : mutation.datum;
}

bool is_within(const sx_node *node, const sx_node *ancestor) {
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

const sx_node *container_of(sx_mutation mutation) {
    const sx_node *list = mutation.node->parent;
    while (mutation.other && !is_within(mutation.other, list))
        list = list->parent;
    return list;
}

static bool is_exchange(const sx_node *before, const sx_node *after, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++)
        if (!same_datum(before->items[i == first ? last : i == last ? first : i], after->items[i]))
            return false;
    return true;
}

list_change change_between(const sx_node *before, const sx_node *after) {
    size_t first = 0, old_end = before->length, new_end = after->length;
    while (first < old_end && first < new_end &&
           same_datum(before->items[first], after->items[first]))
        first++;
    while (first < old_end && first < new_end &&
           same_datum(before->items[old_end - 1], after->items[new_end - 1])) {
        old_end--;
        new_end--;
    }
    return (list_change){first, old_end - first, new_end - first,
                         old_end == new_end && old_end - first > 1 &&
                             is_exchange(before, after, first, old_end - 1)};
}

/* A copy of a list with `removed` items from `at` on taken out, and `added`, if any, put there. */
static sx_node *spliced(const sx_node *list, size_t at, size_t removed, const sx_node *added) {
    size_t count = 0;
    const sx_node **items = NEW_ARRAY(const sx_node *, slot_count(list) + 1);
    for (size_t i = 0; i < at; i++)
        items[count++] = list->items[i];
    if (added)
        items[count++] = added;
    for (size_t i = at + removed; i < slot_count(list); i++)
        items[count++] = list->items[i];
    sx_node *copy = new_sequence(list->kind, items, count);
    copy->style = list->style;
    return copy;
}

/* The list that holds mutation.node, changed. Of an exchange this is one half. */
static const sx_node *changed_parent(sx_mutation mutation) {
    const sx_node *list = mutation.node->parent;
    size_t at = mutation.node->position;
    switch (mutation.operation) {
    case SX_DELETE:
        return spliced(list, at, 1, NULL);
    case SX_INSERT:
        return spliced(list, at + 1, 0, mutation.datum);
    case SX_REPLACE:
        return spliced(list, at, last_replaced(mutation)->position - at + 1, mutation.datum);
    default:
        return spliced(list, at, 1, replacement_of(mutation));
    }
}

/* Copies the path from `node`, which becomes `changed`, up to `top`. */
static const sx_node *carried_up(const sx_node *node, const sx_node *changed, const sx_node *top) {
    for (; node != top; node = node->parent)
        changed = spliced(node->parent, node->position, 1, changed);
    return changed;
}

static const sx_node *with_exchange(const sx_node *container, const sx_node *a, const sx_node *b) {
    const sx_node *sides[] = {a, b}, *changed = container;
    for (size_t i = 0; i < 2; i++) {
        const sx_node *item = sides[i];
        while (item->parent != container)
            item = item->parent;
        changed = spliced(changed, item->position, 1, carried_up(sides[i], sides[1 - i], item));
    }
    return changed;
}

const sx_node *with_mutation(const sx_node *list, sx_mutation mutation) {
    const sx_node *container = container_of(mutation);
    if (mutation.operation == SX_EXCHANGE && mutation.other)
        return carried_up(container, with_exchange(container, mutation.node, mutation.other), list);
    return carried_up(container, changed_parent(mutation), list);
}

struct sx_undo {
    sx_node *list;
    sx_node before;
};

sx_undo *sx_apply(sx_mutation mutation) {
    sx_undo *undo = NEW(sx_undo);
    sx_node *list = (sx_node *)container_of(mutation);
    const sx_node *changed = with_mutation(list, mutation);
    *undo = (sx_undo){list, *list};
    list->items = changed->items;
    list->length = changed->length;
    return undo;
}

void sx_revert(sx_undo *undo) { *undo->list = undo->before; }
