#include "support/folder.h"

/* It lies in the build folder, so that a test that is killed leaves nothing anywhere else. */
int folder_setup(void **state) {
    char *folder = *state = alloc_printf("%s/scratch.XXXXXX", SCRATCH_FOLDER);
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    setenv("XDG_CACHE_HOME", folder, true);
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("XDG_DATA_HOME", folder, true);
    return 0;
}

int folder_teardown(void **state) {
    file_remove_tree(*state);
    free(*state);
    return chdir(SCRATCH_FOLDER);
}
