/* #t => #f, 5 => 4, "text" => "", "" => "sxmut". */
#include "sxmut.h"

static void flip(const sx_node *node, sx_sink *out) {
    sx_offer(out, sx_replace(node, sx_boolean(sx_is_false(node))));
}

static const sx_mutator boolean_flip = {
    .name = "boolean-flip",
    .summary = "swap #t with #f",
    .example = "(hash-ref flags name #f)",
    .survivor = "No test depends on this value.",
    .kinds = SX_KIND(SX_BOOLEAN),
    .mutate = flip,
};
SX_REGISTER(boolean_flip)

static void decrement(const sx_node *node, sx_sink *out) {
    sx_offer(out, sx_replace(node, sx_subtract(node, sx_integer(1))));
}

static const sx_mutator integer_decrement = {
    .name = "integer-decrement",
    .summary = "replace an integer by its predecessor",
    .example = "(>= age 18)",
    .survivor = "No test sits just below this number.",
    .kinds = SX_KIND(SX_NUMBER),
    .applies = sx_is_integer,
    .mutate = decrement,
};
SX_REGISTER(integer_decrement)

static void empty_or_fill(const sx_node *node, sx_sink *out) {
    sx_text other = {"sxmut", sx_text_of(node).length == 0 ? sizeof "sxmut" - 1 : 0};
    sx_offer(out, sx_replace(node, sx_string(other)));
}

static const sx_mutator string_empty = {
    .name = "string-empty",
    .summary = "empty a string, or fill an empty one",
    .example = "(string-replace phone \"-\" \"\")",
    .survivor = "No test looks at this text.",
    .kinds = SX_KIND(SX_STRING),
    .mutate = empty_or_fill,
};
SX_REGISTER(string_empty)
