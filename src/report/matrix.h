/* The kill matrix, for results that have one. */
#ifndef REPORT_MATRIX_H
#define REPORT_MATRIX_H

#include "report/results.h"

/* A row for each mutant that counts in the score, and a column for each test. */
void put_matrix_csv(buffer *out, const results *results);

/* What follows from it, for people. */
void put_matrix_findings(buffer *out, const results *results);

#endif
