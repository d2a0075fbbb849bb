/* What the tests of the presenter share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/alloc.h"
#include "base/bytes.h"

#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("'%s' lacks '%s'", text, part);                                               \
    } while (0)

static inline Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

/* A copy of `sample` with a few bytes changed or moved, and perhaps cut short. It has no slack
 * after it, so that a sanitizer sees a read past its end. Release with file_free. */
static inline Bytes mutate(const char *sample, unsigned *seed) {
    size_t whole = strlen(sample), size = rand_r(seed) % 4 ? whole : 1 + rand_r(seed) % whole;
    uint8_t *data = memcpy(alloc_zeroed(size, 1), sample, size);
    for (int edits = rand_r(seed) % 4; edits > 0; edits--)
        data[rand_r(seed) % size] = rand_r(seed) % 4 ? sample[rand_r(seed) % whole] : rand_r(seed);
    return (Bytes){data, size};
}
