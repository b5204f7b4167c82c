/* (when c e) => (unless c e), #:when => #:unless, (if c e) => (if (not c) e); (not e) => e. */
#include "sxmut.h"

static bool is_guard(const sx_node *node) {
    if (sx_is(node, SX_KEYWORD))
        return sx_is_keyword(node, "when") || sx_is_keyword(node, "unless");
    return sx_is(node, SX_LIST) && (!sx_is_form(node, "if") || sx_length(node) == 3);
}

static void negate_guard(const sx_node *node, sx_sink *out) {
    const char *opposite =
        sx_is_keyword(node, "when") || sx_is_form(node, "when") ? "unless" : "when";
    if (sx_is(node, SX_KEYWORD))
        sx_offer(out, sx_replace(node, sx_keyword(opposite)));
    else if (sx_is_form(node, "if"))
        sx_offer(out, sx_wrap(sx_item(node, 1), sx_symbol("not")));
    else
        sx_offer(out, sx_replace(sx_item(node, 0), sx_symbol(opposite)));
}

static const sx_mutator negate_guards = {
    .name = "negate-guards",
    .summary = "swap when with unless and #:when with #:unless; negate the test of a one-armed if",
    .example = "(for ([n orders] #:when (late? n)) (when remind? (notify n)))",
    .survivor = "No test observes whether the guarded code runs.",
    .kinds = SX_KIND(SX_KEYWORD),
    .heads = "when unless if",
    .applies = is_guard,
    .mutate = negate_guard,
};
SX_REGISTER(negate_guards)

static bool is_negation(const sx_node *node) {
    return sx_is(node, SX_LIST) && sx_length(node) == 2;
}

static void remove_not(const sx_node *node, sx_sink *out) {
    sx_offer(out, sx_replace(node, sx_item(node, 1)));
}

static const sx_mutator not_removal = {
    .name = "not-removal",
    .summary = "replace (not e) by e",
    .example = "(and member? (not expired?))",
    .survivor = "No test depends on this condition.",
    .heads = "not",
    .applies = is_negation,
    .mutate = remove_not,
};
SX_REGISTER(not_removal)
