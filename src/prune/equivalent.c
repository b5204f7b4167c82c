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
    bool has_pure_head = is_standard(head) ? head.known && head.known->is_pure
                                           : head.binding && head.binding->kind == BINDS_ACCESSOR;
    if (!has_pure_head || node->kind != SX_LIST || levels == 0)
        return is_constant(a, node);
    for (size_t i = 1; i < node->length; i++)
        if (!is_pure(a, node->items[i], levels - 1))
            return false;
    return true;
}

static const sx_node *value_of(const sx_node *item) {
    return is_evaluated(item) ? item : item->items[item->length - 1];
}

bool is_order_unseen(const analysis *a, const sx_node *first, const sx_node *last) {
    size_t varying = 0;
    bool are_pure = true;
    for (size_t i = first->position; i <= last->position && (are_pure || varying < 2); i++) {
        const sx_node *value = value_of(first->parent->items[i]);
        varying += !is_constant(a, value);
        are_pure = are_pure && is_pure(a, value, MOST_LEVELS);
    }
    return are_pure || varying < 2;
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
        is_standard_form(a, owner, "let let-values") && owner->items[1] == first->parent;
    if (!is_parallel && !is_standard_form(a, owner, "let* let*-values"))
        return false;
    for (size_t i = first->position; i <= second->position; i++) {
        if (role_of(items[i]) != ROLE_BINDING)
            return false;
        for (size_t k = first->position; k <= second->position && !is_parallel; k++)
            if (k != i && mentions_bound(items[i], items[k]))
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

static const char *is_equivalent_exchange(const analysis *a, const sx_node *first,
                                          const sx_node *second) {
    const sx_node *list = first->parent;
    if (list != second->parent || presumed_role(second) == ROLE_UNKNOWN)
        return NULL;
    const char *why = is_unordered(a, first, second);
    if (why)
        return why;
    switch (role_of(first)) {
    case ROLE_EXPRESSION:
        return commute(a, first, second) ? "the operator is commutative" : NULL;
    case ROLE_BINDING:
        return are_independent_bindings(a, first, second) ? "the bindings are independent" : NULL;
    case ROLE_DEFINITION:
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

static bool is_integer(const sx_node *node, int64_t value) {
    return node->kind == SX_NUMBER && node->style == NUMBER_FIXNUM && node->fixnum == value;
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

/* These pairs are equal: (and x) and (or x); (+ x 0) and (- x 0); (* x 1) and (/ x 1); (char=? x
 * #\1) and (char-ci=? x #\1). */
static bool does_the_same(const analysis *a, const sx_node *list, const sx_node *new_head) {
    bool adds_zero = list->length == 3 && is_integer(list->items[2], 0);
    bool scales_by_one = list->length == 3 && is_integer(list->items[2], 1);
    const char *alike = list->length == 2 ? "and or" : scales_by_one ? "* /" : "";
    /* Other Schemes may add an exact zero as 0.0, which loses the sign of -0.0. */
    if (adds_zero && a->scope.family != FOR_SCHEME)
        alike = "+ -";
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
    if (mutation.operation == SX_DELETE) {
        bool is_unused = place_of(node) == PLACE_BODY && !is_last(node);
        return is_unused && role_of(node) == ROLE_EXPRESSION && is_constant(a, node)
                   ? "the constant is not used"
                   : NULL;
    }
    bool is_new_head = mutation.operation == SX_REPLACE && !mutation.other && node->position == 0 &&
                       node->kind == SX_SYMBOL;
    return is_new_head && does_the_same(a, node->parent, mutation.datum)
               ? "both operators give the same here"
               : NULL;
}
