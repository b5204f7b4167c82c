/* Runs numbered tasks on a pool of threads. */
#ifndef OS_POOL_H
#define OS_POOL_H

#include "base/memory.h"

/* Workers are numbered from 0. A task returns false to keep the others from starting. */
typedef bool pool_task(void *context, size_t worker, size_t number);

/* Starts the tasks in order, on up to so many workers. Returns false if one of them did. */
bool run_tasks(pool_task *task, void *context, size_t count, size_t workers);

#endif
