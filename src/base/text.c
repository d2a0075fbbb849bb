#include "base/text.h"

#include "base/alloc.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Text pasted from a page has these, and they cannot be seen. */
static void replace_no_break_spaces(char *line) {
    for (const char *from = line; *from; line++) {
        bool no_break = from[0] == '\xC2' && from[1] == '\xA0';
        *line = no_break ? ' ' : *from;
        from += no_break ? 2 : 1;
    }
    *line = 0;
}

/* A `#` within a word, as in a path, starts no comment. */
static char *strip(char *line, bool has_comments) {
    while (isspace((unsigned char)*line))
        line++;
    char *end = line;
    while (*end &&
           !(has_comments && *end == '#' && (end == line || isspace((unsigned char)end[-1]))))
        end++;
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = 0;
    return line;
}

static bool each_line(Bytes text, const char *name, bool has_comments, TextLineHandler *handler,
                      void *context, Error *error) {
    if (!text.size)
        return true;
    if (memchr(text.data, 0, text.size))
        return error_set(error, ERROR_FOREIGN, "%s: not UTF-8 text; save it as UTF-8", name);
    static const char mark[] = "\xEF\xBB\xBF";
    char *copy = memcpy(alloc_zeroed(text.size + 1, 1), text.data, text.size);
    char *next = copy;
    size_t number = 0;
    bool done = true;
    while (done && *next) {
        /* Files that were joined have a mark in the middle. */
        char *line = next + (strncmp(next, mark, strlen(mark)) == 0 ? strlen(mark) : 0);
        char *end = line + strcspn(line, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *end = 0;
        number++;
        replace_no_break_spaces(line);
        done = handler(context, strip(line, has_comments), error);
    }
    free(copy);
    return done || error_prefix_line(error, name, number);
}

bool text_each_line(Bytes text, const char *name, TextLineHandler *handler, void *context,
                    Error *error) {
    return each_line(text, name, true, handler, context, error);
}

bool text_each_whole_line(Bytes text, const char *name, TextLineHandler *handler, void *context,
                          Error *error) {
    return each_line(text, name, false, handler, context, error);
}

bool text_take_unsigned(const char **cursor, uint64_t *value) {
    if (!isdigit((unsigned char)**cursor))
        return false;
    char *end;
    errno = 0;
    *value = strtoull(*cursor, &end, 10);
    *cursor = end;
    return errno == 0;
}

bool text_to_unsigned(const char *text, uint64_t *value) {
    return text_take_unsigned(&text, value) && !*text;
}

bool text_to_decimal(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

char *text_unquoted(const char *value) {
    int length = (int)strlen(value);
    int quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
    return alloc_printf("%.*s", length - 2 * quoted, value + quoted);
}

void text_blank_controls(char *text) {
    for (uint8_t *at = (uint8_t *)text; *at; at++)
        if (*at < ' ' || *at == 0x7F)
            *at = ' ';
        else if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = ' ';
}

void text_print_line(const char *format, ...) {
    char line[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_blank_controls(line);
    puts(line);
}
