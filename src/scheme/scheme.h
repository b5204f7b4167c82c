/* What Guile and Chez Scheme share as languages of the tester. */
#ifndef SCHEME_SCHEME_H
#define SCHEME_SCHEME_H

#include "runner/language.h"

/* What sets one Scheme apart. */
typedef struct scheme {
    /* It takes R7RS libraries, and can load one whose file is not named after it. */
    bool has_r7rs;
    /* Gives the words that start it with this load path, before those that name a script. */
    name_list (*launcher)(const project *project, name_list load_path);
    /* Gives the option that runs this file, or with NULL a script of sxmut's. */
    const char *(*script_option)(const project_file *file);
    /* Gives a script that runs the portable code of a worker, with what worker/worker.scm needs. */
    sx_text (*worker_script)(sx_text worker);
} scheme;

static inline bool is_scheme(const project_file *file) {
    return file->source && sx_source_dialect(file->source) != SX_RACKET;
}

/* kinds.c */

/* How many of a project's files show that they are written for each. */
typedef struct {
    size_t all, guile, chez, r6rs, r7rs;
    size_t sld, sls; /* These count files by their endings. */
} scheme_kinds;

scheme_kinds kinds_in(const project *project);
bool is_installed(const char *program);

/* libraries.c */

typedef ARRAY(const sx_node *) form_list;

/* Gives the `import` forms of a file and of its libraries. */
form_list import_forms(const sx_source *source);
/* Gives the names of the libraries and modules that a file imports, as "srfi/srfi-1". */
name_list imported_names(const sx_source *source);

/* Finds the load path, and marks what each file runs. */
void find_libraries(project *project, const scheme *scheme);

/* These give the Scheme that it was called with, and what kinds_in gave then. */
const scheme *scheme_of(const project *project);
scheme_kinds kinds_of(const project *project);

/* Gives the folders of the load path, for a program that runs in `folder`. With a root they are
 * absolute. */
name_list load_path_of(const project *project, const char *root, const char *folder);
/* Gives the libraries that this file needs and the load path does not lead to, in loading order. */
name_list preloads_of(const project *project, const char *path);

/* Gives the path of a project's file or folder from another folder of the project. */
const char *path_from_folder(const char *folder, const char *path);

/* test_lists.c */

/* Gives the test files that Makefile.am and hall.scm name, and sets the folder of each. */
file_list listed_tests(project *project);

/* discovery.c */

void study_scheme(project *project, const scheme *scheme);
bool tests_itself_in_scheme(const sx_source *source);
/* Gives the folder from which a test file runs, which is "" for the root. */
const char *folder_of_test(const project *project, const char *path);

/* Gives the words that run a test file from its folder. The root is as for load_path_of. */
name_list words_for_test(const project *project, const char *root, const char *path);
/* This is the `command_line` of each Scheme's language. */
const char *scheme_command_line(const project *project, const char *path, const char *shown);
/* Makes a cold trial's program from such words. */
program test_program(const cold_trial *trial, const char *path, name_list words);

/* fork_runners.c */

extern const runner *const scheme_runners[];

/* suggest.c */

bool suggest_srfi_64(const run_setting *setting, search_limits limits, proposal *found,
                     sx_error *error);

#endif
