/* Workers that wait between runs, with the tests loaded, to tell at once what a saved check kills.
 * Nothing that they find is stored: the run that follows has the last word. */
#ifndef RUN_WARM_H
#define RUN_WARM_H

#include "run/run.h"

typedef struct warm_workers warm_workers;

/* They load the last run's build in the background. Returns NULL if the project can have none. */
warm_workers *warm_up(const run_request *request);

/* The request has no mutants yet: it gets those with these ids, in this order. */
verdict preview_save(warm_workers *workers, preview_request request, hash_list ids);

/* NULL is no workers. */
void close_warm(warm_workers *workers);

#endif
