/* What the unmutated runs have shown of one test file: what it opens and reaches. */
#ifndef SCHEME_PROFILE_H
#define SCHEME_PROFILE_H

#include "scheme/server.h"
#include "scheme/switches.h"

typedef struct {
    bool is_reached;
    bool is_used;      /* It is a macro, and some form is expanded with it. */
    size_t rank;       /* So many other sites are reached before it. */
    double seconds;    /* It is first reached after so much of the processor's time. */
    name_list tests;   /* These reach it. */
    size_t tests_from; /* What runs between tests counts for all from this one on; or SIZE_MAX. */
} site_use;

typedef struct {
    const char *path;
    test_times times;
    usual_output output;
    bool is_known, is_unsteady;
    bool starts_programs; /* What those reach is not seen, and they cannot load a switch. */
    const bool
        *opens; /* There is one for each file of the project. With NULL, any may be opened. */
    site_use *sites;
    ARRAY(size_t) order; /* These are the reached sites, by rank. */
    name_list tests;
    size_t *samples; /* For each site, this bounds how often it is reached, as the worker counts. */
    double seconds;
} test_profile;

/* What is known of the alternatives. Only the first unmutated trial changes it. */
typedef struct {
    bool *is_expanded; /* There is one for each site. */
    bool *is_unfit;    /* There is one for each mutant. */
} expansions;

/* Runs a test file unmutated, and gives a profile of that run. With no sites it has no switches.
 * The alternatives that no test file has expanded yet are tried, unless `tried` is NULL. */
bool record_profile(scheme_server *server, cold_trial *trial, const switch_plan *plan,
                    expansions *tried, listener *listener, test_profile *recorded);

/* A file that reaches other sites than before is unsteady. Later times are closer to a trial's. */
void merge_profile(test_profile *known, const test_profile *recorded, size_t site_count);

/* Adds those of the file's tests that reach the site. */
void add_tests_reaching(const test_profile *profile, size_t site, test_list *tests);

/* Gives the `sites` step for a fork that will turn on switches in this file; or NULL. */
const char *sites_step(const cold_trial *trial, const switch_plan *plan,
                       const test_profile *profile, const bool *is_chosen);

/* Gives the project's files that the inputs from `first` on have opened or looked at, besides those
 * in `known`, or NULL if that was not seen. Those inputs then count only through the verdict's
 * traces. */
const bool *take_opened(const project *project, name_list inputs, size_t first, const bool *known);

/* Adds a trace in which all of these files have run. */
void add_trace(verdict *verdict, const project *project, const char *path, const bool *opened);

#endif
