/* Finds changes to arithmetic that provably give the same result. */
#include "prune/reasons.h"

static bool is_fixnum(const sx_node *node) {
    return sx_is(node, SX_NUMBER) && node->style == NUMBER_FIXNUM;
}

static bool is_integer(const sx_node *node, int64_t value) {
    return is_fixnum(node) && node->fixnum == value;
}

static bool is_never_negative(const analysis *a, const sx_node *node) {
    if (is_standard_form(a, node, "modulo"))
        return node->length == 3 && is_fixnum(node->items[2]) && node->items[2]->fixnum > 0;
    return is_standard_form(a, node,
                            "abs length string-length vector-length bytes-length hash-count");
}

const char *operators_alike(const analysis *a, const sx_node *call) {
    if (call->length != 3)
        return "";
    const sx_node *left = call->items[1], *right = call->items[2];
    /* Other Schemes may add an exact zero as 0.0, which loses the sign of -0.0. */
    if (is_standard_form(a, call, "+ -"))
        return is_integer(right, 0) && a->scope.family != FOR_SCHEME ? "+ -" : "";
    if (is_integer(right, 1))
        return "* /";
    if (is_integer(right, 0) && is_never_negative(a, left))
        return "= <=";
    return is_integer(left, 0) && is_never_negative(a, right) ? "= >=" : "";
}

static bool is_sign_unseen(const analysis *a, const sx_node *value) {
    const sx_node *call = value->parent;
    if (!is_evaluated(call))
        return false;
    if (call->length == 3 && value->position > 0 && is_standard_form(a, call, "="))
        return is_integer(call->items[3 - value->position], 0);
    return call->length == 2 && is_standard_form(a, call, "abs zero? even? odd?");
}

bool is_unsigned_difference(const analysis *a, const sx_node *call) {
    return call->length == 3 && is_standard_form(a, call, "-") && is_sign_unseen(a, call);
}

bool negates_divisor(const analysis *a, const sx_node *old, const sx_node *new) {
    const sx_node *call = old->parent;
    if (old->position != 2 || !is_fixnum(old) || !is_fixnum(new) || old->fixnum == INT64_MIN ||
        new->fixnum != -old->fixnum)
        return false;
    return is_standard_form(a, call, "remainder") ||
           (is_standard_form(a, call, "modulo") && is_sign_unseen(a, call) &&
            is_standard_form(a, call->parent, "= zero?"));
}
