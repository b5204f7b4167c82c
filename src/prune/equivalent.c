/* Finds mutations that provably leave the behaviour as it is, up to the wording of an error.
 * Nothing here rests on a presumed role or a name that the file may have redefined. */
#include <ctype.h>

#include "prune/reasons.h"

/* Gives the table's entry for a call's operator or a form's head, if it surely has that meaning. */
static const known_name *standard_head(const analysis *a, const sx_node *list) {
    meaning head = meaning_of_head(&a->scope, list);
    return is_standard(head) && role_of(list->items[0]) != ROLE_UNKNOWN ? head.known : NULL;
}

bool is_standard_form(const analysis *a, const sx_node *list, const char *names) {
    const known_name *known = standard_head(a, list);
    return known && sx_is_one_of(known->symbol, names);
}

bool is_constant(const analysis *a, const sx_node *node) {
    return node->kind > SX_KEYWORD || is_standard_form(a, node, "quote lambda λ case-lambda");
}

bool is_pure(const analysis *a, const sx_node *node, int levels) {
    if (node->kind == SX_SYMBOL) {
        referent referent = referent_of(a, node, node);
        return referent == REFERS_TO_VARIABLE || referent == REFERS_TO_PROCEDURE;
    }
    meaning head = meaning_of_head(&a->scope, node);
    bool has_pure_head = is_standard(head) ? is_pure_operator(a, head.known, node->items[0])
                                           : head.binding && head.binding->kind == BINDS_ACCESSOR;
    if (!has_pure_head || node->kind != SX_LIST || levels == 0)
        return is_constant(a, node);
    for (size_t i = 1; i < node->length; i++)
        if (!is_pure(a, node->items[i], levels - 1))
            return false;
    return true;
}

static bool commute(const analysis *a, const sx_node *first, const sx_node *second) {
    const known_name *known = standard_head(a, first->parent);
    if (!known || known->order == ORDER_MATTERS || first->position == 0)
        return false;
    for (size_t i = first->position; i <= second->position; i++)
        if (!is_evaluated(first->parent->items[i]))
            return false;
    return (known->order == ALL_COMMUTE || second->position == 2) &&
           is_order_unseen(a, first, second);
}

static bool are_independent_bindings(const analysis *a, const sx_node *first,
                                     const sx_node *second) {
    const sx_node *const *items = first->parent->items, *owner = first->parent->parent;
    /* The bindings of a named let are its loop's parameters too. */
    bool is_parallel =
        (is_standard_form(a, owner, "let let-values do") && owner->items[1] == first->parent) ||
        is_standard_form(a, first->parent, "new super-new instantiate struct-copy");
    if (!is_parallel && !is_standard_form(a, owner, "let* let*-values"))
        return false;
    for (size_t i = first->position; i <= second->position; i++) {
        if (role_of(items[i]) != ROLE_BINDING)
            return false;
        for (size_t k = first->position; k <= second->position; k++)
            if (k != i && (is_parallel ? k < i && same_datum(items[i]->items[0], items[k]->items[0])
                                       : mentions_bound(items[i], items[k])))
                return false;
    }
    return is_order_unseen(a, first, second);
}

static bool defines_function(const analysis *a, const sx_node *item) {
    return role_of(item) == ROLE_DEFINITION && sx_is_pair(sx_item(item, 1)) &&
           is_standard_form(a, item, "define define/public define/private define/override");
}

/* Where a name may be defined twice, the later definition wins. */
static bool are_function_definitions(const analysis *a, const sx_node *first,
                                     const sx_node *second) {
    const sx_node *const *items = first->parent->items;
    for (size_t i = first->position; i <= second->position; i++) {
        if (!defines_function(a, items[i]))
            return false;
        for (size_t k = first->position; k < i; k++)
            if (same_datum(items[i]->items[1]->items[0], items[k]->items[1]->items[0]))
                return false;
    }
    return true;
}

/* Gives the name to which the item gives a pure value, by this form; or NULL. An assigned value
 * must not fail either, since a handler could see which assignments were made. */
static const sx_node *target_of(const analysis *a, const sx_node *item, const char *form) {
    int levels = sx_is_form(item, "set!") ? 0 : MOST_LEVELS;
    return is_standard_form(a, item, form) && is_in_body(item) && item->length == 3 &&
                   item->items[1]->kind == SX_SYMBOL && is_pure(a, item->items[1], 0) &&
                   is_pure(a, item->items[2], levels)
               ? item->items[1]
               : NULL;
}

