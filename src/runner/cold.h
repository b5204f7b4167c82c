/* The part of a runner that starts new processes for each trial, in a restored workspace. */
#ifndef RUNNER_COLD_H
#define RUNNER_COLD_H

#include "runner/runner.h"

typedef struct {
    const run_setting *setting;
    void *state; /* This is what the runner gave to open_cold. */
    workspace *workspace;
    const trial *trial;
    verdict *verdict;
    sx_error *error;
    bool was_stopped; /* A signal from outside ended one of its programs. */
} cold_trial;

/* `run_tests` sets the verdict's status, or returns false if the trial is broken. */
void *open_cold(const run_setting *setting, bool (*run_tests)(cold_trial *), void *state);
trial_end judge_cold(void *self, size_t worker, const trial *trial, verdict *verdict,
                     sx_error *error);
void close_cold(void *self);

/* Runs a program under the trial's caps, and adds what it used to the verdict. */
bool launch(cold_trial *trial, program program, process_outcome *outcome, buffer *said);
mutant_status status_after(const process_outcome *outcome);

/* Asks the language's compiler about the trial's file with this text. */
const char *compile_error_with(cold_trial *trial, sx_text text);
/* Does nothing if the reason is NULL. */
void set_compile_error(verdict *verdict, const char *reason);

/* Adds the failed tests that a log names. Without a matrix only the first counts. */
void add_killers(cold_trial *trial, sx_text log, const char *file);

/* printed_failures.c */

bool shows_failure(sx_text output);

/* The failed tests that the output names, in order, all with this file. */
test_list failures_in(sx_text output, const char *file);

/* Gives the line in which Guile or Chez Scheme rejected some source, or NULL. */
const char *syntax_error_in(sx_text output);

#endif
