/* Small projects for `sxmut run`, in the scratch folder. */
#ifndef SUPPORT_RUNS_H
#define SUPPORT_RUNS_H

#include "support/shell.h"

/* Makes `<` into `<=`, then into `>`. */
#define RUN "sxmut run --no-suggest -m comparison-op-swap "
#define GUILE " -- guile --no-auto-compile -L . test.scm"

/* Each writes less.scm or less.rkt, and a test that misses the first mutant and kills the second.
 * `folder` is "" or ends in a slash. */
void write_guile_project(const char *folder);
void write_racket_project(const char *folder);
#define WEAK_VERDICTS "survived killed"

/* The statuses that `sxmut report` gives with these options, in order, without the pruned. */
const char *verdicts(const char *options);

/* Runs a command that must end with this status. Gives what it said on standard error. */
const char *notes_of(int status, const char *template, ...) PRINTF_LIKE(2);

/* Shell code that waits for a condition, and fails if that never comes. */
#define AWAIT(condition)                                                                           \
    "for ((i = 0; ; i++)); do " condition " && break; ((i < 6000)) || exit 99; sleep 0.02; done;"

#endif
