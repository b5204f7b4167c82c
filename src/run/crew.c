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
    ARRAY(pthread_t) helpers = {0};
    for (pthread_t thread; helpers.count + 1 < workers && helpers.count + 1 < item_count &&
                           thread_start(&thread, take_items, &shared);)
        PUSH(helpers, thread);
    take_items(&shared);
    for (size_t i = 0; i < helpers.count; i++)
        thread_join(helpers.items[i]);
}
