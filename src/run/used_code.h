/* Tells which of a project's code a test file or a compiler has used. */
#ifndef RUN_USED_CODE_H
#define RUN_USED_CODE_H

#include "runner/runner.h"

/* All the hashes of the project's outlines, in one list. A set of code has a flag for each. */
typedef struct {
    const test_suite *tests;
    hash_list hashes;
    size_t *of_file;       /* For each file of the project, its outline's hashes start here. */
    size_t of_tests;       /* From here, a hash for each test file covers its path and settings. */
    size_t of_order;       /* This hash covers which test files there are, and their order. */
    const bool **may_load; /* For each test file, this is `files_loaded_by`. */
} code_index;

code_index index_code(const test_suite *tests);

/* One process of a test file. */
typedef struct {
    size_t test;          /* This is the file's place in the suite. */
    const char *trace;    /* This is a trace's `files`. With NULL, it may have run anything. */
    bool has_failed;      /* It stopped at its first failure. */
    bool is_far_reaching; /* Its mutant may change how other forms compile. */
} test_run;

void add_run_code(const code_index *index, test_run run, bool *set);

/* Adds what makes the test file load the file. Returns false if its trace does not name that. */
bool add_loading_code(const code_index *index, test_run run, const project_file *file, bool *set);

/* Adds the other files that compiling this one may use. */
void add_imported_code(const code_index *index, const project_file *file, bool *set);

/* `kind` is OF_WHOLE or one of its kin. A file with no outline adds nothing. */
void add_file_code(const code_index *index, const project_file *file, size_t kind, bool *set);

#endif
