/* Reads failures from the output of test frameworks, many of which exit 0, and of compilers. */
#ifndef RUNNER_PRINTED_FAILURES_H
#define RUNNER_PRINTED_FAILURES_H

#include "results/results.h"

bool shows_failure(sx_text output);

/* The failed tests that the output names, in order, all with this file. */
test_list failures_in(sx_text output, const char *file);

/* Whether Guile or Chez Scheme rejected some source. */
bool shows_syntax_error(sx_text output);

#endif
