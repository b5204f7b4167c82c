/* Defines the mutants and verdicts that a run stores, and from which every report is made. */
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "report/record.h"

typedef enum {
    MUTANT_PENDING,
    MUTANT_KILLED,
    MUTANT_TIMEOUT,
    MUTANT_OUT_OF_MEMORY,
    MUTANT_SURVIVED,
    MUTANT_NO_COVERAGE,
    MUTANT_COMPILE_ERROR,
    MUTANT_PRUNED,
} mutant_status;

enum { MUTANT_STATUS_COUNT = MUTANT_PRUNED + 1 };

/* Gives the name that users see, such as "no-coverage". */
const char *status_name(mutant_status status);
/* An unknown name gives MUTANT_PENDING. */
mutant_status status_named(const char *name);

static inline bool is_detected(mutant_status status) {
    return status >= MUTANT_KILLED && status <= MUTANT_OUT_OF_MEMORY;
}

static inline bool is_undetected(mutant_status status) {
    return status == MUTANT_SURVIVED || status == MUTANT_NO_COVERAGE;
}

typedef ARRAY(size_t) test_numbers; /* places in `results.tests` */

typedef struct {
    record record; /* with texts of its own */
    mutant_status status;
    const char *reason;     /* why it was pruned, or the first line of its error; may be NULL */
    const char *why;        /* for a pruned one, the reason in words; may be NULL */
    test_numbers killed_by; /* the first where known; with a matrix, all */
    test_numbers reached_by;
    double seconds;
} result;

/* Joins the mutant's `reason` and `why`. Gives NULL if it has no reason. */
const char *full_reason(const result *mutant);

typedef struct {
    const char *path;
    sx_text text; /* as it was when the mutants were made */
    sx_dialect dialect;
    ARRAY(result) mutants; /* sorted by index */
} file_results;

typedef struct {
    const char *file, *name; /* either may be "" */
} test_identity;

typedef struct {
    ARRAY(file_results) files;
    ARRAY(test_identity) tests;
    bool has_matrix;
    const char *numbering; /* the options that fixed the indexes, quoted for a shell; may be "" */
    const char *rerun;     /* the other options of the run, quoted for a shell; NULL if none ran */
    sx_text unread;        /* a line of error for each source that could not be read */
    uint64_t population;   /* how many mutants a sample was drawn from; 0 if there was no sample */
} results;

/* How many mutants have each status. */
typedef struct {
    uint64_t of[MUTANT_STATUS_COUNT];
} census;

void count_file(census *counts, const file_results *file);
census census_of(const results *results);

uint64_t detected_in(const census *counts);
/* Counts the detected and the undetected mutants. Without any there is no score. */
uint64_t scored_in(const census *counts);
double percent_detected(const census *counts);

typedef struct {
    double low, high;
} percent_range;

/* Finds the 95% confidence interval of a sample's score. Returns false without score or sample. */
bool score_interval(const census *counts, uint64_t population, percent_range *interval);

#endif
