/* The date and time with which a console's clock starts. */
#pragma once

#include "console/console.h"

#include <time.h>

/* In seconds since 1970, as if the local time were UTC. Unless it is real, the start of 2020. */
static inline time_t calendar_start(const ConsoleOptions *options) {
    time_t ahead = (time_t)options->days_ahead * 24 * 60 * 60;
    if (!options->real_calendar)
        return 1577836800 + ahead;
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    return now + local.tm_gmtoff + ahead;
}
