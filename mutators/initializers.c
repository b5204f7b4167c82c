/* (new point% [x 1] [y 2]) => (new point% [x 2] [y 1]). */
#include "shapes.h"

static bool is_named_value(const sx_node *node) {
    return sx_is_form(node, NULL) && sx_length(node) >= 2 && is_expression(last_item(node));
}

static bool applies(const sx_node *form) {
    if (sx_is_form(form, "new"))
        return sx_length(form) >= 2 && all_from(form, 2, is_named_value);
    return sx_is(sx_item(form, 2), SX_LIST) && all_from(form, 3, is_named_value);
}

static void mutate(const sx_node *form, sx_sink *out) {
    const sx_node *positional = sx_is_form(form, "new") ? NULL : sx_item(form, 2);
    if (positional)
        sx_offer_exchanges(out, sx_items(positional), sx_length(positional));
    exchange_values(out, form, positional ? 3 : 2);
}

static const sx_mutator initializers = {
    .name = "swap-class-initializers",
    .summary = "exchange each pair of values given to new or instantiate",
    .example = "(new point% [x 3] [y 4])",
    .survivor = "No test tells these two initial values apart.",
    .heads = "new instantiate",
    .applies = applies,
    .mutate = mutate,
};
SX_REGISTER(initializers)
