#include "engine/selector.h"

#include "engine/mutation.h"

static const sx_node *view_of(const sx_node *list, node_array shown) {
    sx_node *view = new_sequence(SX_LIST, shown.items, shown.count);
    view->flags = NODE_VIEW;
    view->parent = behind_view(list);
    return view;
}

/* The body of a function is shown as one (begin ...), that of a variable as it is. */
static selection body_from(const sx_node *form, size_t first) {
    if (form->items[1]->kind != SX_LIST)
        return (selection){form, first};
    node_array shown = {0};
    PUSH(shown, sx_symbol("begin"));
    for (size_t i = first; i < form->length; i++)
        PUSH(shown, form->items[i]);
    return (selection){sx_list((const sx_node *[]){view_of(form, shown)}, 1), 0};
}

selection select_body(sx_top_level selector, const sx_node *form) {
    if (!sx_is_form(form, NULL) || form->length < 2)
        return (selection){0};
    if (selector == SX_DEFINE_BODY && sx_is_form(form, "define"))
        return body_from(form, form->length >= 4 && sx_is_symbol(form->items[2], ":") ? 4 : 2);
    if (selector == SX_DEFINE_CONTRACT_BODY && sx_is_form(form, "define/contract") &&
        form->length >= 3)
        return body_from(form, 3);
    if (selector == SX_ANY_DEFINE_BODY && text_contains(node_text(form->items[0]), "define"))
        return (selection){form, 2};
    return (selection){0};
}

static bool is_annotation(const sx_node *node) {
    return sx_is_pair(node) && sx_is_symbol(node->items[0], ":");
}

/* How many items from number i on make up an annotation. */
static size_t annotation_length(const sx_node *list, size_t i) {
    if (sx_is_symbol(list->items[i], ":") && i + 1 < list->length)
        return 2;
    return is_annotation(list->items[i]);
}

static const sx_node *without_annotations(const sx_node *list) {
    size_t first = 0;
    while (first < list->length && annotation_length(list, first) == 0)
        first++;
    if (first == list->length)
        return list;
    node_array shown = {0};
    for (size_t i = 0; i < list->length;) {
        size_t hidden = annotation_length(list, i);
        if (hidden == 0)
            PUSH(shown, list->items[i++]);
        i += hidden;
    }
    return view_of(list, shown);
}

const sx_node *select_untyped(const sx_node *node) {
    if (is_annotation(node))
        return NULL;
    if (node->kind != SX_LIST || node->length == 0 || is_annotation(node->items[0]))
        return node;
    if (node->length >= 2 && sx_is_one_of(node->items[0], "ann cast inst row-inst"))
        return node->items[1];
    return without_annotations(node);
}

/* The list behind a view, with the items of `wanted` in place of those that the view shows. */
static const sx_node *refilled(const sx_node *view, const sx_node *wanted) {
    const sx_node *list = view->parent;
    size_t shown = is_unwritten(view->items[0]), used = shown;
    node_array items = {0};
    for (size_t i = 0; i < list->length; i++) {
        bool is_shown = shown < view->length && view->items[shown] == list->items[i];
        shown += is_shown;
        if (!is_shown)
            PUSH(items, list->items[i]);
        else if (used < wanted->length)
            PUSH(items, wanted->items[used++]);
    }
    while (used < wanted->length)
        PUSH(items, wanted->items[used++]);
    return new_sequence(SX_LIST, items.items, items.count);
}

bool see_through_view(sx_mutation *mutation) {
    const sx_node *view = mutation->node;
    if (is_unwritten(view) || (mutation->other && is_unwritten(mutation->other)))
        return false;
    if (!(view->flags & NODE_VIEW))
        return true;
    bool is_refill = mutation->operation == SX_REPLACE && mutation->datum->kind == SX_LIST;
    if (is_unwritten(view->items[0]) && !(is_refill && sx_is_form(mutation->datum, "begin")))
        return false;
    mutation->node = view->parent;
    if (is_refill && !is_within(mutation->datum, view->parent))
        mutation->datum = refilled(view, mutation->datum);
    return true;
}
