/* Writes the results of --each and --each-test, with a row for each project or test. */
#ifndef REPORT_ENTRIES_H
#define REPORT_ENTRIES_H

#include "report/results.h"

typedef struct {
    const char *name;    /* its path, as the user gave it */
    const char *folder;  /* its own output folder, from the run's */
    const char *problem; /* one line on why it has no results; or NULL */
    results results;
} run_entry;

typedef ARRAY(run_entry) entry_list;

void put_entries_text(buffer *out, entry_list entries, bool in_colour);
void put_entries_csv(buffer *out, entry_list entries);
/* Writes a line for every mutant of every entry. */
void put_entries_jsonl(buffer *out, entry_list entries);

#endif
