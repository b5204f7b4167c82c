/* Shows on standard error how far a long job is. Any thread may call these. */
#ifndef CORPUS_PROGRESS_H
#define CORPUS_PROGRESS_H

#include <pthread.h>

#include "base/text.h"

typedef struct {
    const char *activity; /* NULL to show nothing */
    size_t total, done;
    double next_showing;
    bool is_showing;
    pthread_mutex_t lock;
} progress;

/* A quick job ends before anything is shown. */
progress start_progress(const char *activity, size_t file_count);
void add_progress(progress *progress, size_t files_done);
/* Takes the line away, writes the notes, and leaves it to come back later. */
void interrupt_progress(progress *progress, sx_text notes);

#endif
