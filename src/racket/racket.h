/* Racket as a language of sxmut's tester, and the parts of it that its files share. */
#ifndef RACKET_RACKET_H
#define RACKET_RACKET_H

#include "runner/grader.h"
#include "runner/language.h"

extern const language racket_language;

/* discovery.c */

/* Marks the files that `raco test` would run, with their settings, and finds the project's
 * collections. Racket is asked only about a package, and if that fails the tests will say why. */
void find_test_files(project *project);
/* Whether it has a `test` submodule or `check-expect`. */
bool tests_itself(const sx_source *source);

/* dependencies.c */

/* Adds to what each file may load, once the collections are known. */
void find_dependencies(project *project);
/* The project's file that a module path such as `graph/utils` leads to, or NULL. */
project_file *file_of_module(const project *project, const sx_node *symbol);

/* script.c */

/* Gives a Racket literal for the bytes. */
const char *byte_string(const char *bytes);
const char *byte_strings(name_list names);

static inline const char *boolean_literal(bool value) { return value ? "#t" : "#f"; }

/* Gives the command, up to a NULL, that runs the script with these arguments. Racket would decode
 * them by the locale, which loses paths, so the script gets one character for each byte, as in
 * Latin-1. */
const char *const *script_command(const char *script, name_list arguments);

/* worker_program.c */

bool instrument(project *project, sx_error *error);
/* This changes with any of sxmut's Racket modules. */
uint64_t worker_version(void);
/* Gives the program that runs one of the modules in worker/. It talks. */
program worker_module_in(const workspace *workspace, const char *file, name_list arguments);

/* packages.c */

const char *advice_to_install(const project *project, name_list libraries);

/* outline.c */

void outline_project(project *project);
mutant_context context_of(const project_file *file, sx_mutation mutation);

/* suggest.c */

bool suggest_checks(const run_setting *setting, search_limits limits, proposal *found,
                    sx_error *error);

/* Gives the setting with only the test files that may hold checks, and with no matrix. */
run_setting with_checks_only(const run_setting *all);

/* preview.c */

extern const previewer racket_previewer;

/* grader.c */

extern const grader racket_grader;

/* cold_runner.c and fork_runners.c. docs/runners.md says how they work. */

extern const runner fork_runner, schemata_runner;
program test_driver(const cold_trial *trial, const char *path);
const char *compile_error(cold_trial *trial);

#endif
