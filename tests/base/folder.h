/* Tests that run in a new folder, which is also their state and their XDG_CACHE_HOME. */
#pragma once

#include "base/file.h"
#include "present/testing.h"

#include <unistd.h>

static inline int folder_setup(void **state) {
    *state = alloc_printf("%s", "/tmp/ferry-test-XXXXXX");
    return !mkdtemp(*state) || chdir(*state) || setenv("XDG_CACHE_HOME", *state, true);
}

static inline int folder_teardown(void **state) {
    file_remove_tree(*state);
    free(*state);
    return chdir("/");
}

#define folder_test(test) cmocka_unit_test_setup_teardown(test, folder_setup, folder_teardown)
