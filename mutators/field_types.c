/* (struct s ([a : A] [b : B])) => (struct s ([a : B] [b : A])), and so for a class's fields. */
#include "shapes.h"

static bool is_struct_name(const sx_node *node) {
    return sx_is(node, SX_SYMBOL) ||
           (sx_is_form(node, NULL) && sx_length(node) == 2 && sx_is(sx_item(node, 1), SX_SYMBOL));
}

static bool is_struct_field(const sx_node *node) {
    return sx_is_form(node, NULL) && sx_length(node) == 3 && sx_is_symbol(sx_item(node, 1), ":");
}

static bool is_typed_struct(const sx_node *form) {
    return sx_is(form, SX_LIST) && is_struct_name(sx_item(form, 1)) &&
           all_from(sx_item(form, 2), 0, is_struct_field);
}

static void swap_struct_fields(const sx_node *form, sx_sink *out) {
    exchange_values(out, sx_item(form, 2), 0);
}

static const sx_mutator struct_fields = {
    .name = "struct-field-swap",
    .summary = "exchange each pair of a struct's field types",
    .example = "(struct user ([name : String] [age : Natural]))",
    .survivor = "Nothing builds or reads this struct in a way that depends on these types.",
    .heads = "struct struct:",
    .applies = is_typed_struct,
    .mutate = swap_struct_fields,
};
SX_REGISTER(struct_fields)

static bool is_class_field(const sx_node *node) {
    return sx_is_form(node, NULL) && sx_length(node) == 2 && is_expression(sx_item(node, 1));
}

static bool is_field_clause(const sx_node *form) { return all_from(form, 1, is_class_field); }

static void swap_class_fields(const sx_node *form, sx_sink *out) { exchange_values(out, form, 1); }

static const sx_mutator class_fields = {
    .name = "class-field-swap",
    .summary = "exchange each pair of types in field or init-field",
    .example = "(field [name String] [age Natural])",
    .survivor = "Nothing sets or reads these fields in a way that depends on their types.",
    .heads = "field init-field",
    .applies = is_field_clause,
    .mutate = swap_class_fields,
};
SX_REGISTER(class_fields)
