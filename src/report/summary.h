/* Writes results as text for people. */
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "report/results.h"

/* Writes the mutant's place, status and description, then the lines that it changes. */
void put_mutant(buffer *out, const file_results *file, const result *mutant, bool in_colour);

void put_survivors(buffer *out, const results *results, bool in_colour);

/* Writes the lines that no test reaches, the score by file, and how to look into a survivor. */
void put_summary(buffer *out, const results *results, bool in_colour);

#endif
