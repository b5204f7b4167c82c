/* (class base% ...) => (class object% ...), and other changes to a class's own form. */
#include "shapes.h"

static const sx_mutator publicity = {
    .name = "class-method-publicity-swap",
    .summary = "swap define/public with define/private",
    .example = "(define/public (area) (* side side))",
    .survivor = "No test calls this method from outside, or checks that it cannot be called.",
    .swaps = (const sx_swap[]){{"define/public", "define/private"},
                               {"define/private", "define/public"},
                               {0}},
};
SX_REGISTER(publicity)

static const sx_mutator super_new = {
    .name = "delete-super-new",
    .summary = "turn super-new into void",
    .example = "(class shape% (super-new))",
    .survivor = "No test makes an instance of this class.",
    .swaps = (const sx_swap[]){{"super-new", "void"}, {0}},
};
SX_REGISTER(super_new)

/* The parent or, in class*, the interfaces. */
static const sx_node *before_members(const sx_node *form) {
    return sx_item(form, sx_is_symbol(sx_item(form, 0), "class*") ? 2 : 1);
}

static bool has_parent(const sx_node *form) {
    return is_expression(sx_item(form, 1)) && is_expression(before_members(form));
}

static void add_method(const sx_node *form, sx_sink *out) {
    /* Misspelt as in the mutate library, whose mutants these are. */
    const sx_node *method = sx_datum("(define/public (a-nonexistant-method x) x)");
    sx_offer(out, sx_insert_after(before_members(form), method));
}

static const sx_mutator extra_method = {
    .name = "add-extra-class-method",
    .summary = "add a public method that nothing calls",
    .example = "(class shape% (super-new))",
    .survivor = "Nothing checks the exact interface of this class; only a type or contract could.",
    .heads = "class class*",
    .applies = has_parent,
    .mutate = add_method,
};
SX_REGISTER(extra_method)

static void orphan(const sx_node *form, sx_sink *out) {
    sx_offer(out, sx_replace(sx_item(form, 1), sx_symbol("object%")));
}

static const sx_mutator parent = {
    .name = "replace-class-parent",
    .summary = "replace a class's parent by object%",
    .example = "(class shape% (super-new))",
    .survivor = "No test uses anything that this class inherits.",
    .heads = "class class*",
    .applies = has_parent,
    .mutate = orphan,
};
SX_REGISTER(parent)
