/* Finds exchanges of things whose order provably does not matter: members of a set, predicates that
 * cannot fail, and clauses of which only one can apply. */
#include "prune/reasons.h"

/* These accept any value, and give a boolean. */
#define TOTAL_PREDICATES                                                                           \
    "not false? null? empty? pair? cons? list? symbol? keyword? string? bytes? char? "             \
    "boolean? number? integer? exact-integer? exact-nonnegative-integer? exact-positive-integer? " \
    "rational? real? flonum? fixnum? vector? hash? box? procedure? void? eof-object? syntax? "     \
    "identifier? path? port? input-port? output-port? regexp?"

/* An immutable table's order does not depend on how it was filled. */
#define SET_MAKERS "set seteq seteqv"
#define LIST_TO_SET "list->set list->seteq list->seteqv"
#define LIST_TO_HASH "make-immutable-hash make-immutable-hasheq make-immutable-hasheqv"

static const sx_node *const *items_around(const sx_node *item) { return item->parent->items; }

/* ---- Predicates -------------------------------------------------------------------------- */

bool is_total_predicate(const analysis *a, const sx_node *name) {
    if (name->kind != SX_SYMBOL)
        return false;
    meaning meant = meaning_at(&a->scope, name, name->start);
    if (is_standard(meant))
        return meant.known && sx_is_one_of(meant.known->symbol, TOTAL_PREDICATES);
    /* A field's accessor is bound by the field, whose name is shorter by more than the `?`. */
    return meant.binding && meant.binding->kind == BINDS_ACCESSOR &&
           name->length == meant.binding->binder->length + 1;
}

static bool is_total(const analysis *a, const sx_node *node, bool must_be_boolean, int levels) {
    if (node->kind == SX_SYMBOL)
        return !must_be_boolean && is_pure(a, node, 0);
    bool connects = is_standard_form(a, node, "and or");
    bool tests =
        node->kind == SX_LIST &&
        (node->length == 2 ? is_total_predicate(a, node->items[0])
                           : node->length == 3 && is_standard_form(a, node, "eq? eqv? equal?"));
    if (levels == 0 || !(connects || tests))
        return !must_be_boolean && is_constant(a, node);
    for (size_t i = 1; i < node->length; i++)
        if (!is_total(a, node->items[i], connects && must_be_boolean, levels - 1))
            return false;
    return true;
}

/* Only the last operand of `and` gives its value, and any operand of `or` may. */
static bool are_total_tests(const analysis *a, const sx_node *first, const sx_node *second) {
    if (first->position == 0 || !is_standard_form(a, first->parent, "and or"))
        return false;
    bool give_value = sx_is_form(first->parent, "or") || is_last(second);
    for (size_t i = first->position; i <= second->position; i++)
        if (!is_total(a, items_around(first)[i], give_value, MOST_LEVELS))
            return false;
    return true;
}

/* ---- Sets and tables --------------------------------------------------------------------- */

/* Gives the call of which this quoted list is the last operand, or NULL. */
static const sx_node *call_on_quoted(const analysis *a, const sx_node *list) {
    const sx_node *quote = list->parent;
    return list->kind == SX_LIST && quote && quote->parent && is_standard_form(a, quote, "quote") &&
                   is_evaluated(quote) && is_last(quote)
               ? quote->parent
               : NULL;
}

static bool is_only_tested(const analysis *a, const sx_node *call) {
    const sx_node *owner = call->parent;
    if (is_standard_form(a, owner, "if when unless not"))
        return call->position == 1;
    if (is_standard_form(a, owner, "and or"))
        return (sx_is_form(owner, "and") && !is_last(call)) || is_only_tested(a, owner);
    return call->position == 0 && owner->length > 1 && owner->parent &&
           role_of(owner) == ROLE_CLAUSE && is_standard_form(a, owner->parent, "cond") &&
           !sx_is_symbol(owner->items[1], "=>") &&
           !(owner->length > 2 && sx_is_symbol(owner->items[2], "=>"));
}

bool is_quoted_set(const analysis *a, const sx_node *list) {
    const sx_node *call = call_on_quoted(a, list);
    if (!call)
        return false;
    if (is_standard_form(a, call, "apply"))
        return call->length == 3 && sx_is_one_of(call->items[1], SET_MAKERS) &&
               referent_of(a, call->items[1], call) == REFERS_TO_PROCEDURE;
    return is_standard_form(a, call, LIST_TO_SET) ||
           (call->length == 3 && is_standard_form(a, call, "memq memv member") &&
            is_only_tested(a, call));
}

