/* Says why an entry has no score, with the place in the student's own text. */
#ifndef GRADING_PROBLEMS_H
#define GRADING_PROBLEMS_H

#include "grading/students.h"

#define NO_TESTS "no tests"

/* Each of these fills in an outcome. `own` are the student's sources. */

/* Returns false if all could be read. */
bool blame_unread(submission *outcome, source_files own);

/* The unmutated tests came to this verdict. */
void blame_verdict(submission *outcome, source_files own, const verdict *unmutated);

/* Adds the test's line, if its name is a place in one of the sources. */
bool add_own_line(submission *outcome, source_files own, test_identity test);

/* Whether a killer is no test, but the code that runs before them or between them. */
bool is_outside_tests(test_identity test);

#endif
