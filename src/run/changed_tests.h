/* Finds the mutants that a change to the tests may have left undetected. */
#ifndef RUN_CHANGED_TESTS_H
#define RUN_CHANGED_TESTS_H

#include "store/store.h"

typedef struct {
    const char *path; /* It is named from the root, and may be gone. */
    sx_text text;     /* It held this before the change. */
} old_file;

typedef ARRAY(old_file) old_files;

/* Wants the stored mutants that a changed or deleted test has reached.
 * A test that was only added has changed none. The store is NULL if there is none. */
wanted_mutants reached_by_changed_tests(store *store, const char *root, old_files changed);

#endif
