/* The host's steady clock, in seconds from an arbitrary start. */
#pragma once

#include <errno.h>
#include <time.h>

static inline double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double seconds_now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

/* The CPU time that the calling thread has had. */
static inline double seconds_worked(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static inline struct timespec seconds_to_timespec(double seconds) {
    long long nanoseconds = (long long)(seconds * 1e9);
    return (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
}

static inline void seconds_sleep_until(double moment) {
    struct timespec until = seconds_to_timespec(moment);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}
