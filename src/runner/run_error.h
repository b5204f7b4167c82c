/* Why a run ends early. Both functions fill in the error, and return false. */
#ifndef RUNNER_RUN_ERROR_H
#define RUNNER_RUN_ERROR_H

#include "runner/runner.h"

typedef struct {
    const char *message; /* This is one line. */
    const char *details; /* These are whole lines, such as the tests' output, or NULL. */
    bool is_in_tests;    /* The tests cannot judge mutants. Otherwise the trouble is not theirs. */
    bool may_be_in_view; /* Their output names an error that the mounts of a view can cause. */
} run_error;

bool fail_run(run_error *error, const sx_error *cause);

/* The unmutated tests came to this verdict. A NULL problem is derived from it. */
bool fail_tests(run_error *error, const run_setting *setting, const char *problem,
                const verdict *verdict);

#endif
