/* Formats are %c %s %d %i %u %x %X %p %f and %%, with the flags - and 0, a width, a precision for
 * %f (at most 9, of a value below 2^64), and the lengths l, ll and z. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

int snprintf(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
