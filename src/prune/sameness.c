/* Finds swaps that only matter where an object's identity can be seen, and here it cannot. */
#include "prune/reasons.h"

/* Every test of sameness agrees on such a datum. */
static bool is_immediate(const sx_node *datum) {
    return datum->kind == SX_SYMBOL || datum->kind == SX_KEYWORD || datum->kind == SX_BOOLEAN ||
           datum->kind == SX_CHARACTER || (datum->kind == SX_LIST && datum->length == 0) ||
           (datum->kind == SX_NUMBER && datum->style == NUMBER_FIXNUM);
}

static const sx_node *quoted_in(const sx_node *node) {
    return sx_is_form(node, "quote") && node->length == 2 ? node->items[1] : NULL;
}

static bool gives_immediate(const sx_node *node) {
    if (quoted_in(node))
        return is_immediate(quoted_in(node));
    return node->kind != SX_SYMBOL && node->kind != SX_LIST && is_immediate(node);
}

static bool gives_immediate_keys(const sx_node *node, bool are_pairs) {
    const sx_node *list = quoted_in(node);
    for (size_t i = 0; sx_is(list, SX_LIST) && i < list->length; i++) {
        const sx_node *key = are_pairs ? sx_item(list->items[i], 0) : list->items[i];
        if (!key || !is_immediate(key))
            return false;
    }
    return sx_is(list, SX_LIST);
}

static bool are_both(const sx_node *old, const sx_node *new, const char *names) {
    return sx_is_one_of(old, names) && sx_is_one_of(new, names);
}

bool compares_alike(const analysis *a, const sx_node *old, const sx_node *new) {
    const sx_node *call = old->parent;
    if (old->position != 0 || call->length != 3 || binding_at(&a->scope, old, old->start) ||
        binding_at(&a->scope, new, old->start))
        return false;
    const sx_node *first = call->items[1], *second = call->items[2];
    if (are_both(old, new, "eq? eqv? equal?"))
        return gives_immediate(first) || gives_immediate(second);
    if (are_both(old, new, "assq-ref assv-ref assoc-ref"))
        return gives_immediate(second) || gives_immediate_keys(first, true);
    bool are_pairs = are_both(old, new, "assq assv assoc");
    return (are_pairs || are_both(old, new, "memq memv member delq delv delete")) &&
           (gives_immediate(first) || gives_immediate_keys(second, are_pairs));
}

static bool adds_bang(const sx_node *pure, const sx_node *destructive) {
    return sx_is_symbol(destructive, format("%s!", string_of(node_text(pure))));
}

#define MAKES_LIST                                                                                 \
    "quote list cons cons* map filter filter-map append append-map reverse iota make-list "        \
    "list-copy string->list vector->list string-split hash-map->list"

/* A variable of a `let` or a loop goes by its first value. */
static bool may_be_shared(const analysis *a, const sx_node *node, int levels) {
    if (node->kind != SX_SYMBOL)
        return !sx_is_one_of(sx_item(node, 0), MAKES_LIST);
    const binding *found = binding_at(&a->scope, node, node->start);
    const sx_node *clause = found ? found->binder->parent : NULL;
    return !clause || presumed_role(clause) != ROLE_BINDING || clause->length < 2 || levels == 0 ||
           may_be_shared(a, clause->items[1], levels - 1);
}

const char *is_unshared_operand(const analysis *a, sx_mutation mutation) {
    const sx_node *old = mutation.node, *new = mutation.datum, *call = old->parent;
    if (mutation.operation != SX_REPLACE || old->kind != SX_SYMBOL || new->kind != SX_SYMBOL ||
        old->position != 0 || presumed_role(old) == ROLE_DATA)
        return NULL;
    if (adds_bang(new, old))
        return is_in_body(call) && !is_last(call) ? NULL : "the call is there for its value";
    size_t place = sx_is_one_of(old, "filter remove partition delete alist-delete") ? 2 : 1;
    return adds_bang(old, new) && place < call->length &&
                   !may_be_shared(a, call->items[place], MOST_LEVELS)
               ? "the list is made here, so a change to it is hardly seen"
               : NULL;
}
