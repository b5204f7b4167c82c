/* Measures how long things take. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

/* From an arbitrary start. It never goes back. */
static inline double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
