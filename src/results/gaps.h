/* Turns a run's undetected mutants into gaps, one for each test to write. */
#ifndef RESULTS_GAPS_H
#define RESULTS_GAPS_H

#include "results/missed.h"

/* This is why a mutant went undetected. A gap has the last cause that any of its mutants has. */
typedef enum {
    CAUSE_UNKNOWN,     /* Its value was not compared with the original's. */
    CAUSE_SAME_VALUE,  /* A new input is needed. */
    CAUSE_NOT_REACHED, /* No test runs its code. */
    CAUSE_NOT_CHECKED, /* Its value differs, so a stronger check is needed. */
} gap_cause;

/* The mutant must be undetected. */
gap_cause cause_of(const result *mutant);
/* Gives the name that users see, such as "same-value". */
const char *cause_name(gap_cause cause);

typedef struct {
    missed_list mutants;     /* They are in reading order. */
    const suggestion *check; /* It kills them all. It may be NULL. */
    gap_cause cause;
    const missed_mutant *lead; /* This is the first that has the cause. */
    bool is_accepted;          /* Either all of its mutants are accepted, or none is. */
    bool is_mixed;             /* Some have another cause. */
    bool is_whole_file;        /* They are in several forms of a file that no test reaches. */
    test_numbers tests;        /* These saw another value, or if none did, reach the mutants. */
    name_list unnoticed;       /* The whole body of each of these functions can go unnoticed. */
    uint64_t weight;
} gap;

typedef struct {
    ARRAY(gap) gaps;  /* The most valuable comes first, but the accepted ones come last. */
    size_t new_count; /* So many are not accepted. */
    /* For each mutant, file after file, this has the rank of its gap from 1, or else 0. */
    size_t *rank_of;
} gap_analysis;

gap_analysis find_gaps(const results *results);

#endif
