/* A real window, on an X server of the test's own. */
#include "support/shell.h"

TEST(keys_reach_the_game_in_a_window_that_is_resized_and_closed) {
    shell(DRAWING UNDER_X
          "sh \"$SOURCE_FOLDER/tests/cli/window.sh\"; grep '\"end\": \"quit\"' s.json");
    Glance picture = picture_in("s.png");
    assert_true(picture.width == 640 && picture.height == 480);
    assert_true(picture.corner[0] > 240 && picture.corner[1] < 16);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
