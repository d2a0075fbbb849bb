#include "base/map.h"
#include "support/testing.h"

enum { KEYS = 300 };

static bool is_odd(void *values, void *value) {
    return ((char *)value - (char *)values) % 2;
}

TEST(a_map_agrees_with_an_array) {
    static char values[8];
    char *expected[KEYS] = {0};
    Map map = {0};
    unsigned seed = 1;
    for (unsigned step = 1; step < 5000; step++) {
        uint64_t key = rand_r(&seed) % KEYS;
        assert_ptr_equal(map_get(&map, key << 40), expected[key]);
        map_put(&map, key << 40, expected[key] = values + rand_r(&seed) % sizeof values);
        if (step % 500)
            continue;
        map_sweep(&map, is_odd, values);
        size_t count = 0;
        for (char **at = expected; at < expected + KEYS; at++) {
            *at = *at && !is_odd(values, *at) ? *at : NULL;
            count += *at != NULL;
        }
        assert_int_equal(map.count, count);
    }
    map_clear(&map, NULL);
    assert_null(map_get(&map, 0));
}

int main(void) {
    return RUN_TESTS();
}
