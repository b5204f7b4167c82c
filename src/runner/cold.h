/* The part of a runner that gives each trial a restored workspace with the mutant in it. */
#ifndef RUNNER_COLD_H
#define RUNNER_COLD_H

#include "datum/node_map.h"
#include "runner/runner.h"

typedef struct cold_trial {
    const run_setting *setting;
    void *state; /* This is what the runner gave to open_cold. */
    size_t worker;
    workspace *workspace;
    const trial *trial;
    verdict *verdict;
    sx_error *error;
    bool (*run_tests)(struct cold_trial *);
    bool was_stopped;     /* A signal from outside ended one of its programs. */
    bool may_not_compile; /* A command has failed, and no test was heard to. */
} cold_trial;

/* `run_tests` sets the verdict's status, or returns false if the trial is broken. No two open
 * runners have the same name. */
void *open_cold(const run_setting *setting, const char *name, bool (*run_tests)(cold_trial *),
                void *state);
trial_end judge_cold(void *self, size_t worker, const trial *trial, verdict *verdict,
                     sx_error *error);
void close_cold(void *self);
void *state_of_cold(const void *self);

/* Runs the tests once more, with this text in the trial's file. Returns false if that is broken. */
bool run_with_text(cold_trial *trial, sx_text text, verdict *verdict);

/* compile_check.c */

/* Makes a killed mutant's verdict a compile error, if its module does not compile. */
void check_compiles(cold_trial *trial);

/* What is known of the forms that hold mutants. Only the lock needs a start. */
typedef struct {
    pthread_mutex_t lock;
    node_map by_address;
} compiled_forms;

/* Whether every mutant of a Scheme's definition is known to compile, which one trial can show. */
bool all_compile_in_form(cold_trial *trial, compiled_forms *known);

/* summary.c */

bool speaks_of_failure(const char *line);
/* Both take all such lines of an output. */
bool has_summary(sx_text output, name_list lines);
bool summary_shows_failure(name_list lines);
/* Whether there are more such lines of some wording than usual. Numbers hardly count. */
bool has_more_failures(name_list lines, name_list usual);

#endif
