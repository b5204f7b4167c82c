/* Lets a program that was paused go on as if no time had passed, so that its timers and its tests
 * of elapsed time do not notice the pause. A fork of it also keeps the processor time so far. */
#include <dlfcn.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS = 1000000000 };

static int64_t paused_at, hidden, used_at_pause, used_before;

static int real_time(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    return real(clock, time);
}

static int64_t nanoseconds_on(clockid_t clock) {
    struct timespec now;
    real_time(clock, &now);
    return now.tv_sec * NANOSECONDS + now.tv_nsec;
}

void sxmut_pause_clocks(void);
void sxmut_resume_clocks(void);

void sxmut_pause_clocks(void) {
    paused_at = nanoseconds_on(CLOCK_MONOTONIC);
    used_at_pause = nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void sxmut_resume_clocks(void) {
    hidden += nanoseconds_on(CLOCK_MONOTONIC) - paused_at;
    used_before += used_at_pause;
}

static int64_t offset_of(clockid_t clock) {
    if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)
        return used_before;
    return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC ? -hidden : 0;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    int status = real_time(clock, time);
    if (status == 0 && offset_of(clock) != 0) {
        int64_t shown = time->tv_sec * NANOSECONDS + time->tv_nsec + offset_of(clock);
        *time = (struct timespec){shown / NANOSECONDS, shown % NANOSECONDS};
    }
    return status;
}

int getrusage(__rusage_who_t who, struct rusage *usage) {
    int status = (int)syscall(SYS_getrusage, who, usage);
    struct timeval before = {used_before / NANOSECONDS, used_before % NANOSECONDS / 1000};
    if (status == 0 && who != RUSAGE_CHILDREN)
        timeradd(&usage->ru_utime, &before, &usage->ru_utime);
    return status;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    struct timespec now;
    int status = clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return status;
}
