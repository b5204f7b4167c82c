/* Tells which swaps of a list are worth testing: those that a programmer could make by mistake, and
 * whose fault no other mutant stands for. */
#include "prune/reasons.h"

#define PLAIN_TESTS                                                                                \
    "= < <= > >= zero? positive? negative? even? odd? char=? char<? char<=? char>? char>=? "       \
    "char-alphabetic? char-numeric? char-whitespace? char-lower-case? char-upper-case? string=?"
#define PLAIN_OPERATIONS "+ - * add1 sub1 abs min max length string-length vector-length"

/* ---- Operands that are alike ------------------------------------------------------------- */

/* In a template, ,x is code among data. */
static bool is_call(const sx_node *node) {
    return sx_is_form(node, NULL) &&
           (is_evaluated(node) || is_in_body(node) || presumed_role(node) == ROLE_UNKNOWN ||
            sx_is_one_of(node->items[0], "unquote unquote-splicing"));
}

static bool follows_keyword(const sx_node *node) {
    return node->position > 0 && node->parent->items[node->position - 1]->kind == SX_KEYWORD;
}

static operand_types operands_of(const analysis *a, const sx_node *list) {
    const known_name *known = meaning_of_head(&a->scope, list).known;
    return known && presumed_role(list) != ROLE_DATA && presumed_role(list) != ROLE_PATTERN
               ? known->operands
               : OPERANDS_UNKNOWN;
}

bool are_alike(const analysis *a, const sx_node *x, const sx_node *y) {
    if (x->parent != y->parent || presumed_role(x) == ROLE_TYPE || is_ellipsis(x) || is_ellipsis(y))
        return true;
    operand_types operands = operands_of(a, x->parent);
    if (x->kind == SX_KEYWORD || y->kind == SX_KEYWORD)
        return x->kind == y->kind;
    if (follows_keyword(x) != follows_keyword(y))
        return false;
    if (operands == OPERANDS_ALIKE)
        return true;
    if (operands == FIRST_OPERAND_APART && x->position == 1)
        return false;
    if (is_call(x) || is_call(y))
        return is_call(x) && is_call(y) && same_datum(x->items[0], y->items[0]);
    return x->kind == y->kind || (sx_is_pair(x) && sx_is_pair(y));
}

/* ---- Orders that hardly matter ----------------------------------------------------------- */

static bool only_rounds(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *call = first->parent;
    bool regroups = is_standard_form(a, call, "+ * min max fl+ fl* flmin flmax gcd lcm") ||
                    (first->position > 1 && is_standard_form(a, call, "- /"));
    return regroups && is_order_unseen(a, first, second);
}

/* It fails only on a variable of the wrong type, which no other such test rules out. */
static bool is_plain_operand(const analysis *a, const sx_node *node, int levels) {
    bool divides = is_standard_form(a, node, "modulo remainder quotient") && node->length == 3 &&
                   node->items[2]->kind == SX_NUMBER;
    if (levels == 0 || !(divides || is_standard_form(a, node, PLAIN_OPERATIONS)))
        return node->kind != SX_LIST && is_pure(a, node, 0);
    for (size_t i = 1; i < node->length; i++)
        if (!is_plain_operand(a, node->items[i], levels - 1))
            return false;
    return true;
}

static bool is_plain_test(const analysis *a, const sx_node *node, int levels) {
    bool connects = is_standard_form(a, node, "and or not");
    if (levels == 0 || !(connects || is_standard_form(a, node, PLAIN_TESTS)))
        return false;
    for (size_t i = 1; i < node->length; i++)
        if (!(connects ? is_plain_test : is_plain_operand)(a, node->items[i], levels - 1))
            return false;
    return true;
}

static bool guards_nothing(const analysis *a, const sx_node *first, const sx_node *second) {
    return is_standard_form(a, first->parent, "and or") && is_plain_test(a, first, MOST_LEVELS) &&
           is_plain_test(a, second, MOST_LEVELS);
}

/* ---- Parameters -------------------------------------------------------------------------- */

/* A named let's bindings are the parameters of its loop. */
static bool are_parameters_of_callee(const analysis *a, const sx_node *first) {
    const sx_node *list = first->parent, *name = list->items[0];
    if (presumed_role(first) == ROLE_BINDING && list->position == 2)
        name = sx_is_form(list->parent, "let") ? list->parent->items[1] : name;
    else if (presumed_role(list) != ROLE_FORMALS || first->kind == SX_KEYWORD)
        return false;
    const binding *found = name->kind == SX_SYMBOL && presumed_role(name) == ROLE_BINDER
                               ? binding_at(&a->scope, name, list->parent->end - 1)
                               : NULL;
    return found && found->binder == name && found->is_called;
}

const char *is_redundant_swap(const analysis *a, const sx_node *first, const sx_node *second) {
    if (first->parent != second->parent)
        return NULL;
    if (only_rounds(a, first, second))
        return "only the rounding of inexact numbers, or the sign of a zero, can change";
    if (!are_alike(a, first, second))
        return "the two are too unlike to be taken for each other";
    if (guards_nothing(a, first, second))
        return "neither of these comparisons guards the other";
    return are_parameters_of_callee(a, first) ? "the swaps in the function's calls show the same"
                                              : NULL;
}
