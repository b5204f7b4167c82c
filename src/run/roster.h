/* The mutants of a run, before any has a verdict. */
#ifndef RUN_ROSTER_H
#define RUN_ROSTER_H

#include "run/campaign.h"

typedef struct {
    subject subject;
    size_t file, place; /* in the results */
} entrant;

typedef struct {
    results results;
    source_list sources;     /* for each file, named from the root */
    ARRAY(entrant) entrants; /* the mutants that are not pruned, in order */
    buffer unread;           /* for the results */
} roster;

/* Reports the files that it cannot read. */
roster draw_up_roster(const run_request *request);

#endif
