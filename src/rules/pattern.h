/* Patterns: those of `match` for constants, and those of `syntax-parse` for shapes. */
#ifndef RULES_PATTERN_H
#define RULES_PATTERN_H

#include "rules/functions.h"

typedef enum {
    MATCH_ANY,
    MATCH_VARIABLE,
    MATCH_DATUM,
    MATCH_PREDICATE,
    MATCH_GUARD,
    MATCH_ALL,
    MATCH_EITHER,
    MATCH_NOT,
    MATCH_LIST,
    MATCH_REPEAT /* only as a part of a list */
} pattern_kind;

struct pattern {
    pattern_kind kind;
    const sx_node *written; /* of MATCH_DATUM, the datum; of MATCH_VARIABLE, its name */
    ARRAY(const pattern *) parts;
    const pattern *tail; /* of a list, what follows its dot */
    size_t fewest;       /* items, for a list or a repeat */
    const size_t *slots; /* those that it binds */
    size_t slot_count;
    const function *predicate;
    bool is_negated; /* the predicate must take the datum, and say no */
    const expression *guard;
};

/* For MATCH_PREDICATE. A datum that the predicate does not take is no match, and no error. */
static inline bool satisfies(const pattern *p, const sx_node *node) {
    return takes(p->predicate, node) && p->predicate->test(node) != p->is_negated;
}

/* pattern.c */

const pattern *compile_value_pattern(compiler *c, const sx_node *form);
/* `guard` may be NULL. */
const pattern *compile_syntax_pattern(compiler *c, const sx_node *form, const sx_node *guard);

/* match.c */

/* Leaves the first match in the trial's bindings. */
bool matches(trial *t, const pattern *p, const sx_node *node);

/* trigger.c */

/* Sets the mutator's kinds, symbols or heads, so that it is shown few nodes that it cannot match.
 */
void set_trigger(sx_mutator *mutator, const rule *rule);

#endif
