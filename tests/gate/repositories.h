/* A small Guile project in a git repository, for the tests of the gate. */
#ifndef GATE_REPOSITORIES_H
#define GATE_REPOSITORIES_H

#include "support/runs.h"

#define GIT "git -c user.name=test -c user.email=test@example.org "
#define COMMIT "git add -A && " GIT "commit -qm change; "
/* Shell code that gives each mutant of the report as "LINE STATUS", with a ! if it is accepted. */
#define LINES                                                                                      \
    "sxmut report --format jsonl | sed -E "                                                        \
    "'s/.*\"line\":([0-9]+),.*\"status\":\"([a-z-]+)\"(.*(\"accepted\"))?.*/\\1 \\2\\4/; "         \
    "s/\"accepted\"/!/' | paste -sd,"

/* Each function has two mutants. `small?` has a survivor, and `large?` none. */
static inline void write_repository(void) {
    write_scratch("sxmut.rktd", "(mutators comparison-op-swap) (no-suggest)");
    write_scratch("size.scm", "(define-module (size) #:export (small? large?))\n"
                              "(define (small? n) (< n 10))\n"
                              "(define (large? n) (> n 99))\n");
    write_scratch("size-test.scm", "(use-modules (size) (srfi srfi-64))\n"
                                   "(test-begin \"size\")\n"
                                   "(test-assert \"small\" (small? 1))\n"
                                   "(test-assert \"large\" (and (large? 100) (not (large? 99))))\n"
                                   "(test-end \"size\")\n");
    output_of("git init -qb main . && " COMMIT);
}

#endif
