/* The date and time with which a console's clock starts. */
#pragma once

#include <stdbool.h>
#include <time.h>

/* In seconds since 1970, as if the local time were UTC. Unless it is real, the start of 2020. */
static inline time_t calendar_start(bool real) {
    if (!real)
        return 1577836800;
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    return now + local.tm_gmtoff;
}
