#include "support/testing.h"

static ARRAY(struct CMUnitTest) added;

void tests_add(struct CMUnitTest test) {
    array_push(&added, test);
}

int tests_run(Fixtures fixtures) {
    struct CMUnitTest tests[added.count];
    for (size_t i = 0; i < added.count; i++) {
        tests[i] = added.items[i];
        if (!tests[i].setup_func && !tests[i].teardown_func) {
            tests[i].setup_func = fixtures.set_up;
            tests[i].teardown_func = fixtures.tear_down;
        }
    }
    cmocka_set_test_filter(getenv("FERRY_TEST"));
    return cmocka_run_group_tests(tests, fixtures.start, fixtures.stop);
}
