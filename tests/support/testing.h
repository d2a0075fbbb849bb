/* What every test has. A program's tests run in the order in which they are written:
 *
 *     TEST(an_empty_file_is_refused) { ... }
 *
 *     int main(void) {
 *         return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
 *     }
 *
 * FERRY_TEST in the environment chooses some by name, with * and ?. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/alloc.h"
#include "base/file.h"

#include <string.h>

typedef struct Fixtures {
    CMFixtureFunction set_up, tear_down; /* Round each test. */
    CMFixtureFunction start, stop;       /* Round them all. */
} Fixtures;

/* Returns the number that failed. */
int tests_run(Fixtures fixtures);
#define RUN_TESTS(...) tests_run((Fixtures){__VA_ARGS__})

/* A test that has neither set-up nor tear-down takes those of RUN_TESTS. */
void tests_add(struct CMUnitTest test);

#define TEST_WITH(name, set_up, tear_down)                                                         \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        tests_add((struct CMUnitTest){#name, name, set_up, tear_down, NULL});                      \
    }                                                                                              \
    static void name(void **state __attribute__((unused)))

#define TEST(name) TEST_WITH(name, NULL, NULL)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("'%s' lacks '%s'", text, part);                                               \
    } while (0)

/* A file's bytes, closed by a zero. Release with file_free. */
Bytes bytes_in(const char *path);
/* Makes its folder too. */
void put_file(const char *path, Bytes bytes);
void assert_file(const char *path, const char *text);
size_t count_files(const char *pattern);

/* A copy of `sample` with a few bytes changed or moved, and perhaps cut short. It has no slack
 * after it, so that a sanitizer sees a read past its end. Release with file_free. */
static inline Bytes mutate(const char *sample, unsigned *seed) {
    size_t whole = strlen(sample), size = rand_r(seed) % 4 ? whole : 1 + rand_r(seed) % whole;
    uint8_t *data = memcpy(alloc_zeroed(size, 1), sample, size);
    for (int edits = rand_r(seed) % 4; edits > 0; edits--)
        data[rand_r(seed) % size] = rand_r(seed) % 4 ? sample[rand_r(seed) % whole] : rand_r(seed);
    return (Bytes){data, size};
}
