/* Results with real mutants and invented verdicts. */
#ifndef SUPPORT_MADE_UP_H
#define SUPPORT_MADE_UP_H

#include "results/results.h"
#include "support/shell.h"

/* Adds a file, with all its mutants pending. */
void add_file(results *results, const char *path, const char *text, const char *mutators);

/* Adds tests, and gives every mutant a status and a row of the matrix. */
void invent_verdicts(results *results, size_t test_count, uint64_t seed);

/* Adds a check that kills the mutant, for the test file "<i>t.rkt". */
void suggest(results *results, const char *text, const result *mutant);

/* Files whose text and names would break a careless report, with invented verdicts. */
results awkward_results(void);

const char *report_text(void (*put)(buffer *, const results *), const results *results);

/* Writes expected.json, which the scripts in report/browser/ hold a report against. */
void write_expectations(const results *results);

#endif
