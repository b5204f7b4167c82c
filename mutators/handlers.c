/* (guard (e ((a? e) 1) (else 2)) body) => (guard (e (else 2)) body), and so for with-handlers. */
#include "shapes.h"

static bool has_clauses(const sx_node *form) {
    return is_proper(form) && sx_length(form) > 2 && is_proper(sx_item(form, 1));
}

/* A guard needs one clause, so its only one is made to match nothing. */
static void drop_clauses(const sx_node *form, sx_sink *out) {
    const sx_node *clauses = sx_item(form, 1);
    bool is_guard = sx_is_form(form, "guard");
    for (size_t i = is_guard; i < sx_length(clauses); i++) {
        const sx_node *clause = sx_item(clauses, i);
        if (sx_is_pair(clause))
            sx_offer(out, is_guard && sx_length(clauses) == 2
                              ? sx_replace(sx_item(clause, 0), sx_boolean(false))
                              : sx_delete(clause));
    }
}

static const sx_mutator handler_clause_drop = {
    .name = "handler-clause-drop",
    .summary = "delete each clause of guard and with-handlers",
    .example = "(guard (e [(symbol? e) 'known] [else 'unknown]) (parse text))",
    .survivor = "No test raises what this clause handles, or a later clause gives the same result.",
    .heads = "guard with-handlers with-handlers*",
    .applies = has_clauses,
    .mutate = drop_clauses,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(handler_clause_drop)
