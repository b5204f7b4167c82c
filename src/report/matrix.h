/* Writes the kill matrix of results that have one. */
#ifndef REPORT_MATRIX_H
#define REPORT_MATRIX_H

#include "report/results.h"

/* Writes a row for each mutant that counts in the score, and a column for each test. */
void put_matrix_csv(buffer *out, const results *results);

/* Lists the subsuming mutants, a small set of tests, and the tests with no kill of their own. */
void put_matrix_findings(buffer *out, const results *results);

#endif
