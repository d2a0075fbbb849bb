#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const prefixes[LOG_LEVELS] = {
    [LOG_NOTICE] = "",
    [LOG_GUEST] = "the game misbehaved: ",
    [LOG_UNIMPLEMENTED] = "not implemented: ",
    [LOG_DEBUG] = "debug: ",
};

static atomic_uint_least64_t counts[LOG_LEVELS];

void log_write(LogLevel level, atomic_flag *said, const char *format, ...) {
    counts[level]++;
    if ((said && atomic_flag_test_and_set(said)) || (level == LOG_DEBUG && !getenv("FERRY_DEBUG")))
        return;
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fprintf(stderr, "ferry: %s", prefixes[level]);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

uint64_t log_count(LogLevel level) {
    return counts[level];
}
