/* Writes scores and counts as a table for people. */
#ifndef REPORT_SCORE_TABLE_H
#define REPORT_SCORE_TABLE_H

#include "results/results.h"

typedef struct {
    const char *name;
    status_counts counts;
    const char *problem; /* stands in place of the figures; or NULL */
} score_row;

typedef ARRAY(score_row) score_rows;

/* A column that would hold only zeros is left out. */
void put_score_table(buffer *out, const char *heading, score_rows rows, bool in_colour);

/* Gives the score, as in "87.5", never rounded to "100.0" or "0.0". There must be a score. */
const char *score_digits(const status_counts *counts);

#endif
