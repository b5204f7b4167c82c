#include "run/crew.h"

#include <stdatomic.h>

#include "base/memory.h"

typedef struct {
    chore *work;
    void *context;
    size_t item_count;
    atomic_size_t next_item, next_worker;
} crew;

static void *take_items(void *argument) {
    crew *shared = argument;
    size_t worker = shared->next_worker++;
    for (size_t item; (item = shared->next_item++) < shared->item_count;)
        if (!shared->work(shared->context, worker, item))
            shared->next_item = shared->item_count;
    return NULL;
}

void share_out(chore *work, void *context, size_t item_count, size_t workers) {
    crew shared = {work, context, item_count, 0, 0};
    run_on_threads(workers < item_count ? workers : item_count, take_items, &shared);
}
