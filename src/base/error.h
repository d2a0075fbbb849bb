/* Bad input, returned to the caller as one line that names the file, the place and the remedy. */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <string.h>

typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_SYSTEM,      /* The host refused: a missing file, a full disk, no driver. */
    ERROR_FOREIGN,     /* Not a kind of file that ferry knows. */
    ERROR_DAMAGED,     /* The right kind, but cut short or inconsistent. */
    ERROR_UNSUPPORTED, /* Understood, but past a limit or not implemented. */
    ERROR_USAGE,       /* A wrong option or setting. */
    ERROR_GUEST,       /* The guest program cannot go on. */
} ErrorKind;

typedef struct Error {
    ErrorKind kind;
    char message[1024];
} Error;

void error_format(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fills the error and yields false, for `return error_set(...)`. */
#define error_set(...) (error_format(__VA_ARGS__), error_failed())

static inline bool error_failed(void) {
    return false;
}

/* The same for a call on `path` that has just failed. */
static inline bool error_from_errno(Error *error, const char *path) {
    return error_set(error, ERROR_SYSTEM, "%s: %s", path, strerror(errno));
}

/* Puts "PLACE: " before the message, and returns false. */
bool error_prefix(Error *error, const char *place);
/* The same with "NAME:LINE: ". */
bool error_prefix_line(Error *error, const char *name, size_t line);
