/* What observables hold, as JSON: numbers, texts, arrays, and lists as objects by key. Null, or
 * NULL, is a value that could not be read. */
#pragma once

#include "formats/tree.h"

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define json_local __attribute__((cleanup(json_decrefp))) json_t

/* Whole where it can be. JSON has no numbers that are not finite, so those are texts. */
static inline json_t *value_of_number(double number) {
    if (!isfinite(number))
        return json_string(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
    return number == floor(number) && fabs(number) < 0x1p62 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

static inline bool value_is_known(const json_t *value) {
    return value && !json_is_null(value);
}

/* NaN for what is not a number. */
static inline double value_number(const json_t *value) {
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? (double)json_is_true(value)
                                    : NAN;
}

static inline bool value_equal(const json_t *a, const json_t *b) {
    bool are_whole = json_is_integer(a) && json_is_integer(b);
    return json_equal(a, b) || (!are_whole && value_number(a) == value_number(b));
}

/* A list's element by its key. An array stands for a list whose keys count from 0. */
static inline json_t *value_member(const json_t *list, const char *key) {
    char *end;
    size_t index = strtoul(key, &end, 10);
    return json_is_array(list) && *key && !*end ? json_array_get(list, index)
                                                : json_object_get(list, key);
}

/* A text as it is, and anything else as JSON. The caller frees it. */
static inline char *value_text(const json_t *value) {
    return json_is_string(value)
               ? strdup(json_string_value(value))
               : json_dumps(value ? value : json_null(),
                            JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
}

static inline bool value_has_word(const json_t *array, const char *word) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!strcmp(json_string_value(json_array_get(array, i)), word))
            return true;
    return false;
}

/* A loop over an array of texts, or over NULL. */
#define value_each_word(word, array)                                                               \
    for (size_t word##_index = 0, word##_more = 1; word##_more; word##_more = 0)                   \
        for (const char *(word);                                                                   \
             ((word) = json_string_value(json_array_get(array, word##_index))); word##_index++)

/* Any bytes as a text: if they are not UTF-8, those past ASCII become question marks. */
static inline json_t *value_of_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    for (char *at = plain; at && *at; at++)
        *at = *at & 0x80 ? '?' : *at;
    value = value ? value : json_string(plain);
    free(plain);
    return value;
}

/* A game's text. Each byte is the character of that number, so any encoding compares exactly. */
static inline json_t *value_of_bytes(const char *bytes) {
    char *text = calloc(strlen(bytes) + 1, 2), *to = text;
    for (const unsigned char *at = (const unsigned char *)bytes; text && *at; at++) {
        if (*at >= 0x80)
            *to++ = (char)(0xC0 | *at >> 6);
        *to++ = (char)(*at >= 0x80 ? *at & 0xBF : *at);
    }
    json_t *value = json_string(text);
    free(text);
    return value;
}
