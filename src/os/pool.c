#include "os/pool.h"

#include <stdatomic.h>

typedef struct {
    pool_task *task;
    void *context;
    size_t count;
    atomic_size_t next_task, next_worker;
    atomic_bool has_failed;
} pool;

static void *take_tasks(void *argument) {
    pool *p = argument;
    size_t worker = p->next_worker++;
    for (size_t number; !p->has_failed && (number = p->next_task++) < p->count;)
        if (!p->task(p->context, worker, number))
            p->has_failed = true;
    return NULL;
}

bool run_tasks(pool_task *task, void *context, size_t count, size_t workers) {
    pool shared = {task, context, .count = count};
    run_on_threads(workers < count ? workers : count, take_tasks, &shared);
    return !shared.has_failed;
}
