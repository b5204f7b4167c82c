/* Runs the test files of one trial, each in a fork, and gathers its verdict. */
#ifndef SCHEME_ATTEMPT_H
#define SCHEME_ATTEMPT_H

#include "scheme/checkpoints.h"

/* One trial, as its test files take their turns. */
typedef struct {
    cold_trial *t;
    switched_project *project;
    scheme_worker *worker;
    switched_mutant switched;
    buffer log;
    bool has_load_error, is_value_unknown;
} attempt;

/* Whether the server still answers, and the trial is not broken. */
bool is_running(const attempt *attempt);

/* Each test file starts from the snapshot, whatever the one before it has written. */
bool prepare_again(const attempt *attempt);

/* Such a file runs for every mutant, and from its start. */
bool is_coverage_unknown(const attempt *attempt, const test_profile *profile);

/* Runs the test file of this number in the quickest way that is sound, and adds its outcome. */
void run_file(attempt *attempt, size_t file);

/* The file began at `start`, by seconds_now, and has opened these of the project's files. */
void add_outcome(attempt *attempt, const listener *heard, double start, const bool *opened);

#endif