static bool are_set_members(const analysis *a, const sx_node *first, const sx_node *second) {
    if (role_of(first) == ROLE_DATA)
        return is_quoted_set(a, first->parent);
    return first->position > 0 && is_standard_form(a, first->parent, SET_MAKERS) &&
           is_order_unseen(a, first, second);
}

static bool have_distinct_keys(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *call = call_on_quoted(a, first->parent), *const *entries = items_around(first);
    if (!call || !(is_standard_form(a, call, LIST_TO_HASH) ||
                   (call->length == 3 && is_standard_form(a, call, "assq assv assoc"))))
        return false;
    for (size_t i = first->position; i <= second->position; i++) {
        if (!sx_is_pair(entries[i]))
            return false;
        for (size_t k = first->position; k < i; k++)
            if (same_datum(entries[i]->items[0], entries[k]->items[0]))
                return false;
    }
    return true;
}

/* ---- Clauses ----------------------------------------------------------------------------- */

static bool are_disjoint_formals(const analysis *a, const sx_node *x, const sx_node *y) {
    if (is_typed(a) || !has_items(x) || !has_items(y) || x->length == y->length)
        return false;
    return (x->length < y->length ? x : y)->kind == SX_LIST;
}

static bool are_disjoint_data(const analysis *a, const sx_node *these, const sx_node *those) {
    (void)a;
    if (these->kind != SX_LIST || those->kind != SX_LIST)
        return false;
    node_map seen = {0};
    for (size_t i = 0; these->length > 4 && i < these->length; i++)
        node_map_add(&seen, these->items[i]);
    for (size_t k = 0; k < those->length; k++) {
        if (node_map_find(&seen, those->items[k]))
            return false;
        for (size_t i = 0; seen.count == 0 && i < these->length; i++)
            if (same_datum(these->items[i], those->items[k]))
                return false;
    }
    return true;
}

typedef bool disjoint_test(const analysis *a, const sx_node *x, const sx_node *y);

/* Gives the test for the first items of this form's clauses, or NULL. */
static disjoint_test *test_for_clauses(const analysis *a, const sx_node *form) {
    if (is_standard_form(a, form, "case"))
        return are_disjoint_data;
    if (is_standard_form(a, form, "match match-lambda"))
        return are_disjoint_patterns;
    return is_standard_form(a, form, "case-lambda") ? are_disjoint_formals : NULL;
}

/* Each of the two changes places with every clause between them. */
static bool are_disjoint_clauses(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *const *clauses = items_around(first);
    disjoint_test *are_disjoint = test_for_clauses(a, first->parent);
    if (!are_disjoint)
        return false;
    for (size_t i = first->position; i <= second->position; i++)
        if (role_of(clauses[i]) != ROLE_CLAUSE || !sx_is_pair(clauses[i]))
            return false;
    for (size_t i = first->position; i < second->position; i++)
        if (!are_disjoint(a, clauses[i]->items[0], second->items[0]) ||
            (clauses[i] != first && !are_disjoint(a, clauses[i]->items[0], first->items[0])))
            return false;
    return true;
}

static bool are_disjoint_alternatives(const analysis *a, const sx_node *first,
                                      const sx_node *second) {
    const sx_node *const *items = items_around(first);
    if (role_of(first->parent) != ROLE_PATTERN || role_of(items[0]) != ROLE_WORD ||
        !sx_is_symbol(items[0], "or"))
        return false;
    for (size_t i = first->position; i < second->position; i++)
        for (size_t k = i + 1; k <= second->position; k++)
            if (!are_disjoint_patterns(a, items[i], items[k]))
                return false;
    return true;
}

const char *is_unordered(const analysis *a, const sx_node *first, const sx_node *second) {
    if (role_of(first) == ROLE_CLAUSE)
        return are_disjoint_clauses(a, first, second) ? "the clauses are disjoint" : NULL;
    if (are_disjoint_alternatives(a, first, second))
        return "the alternatives are disjoint";
    if (role_of(first) != ROLE_DATA && role_of(first) != ROLE_EXPRESSION)
        return NULL;
    if (are_set_members(a, first, second))
        return SET_ORDER;
    if (role_of(first) == ROLE_DATA)
        return have_distinct_keys(a, first, second) ? "the keys are distinct" : NULL;
    return are_total_tests(a, first, second) ? "these tests cannot fail, and have no effect" : NULL;
}
