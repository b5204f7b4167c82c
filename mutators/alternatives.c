/* (and a b) => (and b), (and a); (cond [a 1] [b 2]) => (cond [b 2]), (cond [a 1]). */
#include "shapes.h"

static const sx_mutator operand_drop = {
    .name = "operand-drop",
    .summary = "delete each operand of and and or",
    .example = "(and (>= age 18) member?)",
    .survivor = "In no test does this operand alone decide the result.",
    .heads = "and or",
    .applies = is_proper,
    .mutate = drop_each_operand,
};
SX_REGISTER(operand_drop)

static void drop_clauses(const sx_node *form, sx_sink *out) {
    for (size_t i = sx_is_form(form, "cond") ? 1 : 2; i < sx_length(form); i++)
        if (sx_is_pair(sx_item(form, i)))
            sx_offer(out, sx_delete(sx_item(form, i)));
}

static const sx_mutator clause_drop = {
    .name = "clause-drop",
    .summary = "delete each clause of cond, case and match",
    .example = "(case day [(sat sun) 'closed] [else 'open])",
    .survivor = "No test reaches this clause, or a later clause gives the same result.",
    .heads = "cond case match",
    .applies = is_proper,
    .mutate = drop_clauses,
};
SX_REGISTER(clause_drop)
