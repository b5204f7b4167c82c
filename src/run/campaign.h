/* One run of mutation testing, from the sources to the stored verdicts. */
#ifndef RUN_CAMPAIGN_H
#define RUN_CAMPAIGN_H

#include "corpus/choice.h"
#include "run/runner.h"

typedef struct {
    const char *root; /* absolute, with no links */
    const char *out;
    choice choice;
    name_list paths;          /* what the user asked to mutate, from the root */
    name_list tests;          /* files and folders, likewise; with none, tests are looked for */
    name_list excluded_tests; /* globs */
    const char *const *command;
    runner_list runners;
    size_t workers;
    size_t megabytes; /* All workers together may take this much memory. */
    isolation isolation;
    caps caps;
    double patience; /* for the unmutated tests, in seconds */
    bool wants_matrix, is_fresh, shows_survivors;
    const char *numbering, *rerun; /* as in `results` */
    const char *selection;         /* all else that shards must agree on */
} run_request;

typedef struct {
    enum { RUN_FINISHED, RUN_BROKEN, RUN_CANNOT_JUDGE } kind;
    const char *problem; /* one line, unless it finished */
    const char *details; /* whole lines, such as the tests' output; may be NULL */
    bool has_bad_files;  /* which were reported, and left out */
} run_ending;

run_ending run_campaign(const run_request *request);

#endif
