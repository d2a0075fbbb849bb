/* Formats are C's, but for %a, %n and wide characters. %p has no prefix. A real has 15 significant
 * digits, of which the last may be out by one, and zeros after them; the PlayStation has none. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

int snprintf(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
