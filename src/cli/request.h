/* From the options of `sxmut run` to what a campaign is asked for. These end the program on bad
 * usage. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/command.h"
#include "run/campaign.h"

extern const option run_options[];

/* The call's options that fix the numbering, quoted for a shell. */
const char *numbering_text(const invocation *call);

/* The operands before any `--`, or else ".". */
strings paths_from(const invocation *call);

/* The values of --test, with their wildcards expanded. A relative one is read in `folder`, and
 * comes back as a path from the current folder. */
strings tests_from(const invocation *call, const char *folder);

/* The current folder if it holds all the paths; else the one path's own folder. */
const char *root_for(const invocation *call, strings paths);

/* For the mutants under the paths, less the `test_code`. It names no tests yet. */
run_request request_for(const invocation *call, const char *root, strings paths, strings test_code);

/* Adds tests, given as paths from the current folder. */
void add_tests(const invocation *call, run_request *request, strings tests);

#endif
