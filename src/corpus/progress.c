#include "corpus/progress.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

#define CLEAR_LINE "\r\033[K"

progress start_progress(const char *activity, size_t file_count) {
    return (progress){
        activity, file_count, 0, seconds_now() + 0.5, false, PTHREAD_MUTEX_INITIALIZER};
}

void add_progress(progress *progress, size_t files_done) {
    enum { WIDTH = 30 };
    if (!progress->activity)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->done += files_done;
    if (seconds_now() >= progress->next_showing) {
        int filled = (int)(WIDTH * progress->done / progress->total);
        write_all(STDERR_FILENO,
                  text_of(format(CLEAR_LINE "%s [%-*.*s] %zu of %zu files", progress->activity,
                                 WIDTH, filled, "##############################", progress->done,
                                 progress->total)));
        progress->is_showing = true;
        progress->next_showing = seconds_now() + 0.1;
    }
    pthread_mutex_unlock(&progress->lock);
}

void interrupt_progress(progress *progress, sx_text notes) {
    pthread_mutex_lock(&progress->lock);
    write_all(STDERR_FILENO, text_of(progress->is_showing ? CLEAR_LINE : ""));
    write_all(STDERR_FILENO, notes);
    progress->is_showing = false;
    pthread_mutex_unlock(&progress->lock);
}
