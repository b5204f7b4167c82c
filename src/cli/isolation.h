/* Chooses how to confine the tests, from the options of `sxmut run` and this machine. */
#ifndef CLI_ISOLATION_H
#define CLI_ISOLATION_H

#include "cli/command.h"
#include "runner/runner.h"

/* Also sets the options' workers and memory, from their caps. It ends the program on bad usage, and
 * where nothing can confine the tests. */
isolation isolation_from(const invocation *call, const char *root, source_files mutated,
                         trial_options *options);

#endif
