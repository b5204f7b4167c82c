/* Collected memory. This module owns the dependency on Boehm GC. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <pthread.h>

#include "sxmut.h"

#define NEW(type) ((type *)sx_alloc(sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)sx_alloc(sizeof(type) * (count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Memory that the collector does not search for pointers. It is not zeroed. */
void *alloc_bytes(size_t size) __attribute__((returns_nonnull));

/* A growing array: `ARRAY(int) numbers = {0}; PUSH(numbers, 7);`. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define PUSH(array, ...)                                                                           \
    do {                                                                                           \
        if ((array).count == (array).capacity)                                                     \
            (array).items = grow_array((array).items, &(array).capacity, sizeof *(array).items);   \
        (array).items[(array).count] = (__VA_ARGS__);                                              \
        (array).count++;                                                                           \
    } while (0)

/* Sorts a growing array, which may be empty. The caller includes stdlib.h. */
#define SORT(array, compare)                                                                       \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare)       \
                       : (void)0)

void *grow_array(const void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* Small zeroed objects cut from large collected blocks, for a pointer bump each. A block lives as
 * long as any of its objects. */
typedef struct {
    char *next;
    size_t room, block_size;
} arena;

void *arena_refill(arena *arena, size_t size) __attribute__((returns_nonnull));

/* `size` is a positive multiple of 8. */
static inline void *arena_alloc(arena *arena, size_t size) {
    if (size > arena->room)
        return arena_refill(arena, size);
    void *object = arena->next;
    arena->next += size;
    arena->room -= size;
    return object;
}

/* Threads that use collected memory start through these. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
/* Runs it on this thread and on others, up to `count` in all, and waits for them. */
void run_on_threads(size_t count, void *(*run)(void *), void *argument);

/* For a thread of another runtime, which may end at any time. The collector knows the thread only
 * while it is in here, even if it is the one that loaded the library. */
void *run_on_foreign_thread(void *(*run)(void *), void *argument);

/* Trades memory for time: no collection until this many bytes have been allocated. */
void memory_collect_after(size_t bytes);

/* No collection runs from a call with true until the matching one with false. */
void memory_pause_collection(bool is_paused);

/* Only in a build with SX_SANITIZE, which collects nothing: frees all that `run` allocated. */
void with_temporary_memory(void (*run)(sx_text), sx_text argument);

/* What to do, instead of aborting, when memory runs out. It must not return. */
void memory_on_exhaustion(void (*handler)(void));

#endif
