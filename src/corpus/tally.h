/* Counting the mutants of a choice without listing them. */
#ifndef CORPUS_TALLY_H
#define CORPUS_TALLY_H

#include "analysis/prune.h"
#include "corpus/choice.h"

typedef struct {
    uint64_t chosen;                        /* those that the filters leave */
    uint64_t by_reason[PRUNE_REASON_COUNT]; /* if they explain: of all that next_chosen gives */
} tally;

/* One for each of the plan's mutators. It uses the chooser up. */
const tally *tally_chosen(chooser *chooser);

#endif
