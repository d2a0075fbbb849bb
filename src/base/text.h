/* Text that people type: files read a line at a time, and numbers; and text shown to them. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Gets a line that it may change, with no line ending, no `#` comment and no blanks at either end.
 * Empty lines are passed too. */
typedef bool TextLineHandler(void *context, char *line, Error *error);

/* Stops at the first line that is refused, and puts "NAME:LINE: " before the message. The text is
 * UTF-8, with or without a byte-order mark, and with any system's line endings. */
bool text_each_line(Bytes text, const char *name, TextLineHandler *handler, void *context,
                    Error *error);

/* The same for files in which a `#` may be part of a name: comments are left in. */
bool text_each_whole_line(Bytes text, const char *name, TextLineHandler *handler, void *context,
                          Error *error);

/* Reads the decimal digits at `*cursor` and moves past them. Fails on none, or on overflow. */
bool text_take_unsigned(const char **cursor, uint64_t *value);

/* The same for a text that holds nothing else. */
bool text_to_unsigned(const char *text, uint64_t *value);

/* A text that is one finite number, such as -1.5. */
bool text_to_decimal(const char *text, double *value);

/* A copy, for the caller to free, without the quotes that may stand round it. */
char *text_unquoted(const char *value);

/* Makes UTF-8 safe to print on a terminal. */
void text_blank_controls(char *text);

/* Prints a line on standard output, made safe in that way. */
void text_print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
