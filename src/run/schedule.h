/* Handing the mutants' trials to the workers, and storing the verdicts as they arrive.
 *
 * A kill counts only if the unmutated tests still pass afterwards on the same worker. That trial is
 * the control. Until it passes, a kill is stored in a way that no later run reuses. */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "run/campaign.h"
#include "run/chain.h"
#include "run/store.h"

typedef struct {
    const subject *mutant;
    const file_results *file;
    const result *result;
    const char *cache_key;
    const test_identity *earlier_killer; /* This may be NULL. */
    bool is_loaded;                      /* The tests load its file. */
} scheduled_mutant;

typedef struct {
    ARRAY(scheduled_mutant) mutants;
    census reused; /* These count as done in the progress bar. */
    bool shows_survivors;
} schedule;

/* On success `work` says which runners judged, as "110 by schemata, 10 by fork". */
run_ending judge_mutants(const schedule *schedule, chain *chain, const run_setting *setting,
                         store *store, const char **work);

/* Prints a survivor above the progress bar. */
void show_survivor(const file_results *file, const result *mutant);

#endif
