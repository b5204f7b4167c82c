/* Writes results with a line for each mutant. */
#ifndef REPORT_LISTING_H
#define REPORT_LISTING_H

#include "report/results.h"

void put_results_jsonl(buffer *out, const results *results);
/* Adds the field "entry" to each line, unless `entry` is NULL. */
void put_entry_jsonl(buffer *out, const results *results, const char *entry);

void put_results_csv(buffer *out, const results *results);

/* Gives "file: name", or whichever the test has; "file:line" for a check named by its place. */
const char *test_title(test_identity test);

#endif
