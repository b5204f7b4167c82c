/* (Listof Real) => Any, Real => Any. */
#include "shapes.h"

static void to_any(const sx_node *type, sx_sink *out) {
    sx_offer(out, sx_replace(type, sx_symbol("Any")));
}

/* [name : Type ...] */
static bool is_annotated_name(const sx_node *node) {
    return sx_is_form(node, NULL) && sx_is_symbol(sx_item(node, 1), ":");
}

/* [name (-> ...)] */
static bool is_method_type(const sx_node *node) {
    return sx_is_form(node, NULL) && sx_length(node) == 2 &&
           (sx_is_form(sx_item(node, 1), "->") || sx_is_form(sx_item(node, 1), "->*"));
}

static bool is_complex_type(const sx_node *list) {
    return !all_from(list, 0, is_annotated_name) && !is_annotated_name(list) &&
           !is_method_type(list);
}

static const sx_mutator complex_type = {
    .name = "complex-type->Any",
    .summary = "replace a compound type by Any",
    .example = "(Listof (Pairof Symbol Real))",
    .survivor = "Nothing relies on this type being any narrower than Any.",
    .kinds = SX_KIND(SX_LIST),
    .except_heads = "struct struct: field init-field values Values",
    .applies = is_complex_type,
    .mutate = to_any,
};
SX_REGISTER(complex_type)

static const sx_mutator base_type = {
    .name = "GTP-base-type->Any",
    .summary = "replace one of eleven base types, such as Real or String, by Any",
    .example = "(-> String Natural)",
    .survivor = "Nothing relies on this type being any narrower than Any.",
    .symbols = "Real Integer Natural Nonnegative-Integer Positive-Integer Index Exact-Rational "
               "Float Symbol String Boolean",
    .mutate = to_any,
};
SX_REGISTER(base_type)
