#include "engine/combine.h"

#include "engine/mutation.h"
#include "engine/splice.h"

static void add_item(node_array *out, const sx_node *item, mutation_list mutations);

static const sx_node *in_place_of(const sx_node *place, const sx_node *datum) {
    sx_node *view = NEW(sx_node);
    *view = *datum;
    view->flags = NODE_VIEW;
    view->parent = place;
    return view;
}

/* Whether the node is or lies inside the mutation's node, or another item that it replaces. */
static bool is_concerned(const sx_node *node, sx_mutation mutation) {
    const sx_node *last =
        mutation.operation == SX_REPLACE ? last_replaced(mutation) : mutation.node;
    while (node && node->parent != last->parent)
        node = node->parent;
    return node && node->position >= mutation.node->position && node->position <= last->position;
}

static const sx_node *changed_inside(const sx_node *list, mutation_list mutations) {
    bool is_changed = false;
    for (size_t i = 0; i < mutations.count; i++) {
        sx_mutation each = mutations.items[i];
        is_changed |= is_within(each.node->parent, list) ||
                      (each.other && is_within(each.other->parent, list));
    }
    if (!is_changed)
        return list;
    node_array items = {0};
    for (size_t i = 0; i < slot_count(list); i++)
        add_item(&items, list->items[i], mutations);
    return in_place_of(list, new_sequence(list->kind, items.items, items.count));
}

/* The parts of the source that a new datum keeps are still open to the other mutations. */
static void add_datum(node_array *out, const sx_node *datum, sx_mutation mutation,
                      mutation_list others) {
    if (!(datum->flags & NODE_VIEW) && is_concerned(datum, mutation)) {
        add_item(out, datum, others);
        return;
    }
    if (sx_is_pair(datum)) {
        node_array items = {0};
        for (size_t i = 0; i < slot_count(datum); i++)
            add_datum(&items, datum->items[i], mutation, others);
        datum = new_sequence(datum->kind, items.items, items.count);
    }
    PUSH(*out, in_place_of(mutation.node, datum));
}

static mutation_list without(mutation_list mutations, size_t index) {
    mutation_list others = {0};
    for (size_t i = 0; i < mutations.count; i++)
        if (i != index)
            PUSH(others, mutations.items[i]);
    return others;
}

/* Adds what stands for an item of the source: no node, one or several. */
static void add_item(node_array *out, const sx_node *item, mutation_list mutations) {
    for (size_t i = 0; i < mutations.count; i++) {
        sx_mutation each = mutations.items[i];
        if (item != each.other && !(item->parent == each.node->parent && is_concerned(item, each)))
            continue;
        mutation_list others = without(mutations, i);
        if (each.operation == SX_EXCHANGE) {
            PUSH(*out, changed_inside(item == each.node ? each.other : each.node, others));
        } else if (each.operation == SX_INSERT) {
            add_item(out, item, others);
            add_datum(out, each.datum, each, (mutation_list){0});
        } else if (each.operation != SX_DELETE && item == each.node) {
            add_datum(out, replacement_of(each), each, others);
        }
        return;
    }
    PUSH(*out, changed_inside(item, mutations));
}

const sx_node *with_mutations(const sx_source *source, mutation_list mutations) {
    return changed_inside(source->forms, mutations);
}

static bool reads_as(const sx_source *source, const edit_list *edits, const sx_node *wanted) {
    const sx_node *first = source->forms->items[0];
    sx_span forms = {first->start, source->forms->items[source->forms->length - 1]->end};
    if (edits->items[0].start < forms.start || edits->items[edits->count - 1].end > forms.end)
        return false;
    buffer text = {0};
    sx_error error;
    put_edited(&text, source, forms, edits);
    const sx_source *reread =
        read_fragment("", buffer_text(&text), notation_at(source, first), &error);
    return reread && sx_equal(reread->forms, wanted);
}

bool combine_edits(const sx_source *source, mutation_list mutations, edit_list *edits) {
    edit_list spaced = *edits = (edit_list){0};
    for (size_t i = 0; i < mutations.count; i++) {
        size_t count;
        const sx_edit *own = sx_edits(source, mutations.items[i], &count);
        for (size_t k = 0; k < count; k++) {
            PUSH(*edits, own[k]);
            PUSH(spaced, own[k]);
        }
    }
    if (mutations.count == 1)
        return true;
    join_edits(edits);
    if (edits_overlap(edits))
        return false;
    const sx_node *wanted = with_mutations(source, mutations);
    if (reads_as(source, edits, wanted))
        return true;
    /* Edits that touch may need a space between them, though not in an @-expression. */
    tidy_edits(source, &spaced);
    *edits = spaced;
    return reads_as(source, edits, wanted);
}
