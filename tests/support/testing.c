#include "support/testing.h"

#include <glob.h>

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

Bytes bytes_in(const char *path) {
    Bytes bytes = {0};
    Error error;
    if (!file_read(path, SIZE_MAX, &bytes, &error))
        fail_msg("%s", error.message);
    return bytes;
}

void put_file(const char *path, Bytes bytes) {
    Error error;
    char *folder = alloc_printf("%.*s.", (int)(basename(path) - path), path);
    if (!file_make_folder(folder, &error) || !file_write(path, bytes, &error))
        fail_msg("%s", error.message);
    free(folder);
}

void assert_file(const char *path, const char *text) {
    Bytes bytes = bytes_in(path);
    assert_string_equal((const char *)bytes.data, text);
    assert_int_equal(bytes.size, strlen(text));
    file_free(&bytes);
}

size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}
