/* Work that is shared among threads. */
#pragma once

#include <sched.h>

/* The cores on which this thread may run. */
static inline unsigned cores_available(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* Runs `work` on up to `count` threads, of which the caller's is one, until all have returned. */
void cores_run(size_t count, void *(*work)(void *context), void *context);
