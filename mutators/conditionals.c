/* (if test a b) => (if (not test) a b), (if #t a b), (if #f a b); and so for each cond clause. */
#include "shapes.h"

typedef sx_mutation test_change(const sx_node *test);

static bool applies(const sx_node *node) {
    if (sx_is_form(node, "if"))
        return sx_length(node) == 4;
    return sx_is_form(node, "cond") && all_from(node, 1, sx_is_pair);
}

static void change_tests(const sx_node *node, sx_sink *out, test_change *change) {
    bool is_if = sx_is_form(node, "if");
    for (size_t i = 1; i < (is_if ? 2 : sx_length(node)); i++) {
        const sx_node *test = is_if ? sx_item(node, i) : sx_item(sx_item(node, i), 0);
        if (!sx_is_symbol(test, "else"))
            sx_offer(out, change(test));
    }
}

static sx_mutation negated(const sx_node *test) { return sx_wrap(test, sx_symbol("not")); }
static sx_mutation made_true(const sx_node *test) { return sx_replace(test, sx_boolean(true)); }
static sx_mutation made_false(const sx_node *test) { return sx_replace(test, sx_boolean(false)); }

static void negate(const sx_node *node, sx_sink *out) { change_tests(node, out, negated); }
static void force_true(const sx_node *node, sx_sink *out) { change_tests(node, out, made_true); }
static void force_false(const sx_node *node, sx_sink *out) { change_tests(node, out, made_false); }

static const sx_mutator negating = {
    .name = "negate-conditionals",
    .summary = "negate a test of if or cond",
    .example = "(if (empty? cart) 0 shipping)",
    .survivor = "No test can tell the branches apart.",
    .heads = "if cond",
    .applies = applies,
    .mutate = negate,
};
SX_REGISTER(negating)

static const sx_mutator forcing_true = {
    .name = "force-conditionals",
    .summary = "replace a test of if or cond by #t",
    .example = "(cond [(< n 0) 'negative] [(> n 0) 'positive] [else 'zero])",
    .survivor = "No test depends on this condition being false.",
    .heads = "if cond",
    .applies = applies,
    .mutate = force_true,
};
SX_REGISTER(forcing_true)

static const sx_mutator forcing_false = {
    .name = "force-conditionals-false",
    .summary = "replace a test of if or cond by #f",
    .example = "(if (empty? cart) 0 shipping)",
    .survivor = "No test depends on this condition being true.",
    .heads = "if cond",
    .applies = applies,
    .mutate = force_false,
};
SX_REGISTER(forcing_false)
