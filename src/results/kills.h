/* Finds subsuming mutants and needless tests from which tests kill which mutants. */
#ifndef RESULTS_KILLS_H
#define RESULTS_KILLS_H

#include "results/results.h"

typedef struct {
    size_t kills;
    size_t own_kills; /* of mutants that no other test kills */
    bool is_kept;     /* in a small set of tests that kills all that the whole suite kills */
} test_worth;

/* A mutant subsumes another if it is killed, and every test that kills it kills the other too.
 * Mutants that the same tests kill form a group, which is subsuming if no mutant outside it
 * subsumes its members. */
typedef struct {
    size_t killed;       /* how many mutants have a known killer */
    size_t unattributed; /* how many were detected with none, and so are left out */
    size_t group_count;
    /* For each mutant, file after file: the number of its subsuming group, or 0. Groups count from
     * 1, in the order of their first members. */
    size_t *group_of;
    test_worth *tests; /* one for each of `results.tests` */
} kill_analysis;

kill_analysis analyse_kills(const results *results);

#endif
