/* (-> A B C) => (-> B A C), (-> A (values B C)) => (-> A (values C B)). */
#include "shapes.h"

static void swap_optional(const sx_node *types, sx_sink *out) {
    const sx_node **found = sx_alloc(sx_length(types) * sizeof *found);
    size_t count = 0;
    for (size_t i = 0; i < sx_length(types); i++)
        if (is_expression(sx_item(types, i)))
            found[count++] = sx_item(types, i);
    sx_offer_exchanges(out, found, count);
}

static void swap_argument_types(const sx_node *type, sx_sink *out) {
    const sx_node *mandatory = sx_item(type, 1), *optional = sx_item(type, 2);
    if (sx_is_form(type, "->") && sx_length(type) >= 2)
        sx_offer_exchanges(out, sx_items(type) + 1, sx_length(type) - 2);
    if (!sx_is_symbol(sx_item(type, 0), "->*"))
        return;
    if (sx_is(mandatory, SX_LIST))
        sx_offer_exchanges(out, sx_items(mandatory), sx_length(mandatory));
    if (sx_is(optional, SX_LIST))
        swap_optional(optional, out);
}

static const sx_mutator arguments = {
    .name = "function-arg-swap",
    .summary = "exchange each pair of argument types of -> or ->*",
    .example = "(-> String Natural Char)",
    .survivor = "Nothing calls this function in a way that depends on the order of these types.",
    .heads = "-> ->*",
    .mutate = swap_argument_types,
};
SX_REGISTER(arguments)

static bool has_values(const sx_node *type) {
    return sx_is(type, SX_LIST) && sx_is_form(last_item(type), "values");
}

static void swap_result_types(const sx_node *type, sx_sink *out) {
    const sx_node *values = last_item(type);
    sx_offer_exchanges(out, sx_items(values) + 1, sx_length(values) - 1);
}

static const sx_mutator results = {
    .name = "function-result-swap",
    .summary = "exchange each pair of result types of -> or ->*",
    .example = "(-> String (values Natural Boolean))",
    .survivor = "Nothing uses these results in a way that depends on the order of their types.",
    .heads = "-> ->*",
    .applies = has_values,
    .mutate = swap_result_types,
};
SX_REGISTER(results)
