/* Turns the options of `sxmut run` into a request. Bad usage ends the program. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/filters.h"
#include "run/run.h"

extern const option run_options[];

/* A NULL ends this list. */
extern const language *const languages[];

/* These options choose some mutants in a way that an edit does not preserve. */
#define NARROWING_NAMES "index in-diff since shard manifest " SAMPLE_NAMES

/* Adds the paths that match a pattern, or else the pattern itself. */
void add_matches(name_list *paths, const char *pattern);

/* The call's options that fix the numbering, quoted for a shell. */
const char *numbering_text(const invocation *call);

/* Gives all that decides a run's mutants, verdicts and exit status, quoted for a shell. */
const char *arguments_text(const invocation *call);

/* The operands before any `--`, or else ".". */
name_list paths_from(const invocation *call);

/* The values of --test, with their wildcards expanded. A relative one is read in `folder`, and
 * comes back as a path from the current folder. */
name_list tests_from(const invocation *call, const char *folder);

/* The current folder if it holds all the paths; else the one path's own folder. */
const char *root_for(const invocation *call, name_list paths);

/* Asks for the mutants under the paths, less the `test_code`. The request names no tests yet. */
run_request request_for(const invocation *call, const char *root, name_list paths,
                        name_list test_code);

/* This is in isolation.c. It also sets the options' workers and memory, from their caps, and ends
 * the program where nothing can confine the tests. */
isolation isolation_from(const invocation *call, const char *root, source_files mutated,
                         trial_options *options);

/* Adds tests, given as paths from the current folder. */
void add_tests(const invocation *call, run_request *request, name_list tests);

#endif
