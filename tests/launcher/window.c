/* The launcher in a real window, on an X server of the test's own. */
#include "support/shell.h"

TEST(a_game_is_played_and_left_and_outlives_its_display) {
    shell(DRAWING "sh \"$SOURCE_FOLDER/tests/launcher/window.sh\"");
    assert_int_equal(picture_in("shot.png").width, 640);
}

TEST(a_gamepad_alone_does_everything_and_a_lost_gpu_stops_nothing) {
    shell(DRAWING "sh \"$SOURCE_FOLDER/tests/launcher/gamepad.sh\" '" DEVICES "'");
}

TEST(a_save_outlives_a_pause_and_a_state_the_window_and_the_gpu) {
    shell(DRAWING "sh \"$SOURCE_FOLDER/tests/launcher/losses.sh\" '" DEVICES "'");
}

TEST(with_no_display_there_is_the_help) {
    Result result = shell_run("ferry");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "Usage: ferry COMMAND");
    assert_refused("ferry --set window.widht=1", 2, "window.width");
    assert_refused("ferry --open absent.rvz", 1, "absent.rvz");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
