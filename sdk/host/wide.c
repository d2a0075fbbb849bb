/* The C library's functions for wide strings, whose characters have 16 bits as on the console. */
#include "host/private.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
 */

OWN size_t wcsnlen(const wchar_t *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length])
        length++;
    return length;
}

OWN size_t wcslen(const wchar_t *text) {
    return wcsnlen(text, SIZE_MAX);
}

OWN wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t size) {
    size_t length = wcsnlen(from, size);
    memset(to + length, 0, (size - length) * sizeof *to);
    return memmove(to, from, length * sizeof *to);
}

OWN wchar_t *wcscpy(wchar_t *to, const wchar_t *from) {
    return wcsncpy(to, from, wcslen(from) + 1);
}

OWN wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t most) {
    size_t length = wcsnlen(from, most);
    wcsncpy(to + wcslen(to), from, length)[length] = 0;
    return to;
}

OWN wchar_t *wcscat(wchar_t *to, const wchar_t *from) {
    return wcsncat(to, from, SIZE_MAX);
}

OWN int wcsncmp(const wchar_t *left, const wchar_t *right, size_t most) {
    for (; most; most--, left++, right++)
        if (*left != *right || !*left)
            return *left - *right;
    return 0;
}

OWN int wcscmp(const wchar_t *left, const wchar_t *right) {
    return wcsncmp(left, right, SIZE_MAX);
}

OWN wchar_t *wcschr(const wchar_t *text, wchar_t wanted) {
    while (*text && *text != wanted)
        text++;
    return *text == wanted ? (wchar_t *)text : NULL;
}

OWN wchar_t *wcsrchr(const wchar_t *text, wchar_t wanted) {
    for (size_t i = wcslen(text) + 1; i-- > 0;)
        if (text[i] == wanted)
            return (wchar_t *)text + i;
    return NULL;
}

OWN wchar_t *wcsstr(const wchar_t *text, const wchar_t *part) {
    for (size_t length = wcslen(part); wcsncmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (wchar_t *)text;
}

/* As in the "C" locale, a byte is a character. */
OWN size_t mbstowcs(wchar_t *to, const char *from, size_t size) {
    size_t length = to ? strnlen(from, size) : strlen(from);
    for (size_t i = 0; to && i <= length && i < size; i++)
        to[i] = (u8)from[i];
    return length;
}

OWN size_t wcstombs(char *to, const wchar_t *from, size_t size) {
    size_t length = wcsnlen(from, to ? size : SIZE_MAX);
    for (size_t i = 0; to && i <= length && i < size; i++)
        to[i] = (char)from[i];
    return length;
}

typedef struct Output {
    wchar_t *text;
    size_t size, length;
} Output;

typedef struct Conversion {
    char flags[8];
    int width, precision; /* A precision of -1 is none. */
    unsigned longs, shorts;
    wchar_t kind;
} Conversion;

static void put(Output *output, wchar_t character, ptrdiff_t count) {
    for (; count > 0; count--, output->length++)
        if (output->length + 1 < output->size)
            output->text[output->length] = character;
}

static int read_number(const wchar_t **format, va_list *arguments) {
    int number = 0;
    if (**format == '*')
        return ++*format, va_arg(*arguments, int);
    while (**format >= '0' && **format <= '9')
        number = number * 10 + *(*format)++ - '0';
    return number;
}

static BOOL is_one_of(wchar_t character, const char *set) {
    return character && character < 0x80 && strchr(set, character);
}

static Conversion read_conversion(const wchar_t **format, va_list *arguments) {
    Conversion how = {.precision = -1};
    for (size_t i = 0; i + 1 < sizeof how.flags && is_one_of(**format, "-+ #0"); i++)
        how.flags[i] = (char)*(*format)++;
    how.width = read_number(format, arguments);
    if (**format == '.') {
        ++*format;
        how.precision = read_number(format, arguments);
    }
    for (; is_one_of(**format, "lhzjt"); ++*format)
        *(**format == 'h' ? &how.shorts : &how.longs) += is_one_of(**format, "zjt") ? 2 : 1;
    how.kind = **format;
    *format += how.kind != 0;
    return how;
}

/* One of `narrow` and `wide` is NULL. */
static void put_text(Output *output, Conversion how, const char *narrow, const wchar_t *wide) {
    size_t most = how.precision < 0 ? SIZE_MAX : (size_t)how.precision;
    size_t length = narrow ? strnlen(narrow, most) : wide ? wcsnlen(wide, most) : 0;
    ptrdiff_t padding = abs(how.width) - (ptrdiff_t)length;
    BOOL is_left = how.width < 0 || strchr(how.flags, '-');
    put(output, ' ', is_left ? 0 : padding);
    for (size_t i = 0; narrow && i < length; i++)
        put(output, (u8)narrow[i], 1);
    for (size_t i = 0; wide && i < length && wide[i]; i++)
        put(output, wide[i], 1);
    put(output, ' ', is_left ? padding : 0);
}

/* A long has 32 bits on the console, so that is what %ld takes. */
static void put_number(Output *output, Conversion how, va_list *arguments) {
    char format[32], text[512];
    BOOL is_real = is_one_of(how.kind, "aAeEfFgG"), is_wide = how.longs > 1 || how.kind == 'p';
    const char *length = is_real          ? ""
                         : is_wide        ? "ll"
                         : how.shorts > 1 ? "hh"
                         : how.shorts     ? "h"
                                          : "";
    snprintf(format, sizeof format, "%%%s*.*%s%c", how.flags, length,
             how.kind == 'p' ? 'x' : how.kind);
    /* NOLINTBEGIN(bugprone-branch-clone): the types differ. */
    if (is_real)
        snprintf(text, sizeof text, format, how.width, how.precision, va_arg(*arguments, double));
    else if (is_wide)
        snprintf(text, sizeof text, format, how.width, how.precision,
                 va_arg(*arguments, long long));
    else
        snprintf(text, sizeof text, format, how.width, how.precision, va_arg(*arguments, int));
    /* NOLINTEND(bugprone-branch-clone) */
    put_text(output, (Conversion){.precision = -1}, text, NULL);
}

static void convert(Output *output, Conversion how, va_list *arguments) {
    if (how.kind == 'S' || (how.kind == 's' && how.longs))
        put_text(output, how, NULL, va_arg(*arguments, const wchar_t *));
    else if (how.kind == 's')
        put_text(output, how, va_arg(*arguments, const char *), NULL);
    else if (how.kind == 'c')
        put_text(output, how, NULL, (wchar_t[]){va_arg(*arguments, int), 0});
    else if (is_one_of(how.kind, "diouxXpaAeEfFgG"))
        put_number(output, how, arguments);
    else
        put(output, how.kind, how.kind != 0);
}

OWN int vswprintf(wchar_t *text, size_t size, const wchar_t *format, va_list given) {
    Output output = {text, size, 0};
    va_list arguments;
    va_copy(arguments, given);
    while (*format) {
        if (*format++ == '%')
            convert(&output, read_conversion(&format, &arguments), &arguments);
        else
            put(&output, format[-1], 1);
    }
    va_end(arguments);
    if (size)
        text[output.length < size ? output.length : size - 1] = 0;
    return output.length < size ? (int)output.length : -1;
}

OWN int swprintf(wchar_t *text, size_t size, const wchar_t *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vswprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
