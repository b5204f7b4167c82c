/* Which files of a project are its tests. Paths are from the root. */
#ifndef RUN_DISCOVERY_H
#define RUN_DISCOVERY_H

#include "run/project.h"

/* What the project's info.rkt files tell `raco test`. */
typedef struct {
    name_list omitted, included;
} test_wishes;

/* Also prepares the snapshot for the project's collections. Racket is asked only if the project
 * looks like a package; if that fails, the tests will say why. */
test_wishes survey_project(project *project);

/* The files that `raco test` would run under `path` and that hold tests, or else `path` itself. */
name_list tests_under(const project *project, const test_wishes *wishes, const char *path);

/* Whether its name or folder says that it is a test. */
bool is_named_like_test(const char *path);

/* Whether it has a `test` submodule or `check-expect`, as a program that tests itself does. */
bool tests_itself(const sx_source *source);

#endif
