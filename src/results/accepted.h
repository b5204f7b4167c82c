/* The undetected mutants that a project has accepted, and the file that lists them. */
#ifndef RESULTS_ACCEPTED_H
#define RESULTS_ACCEPTED_H

#include "results/missed.h"
#include "results/site.h"

#define ACCEPTED_NAME "sxmut-accepted.rktd"

typedef struct {
    const char *file; /* This is named from the current folder. */
    const char *mutator;
    site site;
    const char *why;            /* This may be "". */
    const char *above, *beside; /* These are the user's comments, or "". */
} accepted_entry;

typedef ARRAY(accepted_entry) accepted_entries;

typedef struct {
    accepted_entries entries;
    accepted_entries outdated; /* These are not written. */
    bool exists;
    const char *header, *footer; /* These are the comments before and after all the rest. */
} accepted_list;

/* accepted_file.c */

/* A missing file gives an empty list. */
bool read_accepted(const char *path, accepted_list *list, sx_error *error);

/* Sorts the entries, and replaces the file in one step. */
bool write_accepted(const char *path, accepted_list list, sx_error *error);

/* Gives the entry as it is written, without its reason and comments. */
const char *entry_key(const accepted_entry *entry);

/* accepted.c */

/* Marks the mutants that the list accepts, and sets its outdated entries apart, in the results too.
 * The others then describe the code as it is. Sources outside the run are read. */
accepted_list apply_accepted(accepted_list list, results *results);

/* Gives each of these undetected mutants an entry. With NULL, each keeps its reason. */
void add_accepted(accepted_list *list, missed_list mutants, const char *why);

#endif
