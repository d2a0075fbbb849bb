/* The host's steady clock, in seconds from an arbitrary start. */
#pragma once

#include <errno.h>
#include <time.h>

static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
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
