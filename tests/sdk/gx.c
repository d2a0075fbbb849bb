/* The gallery (gx_program/) finds its own pixels right in ferry, natively and in Dolphin's software
 * renderer, and all three draw the same picture. */
#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>

enum { CELLS = 38, COLUMNS = 8, PITCH = 80, VERDICT_X = 40, VERDICT_Y = 76 };
enum { WIDTH = 640, HEIGHT = 480, TOLERANCE = 4 };

#define OPTIONS " --headless --frames 16 --screenshot "

typedef uint8_t Pixel[4];

static Pixel *gallery_in(const char *path) {
    uint32_t width, height;
    Pixel *pixels = pixels_in(path, &width, &height);
    assert_int_equal(width, WIDTH);
    assert_int_equal(height, HEIGHT);
    for (int cell = 0; cell < CELLS; cell++) {
        const uint8_t *verdict = pixels[(cell / COLUMNS * PITCH + VERDICT_Y) * WIDTH +
                                        cell % COLUMNS * PITCH + VERDICT_X];
        if (verdict[0] > 64 || verdict[1] < 192)
            fail_msg("Cell %d of %s is not marked green", cell, path);
    }
    return pixels;
}

static void assert_all_right(const char *command) {
    char expected[16];
    snprintf(expected, sizeof expected, "%d cells\n", CELLS);
    assert_string_equal(shell(command).out, expected);
}

/* Of the pixels in ferry's picture of the console program. */
static double share_alike(const char *path, int tolerance) {
    Pixel *ours = gallery_in("ferry.png"), *theirs = gallery_in(path);
    double alike = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool close = true;
        for (int channel = 0; channel < 3; channel++)
            close &= abs(ours[i][channel] - theirs[i][channel]) <= tolerance;
        alike += close;
    }
    free(ours);
    free(theirs);
    printf("%s: %.3f%% within %d\n", path, 100 * alike / (WIDTH * HEIGHT), tolerance);
    return alike / (WIDTH * HEIGHT);
}

static int play_gallery(void **state) {
    int failed = shell_start(state);
    assert_all_right(DRAWING "ferry play " PROGRAM ".dol --cpu interpreter" OPTIONS "ferry.png");
    return failed;
}

TEST(dolphin_draws_the_same) {
    shell("xvfb-run -a " SOURCE_FOLDER "/tests/gx/record_dolphin.py --screens 1 " PROGRAM ".dol");
    assert_true(share_alike("dolphin-0.png", TOLERANCE) > 0.99);
}

TEST(a_native_program_draws_the_same) {
    if (!HAS_NATIVE)
        skip();
    assert_all_right(PROGRAM "-native" OPTIONS "native.png");
    assert_true(share_alike("native.png", 1) > 0.9999);
}

int main(void) {
    return RUN_TESTS(.start = play_gallery, .stop = shell_stop);
}
