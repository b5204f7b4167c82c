/* Under --each, lets only a student's checks earn credit. */
#ifndef GRADING_CREDIT_H
#define GRADING_CREDIT_H

#include "grading/students.h"
#include "run/run.h"

/* Takes the kills that no check has made out of the store's finished run. Gives the problem if
 * there is no check at all, or NULL. A project's run stays as it is. */
const char *credit_only_checks(store *store, student *student, const run_request *request);

#endif
