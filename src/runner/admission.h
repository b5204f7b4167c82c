/* When a trial may start: the memory caps of those that run must fit the machine together, and some
 * trials must run alone. Trials start in the order in which they ask. */
#ifndef RUNNER_ADMISSION_H
#define RUNNER_ADMISSION_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts as {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, megabytes}. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    size_t megabytes, megabytes_taken, running;
    bool has_one_alone;
    uint64_t asked, admitted;
} admission;

/* Waits for the trial's turn. With no other running, it starts whatever memory it asks for. */
void admit_trial(admission *admission, size_t megabytes, bool is_alone);
void release_trial(admission *admission, size_t megabytes);

#endif
