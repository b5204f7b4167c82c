/* #t => #f, 5 => 4, "text" => "", "" => "sxmut", #\a => #\b, 'open => 'sxmut. */
#include "shapes.h"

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

/* The last character of ASCII, the last before the surrogates and the last of all step back. */
static void step_character(const sx_node *node, sx_sink *out) {
    uint32_t code = sx_code_point(node);
    bool is_last = code == '~' || code == 0xD7FF || code == 0x10FFFF;
    sx_offer(out, sx_replace(node, sx_character(is_last ? code - 1 : code + 1)));
}

static const sx_mutator character_successor = {
    .name = "character-successor",
    .summary = "replace a character by the next",
    .example = "(char<=? #\\a letter #\\z)",
    .survivor = "No test has this character, or the one after it.",
    .kinds = SX_KIND(SX_CHARACTER),
    .mutate = step_character,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(character_successor)

static bool quotes_symbol(const sx_node *node) {
    return is_call_with(node, 1) && sx_is(last_item(node), SX_SYMBOL);
}

static void rename_symbol(const sx_node *node, sx_sink *out) {
    sx_offer(out, sx_replace(last_item(node), sx_symbol("sxmut")));
}

static const sx_mutator quoted_symbol_rename = {
    .name = "quoted-symbol-rename",
    .summary = "replace a quoted symbol by another",
    .example = "(if (eq? state 'open) 'closed state)",
    .survivor = "No test passes this symbol in, or looks at it in a result.",
    .heads = "quote",
    .applies = quotes_symbol,
    .mutate = rename_symbol,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(quoted_symbol_rename)
