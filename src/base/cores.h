/* How many threads are worth starting. */
#pragma once

#include <sched.h>

/* The cores on which this thread may run. */
static inline unsigned cores_available(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
