/* Scores each student's tests against one solution, with its language's grader. */
#ifndef GRADING_CLASS_H
#define GRADING_CLASS_H

#include "grading/students.h"
#include "run/run.h"

/* Returns NULL unless the tests are those of a language that has a grader. */
const language *grading_language(const run_request *request);

/* Saves each student's results and outcome. The request hides all their homes. A student's problem
 * is no failure. */
bool grade_class(const run_request *request, student_list students, name_list faulty,
                 run_error *error);

#endif
