/* (begin a b) => (begin b), (begin a). */
#include "shapes.h"

static const sx_mutator begin_drop = {
    .name = "begin-drop",
    .summary = "delete each expression of begin or begin0",
    .example = "(begin (save! order) (notify order))",
    .survivor = "No test observes the effect or the result of this expression.",
    .heads = "begin begin0",
    .applies = is_proper,
    .mutate = drop_each_operand,
};
SX_REGISTER(begin_drop)

/* The body starts at item `first`, and must keep an expression. */
static void drop_last(const sx_node *list, size_t first, sx_sink *out) {
    if (sx_length(list) >= first + 2)
        sx_offer(out, sx_delete(sx_item(list, sx_length(list) - 1)));
}

static bool is_clause(const sx_node *node) { return is_proper(node) && sx_length(node) > 0; }

static void drop_clause_results(const sx_node *cond, sx_sink *out) {
    if (!all_from(cond, 1, is_clause))
        return;
    for (size_t i = 1; i < sx_length(cond); i++)
        drop_last(sx_item(cond, i), 1, out);
}

static void drop_result(const sx_node *form, sx_sink *out) {
    if (sx_is_form(form, "cond"))
        drop_clause_results(form, out);
    else if (!sx_is_form(form, "begin0"))
        drop_last(form, sx_is_form(form, "begin") ? 1 : 2, out);
    else if (sx_length(form) >= 3)
        sx_offer(out, sx_delete(sx_item(form, 1)));
}

static const sx_mutator result_drop = {
    .name = "delete-begin-result-expr",
    .summary = "delete the expression that gives a longer body its result",
    .example = "(lambda (x) (record! x) (* x x))",
    .survivor = "No test looks at what this body returns.",
    .heads = "begin begin0 lambda λ cond",
    .applies = is_proper,
    .mutate = drop_result,
};
SX_REGISTER(result_drop)
