/* The video modes, as vi_program/ finds them. The rates are the television standards'. */
#include "support/shell.h"

#include <stdlib.h>

static const char expected[] = "flush 1 1\n"
                               "interlaced 59.94 Hz, format 0, scan 0, 2 above, line 0\n"
                               "double strike 59.83 Hz, format 0, scan 1, 2 above, line 0\n"
                               "progressive 59.94 Hz, format 0, scan 2, 2 above, line 0\n"
                               "PAL 50.00 Hz, format 1, scan 0, 2 above, line 0\n"
                               "PAL double strike 50.08 Hz, format 1, scan 1, 2 above, line 0\n"
                               "PAL 60 59.94 Hz, format 5, scan 0, 2 above, line 0\n"
                               "MPAL 59.94 Hz, format 2, scan 0, 2 above, line 0\n";

#define OPTIONS " --headless --frames 70 --screenshot panned.png"

static void assert_modes(const char *command) {
    assert_string_equal(shell(command).out, expected);
    uint32_t width, height;
    uint8_t(*pixels)[4] = pixels_in("panned.png", &width, &height);
    assert_int_equal(width, 320);
    assert_int_equal(height, 400);
    assert_in_range(pixels[10 * width + 16][1], 253, 255);
    assert_in_range(pixels[9 * width + 16][1], 0, 2);
    assert_in_range(pixels[10 * width + 15][1], 0, 2);
    free(pixels);
}

TEST(each_mode_has_its_rate_and_a_pan_shows_its_part) {
    assert_modes(DRAWING "ferry play " PROGRAM ".dol --cpu interpreter" OPTIONS);
}

TEST(a_native_program_finds_the_same) {
    if (!HAS_NATIVE)
        skip();
    assert_modes(PROGRAM "-native" OPTIONS);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
