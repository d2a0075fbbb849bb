/* ferry's own messages, a line each on standard error. Safe to call from any thread. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

typedef enum LogLevel {
    LOG_NOTICE,        /* For the user. */
    LOG_GUEST,         /* The guest misbehaved, and the run goes on as hardware would. */
    LOG_UNIMPLEMENTED, /* The guest used something that ferry lacks. */
    LOG_DEBUG,         /* Shown only when FERRY_DEBUG is set in the environment. */
    LOG_LEVELS,
} LogLevel;

/* With `said`, the line is printed only the first time; it is counted every time. */
void log_write(LogLevel level, atomic_flag *said, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
uint64_t log_count(LogLevel level);

#define log_once(level, ...)                                                                       \
    do {                                                                                           \
        static atomic_flag said = ATOMIC_FLAG_INIT;                                                \
        log_write(level, &said, __VA_ARGS__);                                                      \
    } while (0)

#define log_notice(...) log_write(LOG_NOTICE, 0, __VA_ARGS__)
#define log_debug(...) log_write(LOG_DEBUG, 0, __VA_ARGS__)
#define log_guest(...) log_once(LOG_GUEST, __VA_ARGS__)
#define log_unimplemented(...) log_once(LOG_UNIMPLEMENTED, __VA_ARGS__)
