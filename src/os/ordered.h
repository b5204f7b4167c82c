/* Runs tasks on several threads, with their output in the order of the tasks. Memory stays bounded:
 * a task that is ahead of its turn waits once too much output is held back. */
#ifndef OS_ORDERED_H
#define OS_ORDERED_H

#include "base/text.h"

typedef struct {
    size_t number;
    buffer out;   /* results */
    buffer notes; /* messages, delivered when the task is done */
    struct ordered_run *run;
    char padding[64]; /* This keeps two workers' tasks out of one cache line. */
} task;

typedef struct {
    void (*work)(task *task, void *context);
    /* This is called in order, and by one thread at a time. */
    void (*deliver)(sx_text out, sx_text notes, void *context);
    void *context;
} ordered_job;

void run_in_order(ordered_job job, size_t task_count, size_t workers);

enum { TASK_CHUNK = 1 << 17 };

void task_hand_over(task *task);

/* A task calls this between results, so that a long output streams. */
static inline void task_yield(task *task) {
    if (task->out.length >= TASK_CHUNK)
        task_hand_over(task);
}

#endif
