/* Lets a program that was paused go on as if no time had passed, so that its timers and its tests
 * of elapsed time do not notice the pause. */
#include <dlfcn.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

static int64_t paused_at, hidden;

static int real_time(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    return real(clock, time);
}

static int64_t nanoseconds_now(void) {
    struct timespec now;
    real_time(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NANOSECONDS + now.tv_nsec;
}

void sxmut_pause_clocks(void);
void sxmut_resume_clocks(void);

void sxmut_pause_clocks(void) { paused_at = nanoseconds_now(); }

void sxmut_resume_clocks(void) { hidden += nanoseconds_now() - paused_at; }

int clock_gettime(clockid_t clock, struct timespec *time) {
    int status = real_time(clock, time);
    if (status == 0 && hidden > 0 && (clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC)) {
        int64_t shown = time->tv_sec * NANOSECONDS + time->tv_nsec - hidden;
        *time = (struct timespec){shown / NANOSECONDS, shown % NANOSECONDS};
    }
    return status;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    (void)zone;
    struct timespec now;
    int status = clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return status;
}
