/* What a test framework's or a compiler's output gives away. Many print a failure and exit 0. */
#ifndef RUN_SIGNS_H
#define RUN_SIGNS_H

#include "run/runner.h"

bool shows_failure(sx_text output);

/* The failed tests that the output names, in order, all with this file. */
test_list failures_in(sx_text output, const char *file);

/* Whether Guile or Chez Scheme rejected some source. */
bool shows_syntax_error(sx_text output);

#endif
