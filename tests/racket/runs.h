/* For the tests of Racket's runners. */
#ifndef TESTS_RACKET_RUNS_H
#define TESTS_RACKET_RUNS_H

#include "support/runs.h"

#define BASE "#lang racket/base\n"

/* A run with one mutant for each `if`, whose test becomes #t. */
#define FORCE "sxmut run --no-suggest -j 1 -m force-conditionals "

/* A line for each mutant, with the tests in a column such as killed_by. */
static inline const char *tests_in(const char *column) {
    return output_of("sqlite3 sxmut.out/results.db 'SELECT (SELECT group_concat(name)"
                     "  FROM json_each(%s) CROSS JOIN tests ON test = value)"
                     " FROM mutants JOIN verdicts USING (id) ORDER BY file, number'",
                     column);
}

/* What the tests printed, for a mutant that is named as "FILE INDEX". */
static inline const char *log_of(const char *mutant) {
    return output_of("sxmut report %s", mutant);
}

#define assert_lacks(string, part)                                                                 \
    do {                                                                                           \
        const char *whole_ = (string);                                                             \
        ck_assert_msg(!strstr(whole_, part), "\"%s\" in \"%.2000s\"", part, whole_);               \
    } while (0)

#endif
