/* Results with a line for each mutant. */
#ifndef REPORT_LISTING_H
#define REPORT_LISTING_H

#include "report/results.h"

void put_results_jsonl(buffer *out, const results *results);
/* The same, with the field "entry" unless that is NULL. */
void put_entry_jsonl(buffer *out, const results *results, const char *entry);

void put_results_csv(buffer *out, const results *results);

/* "file: name", or the one that it has; "file:line" for a check that is named by its place. */
const char *test_title(test_identity test);

#endif
