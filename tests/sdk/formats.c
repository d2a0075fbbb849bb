/* The consoles' snprintf, built for the host, against the host's own. */
#include "support/testing.h"

#include <math.h>
#include <stdio.h>

int console_snprintf(char *text, size_t size, const char *format, ...);

#define assert_alike(...)                                                                          \
    do {                                                                                           \
        char ours[400], theirs[400];                                                               \
        int length = console_snprintf(ours, sizeof ours, __VA_ARGS__);                             \
        int wanted = snprintf(theirs, sizeof theirs, __VA_ARGS__);                                 \
        assert_string_equal(ours, theirs);                                                         \
        assert_int_equal(length, wanted);                                                          \
    } while (0)

static const char *const flags[] = {"", "-", "+", " ", "#", "0", "-0", "+0", "#0", " +#"};
static const char *const sizes[] = {"", "1", "9", ".0", ".1", ".3", "12.5", "3.9"};

/* A text after the conversion shows that it took its own argument and no other. */
#define each_format(format, kinds)                                                                 \
    for (size_t n = 0;                                                                             \
         n < COUNT_OF(flags) * COUNT_OF(sizes) * COUNT_OF(kinds) &&                                \
         snprintf(format, sizeof(format), "%%%s%s%s|%%s", flags[n % COUNT_OF(flags)],              \
                  sizes[n / COUNT_OF(flags) % COUNT_OF(sizes)],                                    \
                  (kinds)[n / COUNT_OF(flags) / COUNT_OF(sizes)]);                                 \
         n++)

TEST(integers_of_every_size_are_spelt_alike) {
    static const char *const words[] = {"d", "i", "u", "o", "x", "X", "hd", "hu", "hhd", "hhx"};
    static const char *const longs[] = {"ld", "lld", "llu", "llo", "zx", "td", "jd"};
    static const int64_t values[] = {0, 1, -1, 8, 200, -40000, INT32_MIN, INT64_MIN, INT64_MAX};
    char format[32];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        each_format(format, words) assert_alike(format, (int)values[i], "end");
        each_format(format, longs) assert_alike(format, values[i], "end");
    }
}

TEST(reals_are_spelt_alike) {
    static const char *const kinds[] = {"f", "F", "e", "E", "g", "G"};
    static const double values[] = {0,       -0.0, 1,     0.5,      2.5,       -3.14159, 99.99996,
                                    0.00012, 1e-5, 1e-30, 123456.7, -INFINITY, NAN};
    char format[32];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        each_format(format, kinds) assert_alike(format, values[i], "end");
    assert_alike("%g %e %g %f %.20f", 1.7e308, 4.9e-324, 1e15, 1e18, 0.25);
}

TEST(texts_stars_and_short_buffers_behave_alike) {
    static const char unended[] = {'a', 'b'};
    assert_alike("%.2s|%5s|%-5s|%c%3c%%", unended, "abc", "abc", 'x', 'y');
    assert_alike("%*d|%*d|%.*s|%.*d", 4, 1, -4, 2, 1, "abc", -1, 3);
    char text[4];
    assert_int_equal(console_snprintf(text, sizeof text, "%d", 123456), 6);
    assert_string_equal(text, "123");
}

int main(void) {
    return RUN_TESTS();
}
