#include "base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define GC_THREADS
#include <gc.h>

static void (*on_exhaustion)(void) = abort;

void memory_on_exhaustion(void (*handler)(void)) { on_exhaustion = handler; }

static void *checked(void *block) {
    if (!block) {
        on_exhaustion();
        abort();
    }
    return block;
}

#ifdef SX_SANITIZE

/* Sanitizers cannot see overflows inside collected blocks, so here each object is its own. */
static _Thread_local struct temporary {
    void *block;
    struct temporary *earlier;
} * temporaries;
static _Thread_local bool is_temporary;

static void *noted(void *block) {
    if (is_temporary) {
        struct temporary *note = checked(malloc(sizeof *note));
        *note = (struct temporary){block, temporaries};
        temporaries = note;
    }
    return checked(block);
}

void with_temporary_memory(void (*run)(sx_text), sx_text argument) {
    is_temporary = true;
    run(argument);
    is_temporary = false;
    for (struct temporary *note; (note = temporaries); free(note)) {
        temporaries = note->earlier;
        free(note->block);
    }
}

void *sx_alloc(size_t size) { return noted(calloc(1, size)); }
void *alloc_bytes(size_t size) { return noted(malloc(size)); }

void *arena_refill(arena *arena, size_t size) {
    (void)arena;
    return sx_alloc(size);
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
#undef pthread_create
    return pthread_create(thread, NULL, run, argument) == 0;
}

static void thread_join(pthread_t thread) {
#undef pthread_join
    pthread_join(thread, NULL);
}

void *run_on_foreign_thread(void *(*run)(void *), void *argument) { return run(argument); }

void memory_collect_after(size_t bytes) { (void)bytes; }
void memory_pause_collection(bool is_paused) { (void)is_paused; }

#else

/* Runs before the constructors that register mutators. */
__attribute__((constructor(101))) static void start_collector(void) {
    GC_set_markers_count(1); /* little is ever live, so marker threads only cost */
    GC_set_handle_fork(1);
    /* By default it takes SIGXCPU, and the process would outlive a limit on processor time. */
    GC_set_thr_restart_signal(SIGRTMIN + 5);
    GC_INIT();
    GC_allow_register_threads();
    GC_set_warn_proc(GC_ignore_warn_proc);
}

void *sx_alloc(size_t size) { return checked(GC_MALLOC(size)); }
void *alloc_bytes(size_t size) { return checked(GC_MALLOC_ATOMIC(size)); }

void *arena_refill(arena *arena, size_t size) {
    /* The collector adds a byte to each block, which must not spill into another page. */
    enum { FIRST_BLOCK = 1 << 10, LARGEST_BLOCK = 1 << 15, SLACK = 16 };
    if (arena->block_size < LARGEST_BLOCK)
        arena->block_size = arena->block_size ? 2 * arena->block_size : FIRST_BLOCK;
    if (size > arena->block_size / 4)
        return sx_alloc(size);
    char *block = sx_alloc(arena->block_size - SLACK);
    arena->next = block + size;
    arena->room = arena->block_size - SLACK - size;
    return block;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    return GC_pthread_create(thread, NULL, run, argument) == 0;
}

static void thread_join(pthread_t thread) { GC_pthread_join(thread, NULL); }

/* The call through a volatile pointer keeps the frame of `run` below the base. */
void *run_on_foreign_thread(void *(*run)(void *), void *argument) {
    void *(*volatile call)(void *) = run;
    GC_register_my_thread(&(struct GC_stack_base){.mem_base = __builtin_frame_address(0)});
    void *result = call(argument);
    GC_unregister_my_thread();
    return result;
}

void memory_collect_after(size_t bytes) { GC_set_min_bytes_allocd(bytes); }
void memory_pause_collection(bool is_paused) { (is_paused ? GC_disable : GC_enable)(); }

#endif

void run_on_threads(size_t count, void *(*run)(void *), void *argument) {
    ARRAY(pthread_t) others = {0};
    for (pthread_t thread; others.count + 1 < count && thread_start(&thread, run, argument);)
        PUSH(others, thread);
    run(argument);
    for (size_t i = 0; i < others.count; i++)
        thread_join(others.items[i]);
}

void *grow_array(const void *items, size_t *capacity, size_t item_size) {
    size_t used = *capacity;
    *capacity = used ? 2 * used : 8;
    void *larger = sx_alloc(*capacity * item_size);
    return used ? memcpy(larger, items, used * item_size) : larger;
}
