/* Sums up a student's results in terms that show no code: for each function, its share of detected
 * mutants and the kinds of test that it lacks. */
#ifndef GRADING_LESSONS_H
#define GRADING_LESSONS_H

#include "results/results.h"

typedef struct {
    const char *title;    /* These few words name what is not tested. */
    const char *advice;   /* This sentence tells a student what to add. */
    const char *mutators; /* These are patterns. */
} test_kind;

enum { TEST_KIND_COUNT = 10 };
extern const test_kind test_kinds[TEST_KIND_COUNT];

typedef struct {
    const char *name;
    status_counts counts;
    uint64_t missed[TEST_KIND_COUNT]; /* Each undetected mutant counts for one kind. */
} function_share;

typedef ARRAY(function_share) share_list;

/* Gives the top-level forms that have a score, in the order of the source. */
share_list shares_of(const results *results);

#endif
