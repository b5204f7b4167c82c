#include "runner/admission.h"

static bool has_room(const admission *a, size_t megabytes, bool is_alone) {
    return a->running == 0 ||
           (!is_alone && !a->has_one_alone && a->megabytes_taken + megabytes <= a->megabytes);
}

void admit_trial(admission *a, size_t megabytes, bool is_alone) {
    pthread_mutex_lock(&a->lock);
    for (uint64_t turn = a->asked++; turn != a->admitted || !has_room(a, megabytes, is_alone);)
        pthread_cond_wait(&a->has_changed, &a->lock);
    a->admitted++;
    a->running++;
    a->megabytes_taken += megabytes;
    a->has_one_alone = is_alone;
    pthread_cond_broadcast(&a->has_changed);
    pthread_mutex_unlock(&a->lock);
}

void release_trial(admission *a, size_t megabytes) {
    pthread_mutex_lock(&a->lock);
    a->running--;
    a->megabytes_taken -= megabytes;
    pthread_cond_broadcast(&a->has_changed);
    pthread_mutex_unlock(&a->lock);
}
