/* One run of mutation testing, from the sources to the stored verdicts. */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "run/stages.h"

typedef struct {
    const char *root; /* It is absolute, with no links. */
    const char *out;
    choice choice;
    source_files parsed; /* The command has read these already, and they are not read again. */
    test_choice tests;
    trial_options options;
    isolation isolation;
    bool is_fresh, shows_survivors, wants_checks;
    retest retest;
    const char *toolchain; /* A manifest was written with this one. It may be NULL. */
    const char *numbering, *rerun, *arguments; /* These are as in `results`. */
    const char *other_options;                 /* Shards must agree on these too. */
} run_request;

/* `has_unread` says whether some sources could not be read. Those were reported, and left out. */
bool run_mutants(const run_request *request, bool *has_unread, run_error *error);

/* Takes the stages up to finding the tests, and stores nothing. */
bool find_setting(const run_request *request, const char *scratch, run_setting *setting,
                  run_error *error);

/* Seeks checks for the mutants that an earlier run of this request has `judged`, and stores them.
 */
bool suggest_for_run(const run_request *request, const results *judged, name_list files,
                     search_limits limits, proposal *found, run_error *error);

#endif
