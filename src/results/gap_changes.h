/* Tells which gaps have closed and which have opened from one run to the next. */
#ifndef RESULTS_GAP_CHANGES_H
#define RESULTS_GAP_CHANGES_H

#include "results/gaps.h"

typedef struct {
    size_t *left;   /* For each earlier gap, so many of its mutants are still undetected. */
    bool *has_kill; /* For each, some of the others are now detected, and not just gone. */
    results opened; /* These are the later results, with the earlier mutants marked as accepted. */
} gap_changes;

/* A mutant is followed through edits as an accepted one is. */
gap_changes compare_gaps(const gap_analysis *earlier, const results *later);

#endif