static bool are_independent_steps(const analysis *a, const sx_node *first, const sx_node *second,
                                  const char *form) {
    const sx_node *const *items = first->parent->items;
    for (size_t i = first->position; i <= second->position; i++) {
        const sx_node *target = target_of(a, items[i], form);
        if (!target)
            return false;
        for (size_t k = first->position; k <= second->position; k++)
            if (k != i && mentions(items[k], target))
                return false;
    }
    return true;
}

static bool is_unused_parameter(const analysis *a, const sx_node *name) {
    const sx_node *formals = name->parent, *function = formals->parent;
    if (formals->position != 1 || !is_standard_form(a, function, "define lambda λ") ||
        sx_is(sx_item(formals, (size_t)name->position - 1), SX_KEYWORD))
        return false;
    for (size_t i = 0; i < formals->length; i++)
        if (formals->items[i] != name && mentions(formals->items[i], name))
            return false;
    for (size_t i = 2; i < function->length; i++)
        if (mentions(function->items[i], name))
            return false;
    return true;
}

static const char *is_equivalent_exchange(const analysis *a, const sx_node *first,
                                          const sx_node *second) {
    const sx_node *list = first->parent;
    if (list != second->parent)
        return NULL;
    const char *why = are_unordered_options(a, first, second);
    if (why || presumed_role(second) == ROLE_UNKNOWN)
        return why;
    why = is_unordered(a, first, second);
    if (why)
        return why;
    switch (role_of(first)) {
    case ROLE_EXPRESSION:
        if (are_independent_steps(a, first, second, "set!"))
            return "the assignments are independent";
        if (is_unsigned_difference(a, list) && is_order_unseen(a, first, second))
            return "the sign of this difference is not used";
        return commute(a, first, second) ? "the operator is commutative" : NULL;
    case ROLE_BINDER:
        return second->kind == SX_SYMBOL && is_unused_parameter(a, first) &&
                       is_unused_parameter(a, second)
                   ? "neither parameter is used"
                   : NULL;
    case ROLE_BINDING:
        return are_independent_bindings(a, first, second) ? "the bindings are independent" : NULL;
    case ROLE_DEFINITION:
        if (are_independent_steps(a, first, second, "define"))
            return "the definitions are independent";
        return are_function_definitions(a, first, second) ? "only functions are reordered" : NULL;
    case ROLE_DATA:
        return role_of(list) == ROLE_CLAUSE && list->parent->parent &&
                       is_standard_form(a, list->parent->parent, "case")
                   ? "the order of a case's data does not matter"
                   : NULL;
    default:
        return NULL;
    }
}

/* No other character folds to one that is ASCII and no letter. */
static bool is_caseless(const sx_node *node) {
    if (node->kind == SX_CHARACTER)
        return node->character < 128 && !isalpha((int)node->character);
    for (size_t i = 0; node->kind == SX_STRING && i < node->length; i++)
        if (!isascii(node->bytes[i]) || isalpha(node->bytes[i]))
            return false;
    return node->kind == SX_STRING;
}

/* (and x) equals (or x), and (char=? x #\1) equals (char-ci=? x #\1). */
static bool does_the_same(const analysis *a, const sx_node *list, const sx_node *new_head) {
    const char *alike = list->length == 2 ? "and or" : operators_alike(a, list);
    if (list->length == 3 && (is_caseless(list->items[1]) || is_caseless(list->items[2])))
        alike = sx_is_one_of(new_head, "char=? char-ci=?") ? "char=? char-ci=?"
                                                           : "string=? string-ci=?";
    return sx_is_one_of(new_head, alike) && is_standard_form(a, list, alike) &&
           !binding_at(&a->scope, new_head, list->start);
}

const char *is_equivalent(const analysis *a, sx_mutation mutation) {
    const sx_node *node = mutation.node;
    if (mutation.operation == SX_EXCHANGE)
        return is_equivalent_exchange(a, node, mutation.other);
    if (!mutation.other && is_docstring(a, node))
        return "a docstring has no behaviour";
    if (mutation.operation == SX_DELETE) {
        bool is_unused = place_of(node) == PLACE_BODY && !is_last(node);
        return is_unused && role_of(node) == ROLE_EXPRESSION && is_constant(a, node)
                   ? "the constant is not used"
                   : NULL;
    }
    if (mutation.operation != SX_REPLACE || mutation.other || !is_evaluated(node->parent))
        return NULL;
    if (negates_divisor(a, node, mutation.datum))
        return "the sign of this divisor makes no difference";
    bool is_new_head = node->position == 0 && node->kind == SX_SYMBOL;
    return is_new_head && (does_the_same(a, node->parent, mutation.datum) ||
                           compares_alike(a, node, mutation.datum))
               ? "both operators give the same here"
               : NULL;
}
