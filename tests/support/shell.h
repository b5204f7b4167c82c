/* Running commands, and files to run them on. Tests start in the project's root. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "support/harness.h"

typedef struct {
    int status;
    const char *out, *err;
} outcome;

/* Runs a bash command in this test's own scratch folder. There `sxmut` is the build under test,
 * and $ROOT is the project's root. */
outcome shell(const char *template, ...) PRINTF_LIKE(1);

/* The same for a command that must succeed: gives its standard output. */
const char *output_of(const char *template, ...) PRINTF_LIKE(1);

/* Writes a file in the scratch folder, making folders as needed, and gives its full path. */
const char *write_scratch(const char *name, const char *contents);
const char *write_scratch_bytes(const char *name, sx_text contents);

sx_text read_whole(const char *path);

#endif
