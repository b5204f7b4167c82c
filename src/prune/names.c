/* Finds mutations that leave a name unbound, or a call with the wrong number of operands. */
#include "prune/reasons.h"

static const char *lacks_symbol(const analysis *a, const sx_node *node, const sx_node *symbol) {
    if (meaning_at(&a->scope, symbol, node->start).referent == REFERS_TO_NOTHING)
        return LACKS_NAME;
    return lacks_in_dialect(a, node, symbol);
}

/* Only operators are looked up inside a new list: its other names may be ones that it binds. */
const char *lacks_name(const analysis *a, const sx_node *node, const sx_node *datum) {
    if (datum->parent || datum->kind > SX_LIST)
        return NULL;
    if (datum->kind == SX_SYMBOL)
        return lacks_symbol(a, node, datum);
    return sx_is_form(datum, NULL) ? lacks_symbol(a, node, datum->items[0]) : NULL;
}

/* Counts the parameters of a function that the file defines as (define (f x y) ...); else -1. */
static long defined_arity(const binding *found) {
    const sx_node *header = found->binder->parent;
    if (found->kind != BINDS_VARIABLE || found->binder->position != 0 || header->kind != SX_LIST ||
        presumed_role(header) != ROLE_FORMALS || presumed_role(header->parent) != ROLE_DEFINITION ||
        !sx_is_form(header->parent, "define"))
        return -1;
    for (size_t i = 1; i < header->length; i++)
        if (header->items[i]->kind != SX_SYMBOL)
            return -1;
    return (long)header->length - 1;
}

/* Most languages refuse a wrong call only at run time, which is for the tests to find. */
const char *breaks_arity(const analysis *a, meaning head, size_t operands) {
    if (!is_typed(a) && a->scope.family != FOR_TEACHING)
        return NULL;
    long arity = head.binding                      ? defined_arity(head.binding)
                 : head.known && head.known->arity ? head.known->arity
                                                   : -1;
    return arity < 0 || arity == (long)operands ? NULL
                                                : "the call has the wrong number of operands";
}

static bool has_binder_within(const sx_node *node, int levels) {
    if (!has_items(node) || is_evaluated(node) || levels == 0)
        return presumed_role(node) == ROLE_BINDER;
    for (size_t i = 0; i < slot_count(node); i++)
        if (has_binder_within(node->items[i], levels - 1))
            return true;
    return false;
}

bool has_binder(const sx_node *node) { return has_binder_within(node, MOST_LEVELS); }

/* Gives the first use of the name in a node, or a list that is too deep to tell; or NULL. */
static const sx_node *find_mention(const sx_node *node, const sx_node *name, int levels) {
    if (levels == 0)
        return node;
    if (!has_items(node))
        return same_datum(node, name) && presumed_role(node) != ROLE_DATA ? node : NULL;
    for (size_t i = 0; i < slot_count(node); i++) {
        const sx_node *found = find_mention(node->items[i], name, levels - 1);
        if (found)
            return found;
    }
    return NULL;
}

bool mentions(const sx_node *user, const sx_node *name) {
    return find_mention(user, name, MOST_LEVELS) != NULL;
}

typedef bool mention_test(const analysis *a, const sx_node *mention, const sx_node *binder);

static bool any_mention(const analysis *a, const sx_node *user, const sx_node *clause,
                        mention_test *test) {
    if (presumed_role(clause) == ROLE_BINDER) {
        const sx_node *mention = find_mention(user, clause, MOST_LEVELS);
        return mention && (!test || test(a, mention, clause));
    }
    for (size_t i = 0; has_items(clause) && !is_evaluated(clause) && i < slot_count(clause); i++)
        if (any_mention(a, user, clause->items[i], test))
            return true;
    return false;
}

bool mentions_bound(const sx_node *user, const sx_node *clause) {
    return any_mention(NULL, user, clause, NULL);
}

/* Tells whether the mention has no other binding to fall back on, once it comes before this one. */
static bool needs_binder(const analysis *a, const sx_node *mention, const sx_node *binder) {
    const binding *found = binding_at(&a->scope, mention, mention->start);
    if (!found || found->binder != binder || found->start < binder->end)
        return false;
    meaning before = meaning_at(&a->scope, mention, binder->start);
    return !before.binding && !is_standard(before);
}

const char *leaves_scope(const analysis *a, const sx_node *first, const sx_node *second) {
    node_role role = presumed_role(first);
    if ((role != ROLE_BINDING && presumed_role(first->parent) != ROLE_FORMALS) ||
        first->parent != second->parent)
        return NULL;
    const sx_node *const *items = first->parent->items;
    size_t low = first->position, high = second->position;
    for (size_t i = low; i < high; i++)
        if (any_mention(a, second, items[i], needs_binder) ||
            (i > low && any_mention(a, items[i], first, needs_binder)))
            return "a name is used before it is bound";
    return NULL;
}
