/* A list of mutators, arranged so that one look-up gives those that care about a node. */
#ifndef ENGINE_PLAN_H
#define ENGINE_PLAN_H

#include "engine/family.h"

typedef struct {
    size_t mutator;       /* its place in the list */
    const sx_pool *swaps; /* for a table of swaps: what the symbol becomes */
} candidate;

typedef ARRAY(candidate) candidates;

/* The candidates for a symbol that some mutator names, and for the lists that it leads. */
typedef struct {
    candidates by_kind[SX_DOTTED + 1];
} named_candidates;

struct sx_plan {
    sx_mutators mutators;
    sx_top_level top_level;
    sx_expressions expressions;
    bool hides_atomic_tests;
    candidates by_kind[SX_OPAQUE + 1];
    node_map by_name; /* of named_candidates */
    size_t round;     /* Only the mutators of this round are candidates. */
    const sx_plan *next_round;
};

static inline const candidates *candidates_for(const sx_plan *plan, const sx_node *node) {
    if (node->kind <= SX_DOTTED && (node->kind == SX_SYMBOL || node->length > 0)) {
        const node_map_entry *entry =
            node_map_find(&plan->by_name, node->kind == SX_SYMBOL ? node : node->items[0]);
        if (entry)
            return &((const named_candidates *)entry->pointer)->by_kind[node->kind];
    }
    return &plan->by_kind[node->kind];
}

#endif
