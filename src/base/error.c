#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

bool error_prefix(Error *error, const char *place) {
    Error cause = *error;
    return error_set(error, cause.kind, "%s: %s", place, cause.message);
}

bool error_prefix_line(Error *error, const char *name, size_t line) {
    Error cause = *error;
    return error_set(error, cause.kind, "%s:%zu: %s", name, line, cause.message);
}
