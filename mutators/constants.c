/* 5 => 6, -5, -6 (similar values); 5 => -5, 5.0, 0, 5.0+0.0i, #f (values of other types). */
#include "sxmut.h"

static void offer(sx_sink *out, const sx_node *constant, const sx_node *replacement) {
    sx_offer(out, sx_replace(constant, replacement));
}

static void to_similar(const sx_node *number, sx_sink *out) {
    const sx_node *one = sx_integer(1);
    if (sx_equal(number, one))
        offer(out, number, sx_integer(0));
    if (sx_is_integer(number))
        offer(out, number, sx_add(number, one));
    offer(out, number, sx_negate(number));
    offer(out, number, sx_subtract(sx_integer(-1), number));
}

static const sx_mutator similar = {
    .name = "replace-constants/similar",
    .summary = "replace a number by its successor, its negation and its complement, and 1 by 0",
    .example = "(take results 10)",
    .survivor = "No test pins this number down.",
    .kinds = SX_KIND(SX_NUMBER),
    .mutate = to_similar,
};
SX_REGISTER(similar)

static void retype_number(const sx_node *number, sx_sink *out) {
    offer(out, number, sx_negate(number));
    if (sx_is_integer(number))
        offer(out, number, sx_inexact(number));
    offer(out, number, sx_integer(sx_is_zero(number)));
    if (sx_is_real(number))
        offer(out, number, sx_multiply(sx_datum("1.0+0.0i"), number));
    offer(out, number, sx_boolean(false));
}

static void to_other_type(const sx_node *node, sx_sink *out) {
    if (sx_is(node, SX_NUMBER)) {
        retype_number(node, out);
    } else if (sx_is(node, SX_STRING)) {
        offer(out, node, sx_bytes(sx_text_of(node)));
    } else {
        offer(out, node, sx_boolean(sx_is_false(node)));
        offer(out, node, sx_integer(!sx_is_false(node)));
    }
}

static const sx_mutator type_level = {
    .name = "replace-constants/type-level",
    .summary = "replace a number, boolean or string by like values of other types",
    .example = "(pad \"name\" 8)",
    .survivor = "Nothing checks the type of this constant: no test, contract or annotation.",
    .kinds = SX_KIND(SX_NUMBER) | SX_KIND(SX_BOOLEAN) | SX_KIND(SX_STRING),
    .mutate = to_other_type,
};
SX_REGISTER(type_level)
