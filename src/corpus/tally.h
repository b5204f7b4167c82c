/* Counts the mutants of a choice without listing them. */
#ifndef CORPUS_TALLY_H
#define CORPUS_TALLY_H

#include "analysis/prune.h"
#include "corpus/choice.h"

typedef struct {
    uint64_t chosen;                        /* those that the filters leave */
    uint64_t by_reason[PRUNE_REASON_COUNT]; /* if they explain: of all that next_chosen gives */
} tally;

/* Gives a tally for each of the plan's mutators. The chooser has no mutants left afterwards. */
const tally *tally_chosen(chooser *chooser);

#endif
