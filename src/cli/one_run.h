/* Carries out a request to run, and tells the user why it ends early. */
#ifndef CLI_ONE_RUN_H
#define CLI_ONE_RUN_H

#include "cli/request.h"

/* The problem is NULL if the run has finished. */
typedef struct {
    enum status status;
    const char *problem;
    const verdict *unmutated; /* The unmutated tests failed with this verdict, or it is NULL. */
} run_end;

static inline enum status worse(enum status a, enum status b) { return a > b ? a : b; }

run_end end_with(run_error error);

bool all_exist(name_list paths, run_error *error);

/* Adds the tests to the request, and stores the results in `out`. */
run_end run_with(const invocation *call, run_request request, name_list tests, const char *out);

#endif
