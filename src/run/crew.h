#ifndef RUN_CREW_H
#define RUN_CREW_H

#include <stdbool.h>
#include <stddef.h>

/* Gives false to stop the others from taking more. */
typedef bool chore(void *context, size_t worker, size_t item);

/* Does the items from 0, in order of their start, on up to so many threads. */
void share_out(chore *work, void *context, size_t item_count, size_t workers);

#endif
