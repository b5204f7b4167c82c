/* Numbering: the walk's nodes, each one's candidates, their offers, and the mutants in each. */
#ifndef ENGINE_CURSOR_H
#define ENGINE_CURSOR_H

#include "engine/sink.h"
#include "engine/walk.h"
#include "reader/source.h"

struct sx_cursor {
    const sx_source *source;
    const sx_plan *plan;
    walk walk;
    const sx_mutator **mutators;            /* the plan's, bound to this source */
    const candidate *untried, *untried_end; /* at the node that `sink` names */
    bool is_single_node;                    /* the walk is not to go on from there */

    sx_sink sink;
    size_t offer;         /* the one in `sink` that has been reached */
    uint64_t offer_start; /* the index of its first mutant */
    uint64_t index;       /* of the next mutant */

    bool is_in_family; /* the two below are at a member of that offer */
    pair_cursor pairs;
    struct {
        size_t slot;
        uint64_t index;
    } pool;

    sx_mutation latest;
    const uint64_t *form_keys; /* for ids, made on first use */
};

/* The offer that holds the next mutant, or NULL past the last. Its first mutant has the index
 * `offer_start`, and `sink` tells who offered it where. With sx_seek this lets a filter pass over
 * a whole family. */
const offer *next_offer(sx_cursor *cursor);

/* The place in the plan's list of the mutator that made that offer. */
static inline size_t offering_mutator(const sx_cursor *cursor) {
    return cursor->untried[-1].mutator;
}

/* The (mutated datum n) of one mutator applied to a source's first form alone, without descent. */
const sx_node *mutated_expression(const sx_mutator *mutator, const sx_source *source,
                                  const sx_node *scope, uint64_t index);

/* (mutated datum n). */
const sx_node *mutated_result(const sx_node *datum, uint64_t counter);

#endif
