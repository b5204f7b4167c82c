/* Tells which items of a list are alike. A programmer may swap those by mistake, whereas a swap of
 * unlike ones mostly fails as soon as it runs. */
#include "prune/reasons.h"

/* In a template, ,x is code among data. */
static bool is_call(const sx_node *node) {
    return sx_is_form(node, NULL) &&
           (is_evaluated(node) || is_in_body(node) || presumed_role(node) == ROLE_UNKNOWN ||
            sx_is_one_of(node->items[0], "unquote unquote-splicing"));
}

static bool is_test(const sx_node *node) {
    return is_call(node) && (text_ends_with(node_text(node->items[0]), "?") ||
                             sx_is_one_of(node->items[0], "and or not = < <= > >="));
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
    if (operands == FIRST_OPERAND_APART &&
        (x->position == 1 || (is_last(y) && sx_is_form(y->parent, "apply"))))
        return false;
    if (is_test(x) && is_test(y))
        return true;
    if (is_call(x) || is_call(y))
        return is_call(x) && is_call(y) && same_datum(x->items[0], y->items[0]);
    return x->kind == y->kind || (sx_is_pair(x) && sx_is_pair(y));
}
