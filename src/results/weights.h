/* Estimates the score of a population from a stratified sample. */
#ifndef RESULTS_WEIGHTS_H
#define RESULTS_WEIGHTS_H

#include "results/results.h"

typedef struct {
    uint64_t population;
    double percent;
    percent_range interval; /* This is the 95% confidence interval. */
} weighted_score;

/* Returns false without strata or a score, or while some stratum has no judged mutant. */
bool weigh_score(const results *results, weighted_score *found);

#endif
