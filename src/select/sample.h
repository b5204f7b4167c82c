/* Draws mutants at random, in the same way on every machine and in every release. */
#ifndef SELECT_SAMPLE_H
#define SELECT_SAMPLE_H

#include "select/choice.h"

typedef struct {
    uint64_t size, seed;
    bool is_per_mutator;
} sample_request;

/* Counts each file's mutants, draws among them, and leaves the files that have a draw or cannot be
 * read. The choice has no shard yet. */
void draw_sample(choice *choice, sample_request request, size_t jobs);

#endif
