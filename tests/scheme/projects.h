/* What the tests of Guile and Chez Scheme projects share. */
#ifndef SCHEME_PROJECTS_H
#define SCHEME_PROJECTS_H

#include "support/runs.h"

#define LESS "(define (less? a b) (< a b))\n"
#define SUITE(checks) "(test-begin \"s\")\n" checks "(test-end \"s\")\n"
#define GUILE_TEST(checks) "(use-modules (srfi srfi-64) (lib))\n" SUITE(checks)

static inline const char *query(const char *sql) {
    return output_of("sqlite3 sxmut.out/results.db \"%s\" | xargs echo -n", sql);
}

#endif
