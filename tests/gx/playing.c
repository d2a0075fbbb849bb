/* A program that reads its picture back (copier.c), as a user runs it. */
#include "support/shell.h"

#define PLAY DRAWING "ferry play " COPIER_PROGRAM " --headless --frames 6 --stats s.json "

/* The first pair of bytes in each half of a tile: alpha and red, plus green and blue. Then red as
 * YUYV. */
static const char sums[] = "00011f31\n00011f32\n00011f33\n"
                           "525a52f0\n525a52f0\n525a52f0\n525a52f0\n";

TEST(every_tier_reads_the_same_pixels) {
    assert_string_equal(shell(PLAY "--cpu interpreter").out, sums);
    assert_true(number_in("s.json", "read_backs") == 7);
    for (int run = 0; run < 2; run++)
        assert_string_equal(shell(PLAY).out, sums);
    assert_true(number_in("s.json", "interpreted_share") < 0.5);
    assert_string_equal(shell(PLAY "--cpu mixed:1").out, sums);
}

TEST(an_enhancement_does_not_change_them) {
    assert_string_equal(
        shell(PLAY "--cpu interpreter --set picture.resolution=1.5 --set picture.widescreen=16:9")
            .out,
        sums);
}

TEST(with_no_video_they_are_zeros_and_counted) {
    assert_string_equal(shell(PLAY "--cpu interpreter --video none").out,
                        "00000000\n00000000\n00000000\n00000000\n00000000\n00000000\n00000000\n");
    assert_true(number_in("s.json", "blank_read_backs") == 7);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
