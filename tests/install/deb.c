/* The package, made from this build and unpacked, not installed. */
#include "support/shell.h"

TEST(the_package_is_whole_and_plays_with_the_checkout_out_of_reach) {
    if (shell_run("dpkg-query --search \"$(command -v sh)\" || dpkg-query --search /bin/sh").status)
        skip();
    shell("sh \"$SOURCE_FOLDER/tests/install/deb.sh\"");
    assert_true(number_in("stats.json", "units_compiled") > 0);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
