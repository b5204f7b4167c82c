/* A grader scores many students' tests against one build of a solution. Each worker is a thread,
 * and its calls block. */
#ifndef RUNNER_GRADER_H
#define RUNNER_GRADER_H

#include "runner/runner.h"

typedef ARRAY(size_t) line_numbers;

typedef struct {
    const char *path;        /* It is named from the root. */
    line_numbers assertions; /* The forms on these lines check without a framework. */
} student_file;

/* With no files, the solution is only loaded, and a mutant is killed if that fails. */
typedef struct {
    const char *model; /* This is like the snapshot's folder, and holds the student's files too. */
    ARRAY(student_file) files;
} student_tests;

typedef struct {
    /* If the checks came to their end, it has survived. Those that passed are its `reached_by`, and
     * the others its `killed_by`. It is pending if their process was lost. Its inputs are those of
     * all the trials. */
    verdict unmutated;
    bool is_unsteady;  /* A check that passed has failed later, without any mutant. */
    verdict *verdicts; /* There is one for each mutant. Only the pending ones are tried. */
} grades;

typedef struct grader {
    /* The setting's test files are the solution's. `all` starts with the setting's mutants. Any
     * others have a result with edits, and no mutation. */
    void *(*open)(const run_setting *setting, mutant_list all, sx_error *error);
    /* Returns false only for trouble that is not the student's. */
    bool (*grade)(void *self, size_t worker, const student_tests *tests, grades *found,
                  sx_error *error);
    void (*close)(void *self);
} grader;

#endif
