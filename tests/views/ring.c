/* guest/ring.c as a user would play it. */
#include "cli/shell.h"

#include <stdio.h>

#define PLAY "ferry play ring.dol --headless --cpu interpreter "

TEST(enhancements_leave_the_logged_camera_identical) {
    Result plain = shell(DRAWING PLAY "--frames 8");
    assert_contains(plain.out, "3 posts, pixel 1");
    Result enhanced =
        shell(DRAWING PLAY "--frames 8 --screenshot s.png --set picture.resolution=1.5 "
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

TEST(a_faulty_profile_beside_the_game_is_reported) {
    shell("printf '[vr]\\ncamera = kamera\\n' >port.ini");
    assert_refused(PLAY "--video none --frames 1", 1, "port.ini:2: ring.elf has no symbol kamera");
    shell(PLAY "--video none --frames 1 --set vr.profile=none");
    shell("printf '[vr]\\ncamera = camera\\n' >ring.port.ini;" PLAY "--video none --frames 1");
    assert_refused("rm ring.elf;" PLAY "--video none --frames 1", 1, "symbols = FILE");
}

#define SHELL_TEST(name) cmocka_unit_test_setup_teardown(name, shell_start, shell_stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHELL_TEST(enhancements_leave_the_logged_camera_identical),
        SHELL_TEST(a_faster_cpu_does_more_in_a_retrace_that_takes_as_long),
        SHELL_TEST(a_faulty_profile_beside_the_game_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
