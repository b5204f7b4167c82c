/* Draws samples and deals shards, in the same way on every machine and in every release. */
#ifndef SELECT_SAMPLE_H
#define SELECT_SAMPLE_H

#include "select/choice.h"

typedef struct {
    uint64_t size, seed;
    stratification strata;
    size_t order; /* So many mutants are made together. */
} sample_request;

/* sample.c */

/* The choice has no shard yet. This leaves the files that have a draw or cannot be read. */
void draw_sample(choice *choice, sample_request request, size_t jobs);

uint64_t uniform_below(uint64_t *state, uint64_t bound);
void keep_sampled(choice *choice);

/* higher_order.c */

/* Likewise for an order above 1. Each set of one file's mutants whose edits do not overlap is
 * equally likely. */
void draw_sets(choice *choice, sample_request request, size_t jobs);

/* balance.c */

/* The choice has no shard yet. This gives every shard the same number, to within one, of the
 * mutants that must be compiled and of the others: in all, in each file, and of each mutator there.
 */
void balance_shards(choice *choice, size_t jobs);

#endif
