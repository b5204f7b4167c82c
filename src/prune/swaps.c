/* Finds swaps that are not worth testing, though they may change the behaviour: no one would make
 * them by mistake, or another mutant stands for their fault. */
#include "prune/reasons.h"

#define PLAIN_TESTS                                                                                \
    "= < <= > >= zero? positive? negative? even? odd? char=? char<? char<=? char>? char>=? "       \
    "char-alphabetic? char-numeric? char-whitespace? char-lower-case? char-upper-case? string=?"
#define PLAIN_OPERATIONS "+ - * add1 sub1 abs min max length string-length vector-length"
#define PATTERN_MACROS                                                                             \
    "syntax-rules syntax-id-rules syntax-case syntax-parse syntax-parser "                         \
    "define-syntax-rule define-simple-macro define-syntax-parse-rule define-syntax-parser"

/* ---- Orders that hardly matter ----------------------------------------------------------- */

static bool only_rounds(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *call = first->parent;
    bool regroups = is_standard_form(a, call, "+ * min max fl+ fl* flmin flmax gcd lcm") ||
                    (first->position > 1 && is_standard_form(a, call, "- /"));
    return regroups && is_evaluated(call) && is_order_unseen(a, first, second);
}

/* Among the operands of an imported name, which may be a macro, nothing can be proved. */
static bool presumably_commute(const analysis *a, const sx_node *first, const sx_node *second) {
    meaning head = meaning_of_head(&a->scope, first->parent);
    return is_evaluated(first) && !is_sure(first) && is_standard(head) && head.known &&
           head.known->order != ORDER_MATTERS && is_pure(a, first, MOST_LEVELS) &&
           is_pure(a, second, MOST_LEVELS);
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
    return is_evaluated(first) && is_standard_form(a, first->parent, "and or") &&
           is_plain_test(a, first, MOST_LEVELS) && is_plain_test(a, second, MOST_LEVELS);
}

/* Such a swap leaves the earlier clause dead, as deleting it does. */
static bool is_catch_all(const sx_node *clause) {
    const sx_node *next = sx_item(clause, 1);
    return presumed_role(clause) == ROLE_CLAUSE && sx_is_form(clause->parent, "match") &&
           sx_is_form(clause, NULL) && next && next->kind != SX_KEYWORD && !sx_is_form(next, "=>");
}

/* ---- Macros ------------------------------------------------------------------------------ */

static bool is_operand_of_macro(const analysis *a, const sx_node *item) {
    const sx_node *use = item->parent;
    return presumed_role(item) == ROLE_UNKNOWN && presumed_role(use->items[0]) == ROLE_UNKNOWN &&
           (presumed_role(use) != ROLE_UNKNOWN ||
            meaning_of_head(&a->scope, use).referent == REFERS_TO_MACRO);
}

static bool has_operand(const sx_node *call, const sx_node *wanted) {
    for (size_t i = 1; i < call->length; i++)
        if (sx_equal(call->items[i], wanted))
            return true;
    return false;
}

static bool has_call_with(const sx_node *code, const sx_node *first, const sx_node *second) {
    if (code->kind != SX_LIST || code == first->parent || presumed_role(code) == ROLE_PATTERN)
        return false;
    if (has_operand(code, first) && has_operand(code, second))
        return true;
    for (size_t i = 0; i < code->length; i++)
        if (has_call_with(code->items[i], first, second))
            return true;
    return false;
}

/* A template has the same swap only where both items are operands of one form. */
static bool is_mirrored_by_template(const sx_node *first, const sx_node *second) {
    return presumed_role(first) == ROLE_PATTERN &&
           sx_is_one_of(sx_item(owner_of(first), 0), PATTERN_MACROS) &&
           has_call_with(owner_of(first), first, second);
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
    if (presumably_commute(a, first, second))
        return "the operator is commutative, unless a macro changes its meaning";
    if (!are_alike(a, first, second))
        return "the two are too unlike to be taken for each other";
    if (guards_nothing(a, first, second))
        return "neither of these comparisons guards the other";
    if (is_operand_of_macro(a, first))
        return "the macro has no row, so its operands are not known to be values";
    if (is_mirrored_by_template(first, second))
        return "the swaps in the macro's template show the same";
    if (is_catch_all(second))
        return "deleting the clause that this one hides shows the same";
    if (presumed_role(first->parent) == ROLE_FORMALS && follows_keyword(first))
        return "the swap of their keywords shows the same";
    return are_parameters_of_callee(a, first) ? "the swaps in the function's calls show the same"
                                              : NULL;
}
