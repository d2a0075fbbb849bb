/* guest/ring.c as a user would play it. */
#include "support/shell.h"

#include <stdio.h>

#define PLAY "ferry play ring.dol --headless --cpu interpreter "

TEST(enhancements_leave_the_logged_camera_identical) {
    Result plain = shell(DRAWING PLAY "--frames 19");
    assert_contains(plain.out, "3 posts, pixel 1");
    Result enhanced =
        shell(DRAWING PLAY "--frames 19 --screenshot s.png --set picture.resolution=1.5 "
                           "--set picture.anti_aliasing=4 --set picture.anisotropy=16 "
                           "--set picture.widescreen=on --set picture.interpolation=on");
    assert_string_equal(enhanced.out, plain.out);
    Glance picture = picture_in("s.png");
    assert_true(picture.width == 1280 && picture.height == 720);
}

static double number_after(const char *text, const char *word) {
    assert_contains(text, word);
    return strtod(strstr(text, word) + strlen(word), NULL);
}

TEST(a_faster_cpu_does_more_in_a_retrace_that_takes_as_long) {
    Result own = shell(PLAY "--video none --frames 4");
    Result fast = shell(PLAY "--video none --frames 4 --set console.cpu_speed=4");
    assert_float_equal(number_after(fast.out, "work") / number_after(own.out, "work"), 4, 0.01);
    assert_float_equal(number_after(fast.out, "ticks") / number_after(own.out, "ticks"), 1, 0.001);
}

/* How many colours the eyes see. The posts are shaded, and all else is black. */
static size_t colors_seen(const char *profile, int yaw) {
    shell_format(
        DRAWING
        "printf '[vr]\\ncamera = camera\\nplayer = player\\nup = player_up\\n%s' >port.ini;"
        "echo '0.1-0.2 head=0,0,0,%d' >head.txt;" PLAY
        "--frames 36 --vr=simulated --set vr.presentation=life-size --set simulator.eye_size=64 "
        "--set simulator.script=head.txt --screenshot s.png",
        profile, yaw);
    return picture_in("s.png").colors;
}

TEST(what_the_game_culls_is_there_after_a_turn_only_if_its_port_asks_for_the_view) {
    assert_in_range(colors_seen("", 120), 0, 1);
    assert_in_range(colors_seen("head_view = head", 120), 5, SIZE_MAX);
}

TEST(a_faulty_profile_beside_the_game_is_reported) {
    shell("printf '[vr]\\ncamera = kamera\\n' >port.ini");
    assert_refused(PLAY "--video none --frames 1", 1, "port.ini:2: ring.elf has no symbol kamera");
    shell(PLAY "--video none --frames 1 --set vr.profile=none");
    shell("printf '[vr]\\ncamera = camera\\n' >ring.port.ini;" PLAY "--video none --frames 1");
    assert_refused("rm ring.elf;" PLAY "--video none --frames 1", 1, "symbols = FILE");
}

static int start(void **state) {
    shell_start(state);
    shell("cp \"$FERRY_FOLDER\"/tests/views/ring.dol \"$FERRY_FOLDER\"/tests/views/ring.elf .");
    return 0;
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = shell_stop);
}
