#include "os/ordered.h"

#include "os/pool.h"

enum { HELD_LIMIT = 24 << 20 };

typedef struct {
    ARRAY(sx_text) chunks;
    sx_text notes;
    bool is_done;
} held_output;

typedef struct ordered_run {
    ordered_job job;
    pthread_mutex_t lock;
    pthread_cond_t progress;
    size_t task_count;
    task *tasks; /* Each worker reuses one, with its buffer. */
    size_t turn; /* only the thread that has this task, or that ends its turn, delivers */
    held_output *held;
    size_t held_bytes;
} ordered_run;

/* The lock is held on entry and on return, but not while delivering. */
static void deliver_held(ordered_run *run) {
    held_output held = run->held[run->turn];
    run->held[run->turn] = (held_output){0};
    size_t bytes = 0;
    pthread_mutex_unlock(&run->lock);
    for (size_t i = 0; i < held.chunks.count; i++) {
        run->job.deliver(held.chunks.items[i], text_of(""), run->job.context);
        bytes += held.chunks.items[i].length;
    }
    if (held.notes.length > 0)
        run->job.deliver(text_of(""), held.notes, run->job.context);
    pthread_mutex_lock(&run->lock);
    run->held_bytes -= bytes;
    pthread_cond_broadcast(&run->progress);
}

/* Delivers the task's output if it is its turn, and else holds it back. Needs the lock. */
static void pass_on(task *task) {
    ordered_run *run = task->run;
    while (run->turn != task->number && run->held_bytes > HELD_LIMIT)
        pthread_cond_wait(&run->progress, &run->lock);
    bool has_turn = run->turn == task->number;
    sx_text chunk = buffer_text(&task->out);
    if (chunk.length > 0) {
        chunk.bytes = has_turn ? chunk.bytes : string_of(chunk);
        PUSH(run->held[task->number].chunks, chunk);
        run->held_bytes += chunk.length;
    }
    if (has_turn)
        deliver_held(run);
    task->out.length = 0;
}

void task_hand_over(task *task) {
    pthread_mutex_lock(&task->run->lock);
    pass_on(task);
    pthread_mutex_unlock(&task->run->lock);
}

static void finish(task *task) {
    ordered_run *run = task->run;
    run->held[task->number].notes = (sx_text){task->notes.bytes, task->notes.length};
    task->notes = (buffer){0};
    pass_on(task);
    if (run->turn != task->number) {
        run->held[task->number].is_done = true;
        return;
    }
    while (++run->turn < run->task_count && run->held[run->turn].is_done)
        deliver_held(run);
    pthread_cond_broadcast(&run->progress);
}

static bool work(void *context, size_t worker, size_t number) {
    ordered_run *run = context;
    task *task = &run->tasks[worker];
    task->run = run;
    task->number = number;
    run->job.work(task, run->job.context);
    pthread_mutex_lock(&run->lock);
    finish(task);
    pthread_mutex_unlock(&run->lock);
    return true;
}

void run_in_order(ordered_job job, size_t task_count, size_t workers) {
    ordered_run run = {
        job,        PTHREAD_MUTEX_INITIALIZER,         PTHREAD_COND_INITIALIZER,
        task_count, .tasks = NEW_ARRAY(task, workers), .held = NEW_ARRAY(held_output, task_count)};
    run_tasks(work, &run, task_count, workers);
}
