/* Draws mutants at random, in the same way on every machine and in every release. */
#ifndef CORPUS_SAMPLE_H
#define CORPUS_SAMPLE_H

#include "corpus/choice.h"

typedef ARRAY(uint64_t) ranks;

/* What was drawn from one file: places among the mutants that its other filters keep, in order.
 * One list, or one for each of the plan's mutators. */
struct draws {
    ranks *by_stratum;
};

typedef struct {
    uint64_t size, seed;
    bool is_per_mutator;
} sample_request;

/* Counts each file's mutants, draws among them, and leaves the files that have a draw or cannot be
 * read. The choice has no shard yet. */
void draw_sample(choice *choice, sample_request request, size_t jobs, bool shows_progress);

#endif
