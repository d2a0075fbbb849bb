/* Runs the shell blocks of docs/tutorial.md, and looks at the pictures that they leave. */
#include "testing.h"

#include <stdlib.h>

enum { BADGE_X = 580, BADGE_Y = 420, HUD_SHIFT_X = 120, HUD_SHIFT_Y = 60 };

typedef struct Picture {
    uint8_t (*pixels)[4];
    uint32_t width, height;
} Picture;

static Picture open_picture(const char *path) {
    Picture picture;
    picture.pixels = pixels_in(path, &picture.width, &picture.height);
    return picture;
}

static const uint8_t *pixel_at(Picture picture, unsigned x, unsigned y) {
    return picture.pixels[y * picture.width + x];
}

/* Of the pixels in which two differ, those where the second has the first's from this far away. */
static unsigned count_moved(Picture from, Picture to, unsigned across, unsigned down) {
    unsigned count = 0;
    for (unsigned y = 0; y + down < from.height; y++)
        for (unsigned x = 0; x + across < from.width; x++)
            count += memcmp(pixel_at(from, x, y), pixel_at(to, x, y), 3) != 0 &&
                     memcmp(pixel_at(from, x + across, y + down), pixel_at(to, x, y), 3) == 0;
    return count;
}

TEST(the_steps_mend_both_faults_and_add_a_setting) {
    Result result = shell(DRAWING "sed -n '/^```sh$/,/^```$/{/^```/!p}' "
                                  "\"$SOURCE_FOLDER/docs/tutorial.md\" >steps;"
                                  "BUILD=$FERRY_FOLDER sh -e steps");
    assert_contains(result.out, "00 00 00 61 c0 08 ff ff");
    Picture before = open_picture("before.png"), after = open_picture("after.png");
    Picture plain = open_picture("plain.png");
    assert_true(pixel_at(before, BADGE_X, BADGE_Y)[0] < 16);
    assert_true(pixel_at(after, BADGE_X, BADGE_Y)[0] > 240);
    assert_true(pixel_at(plain, BADGE_X, BADGE_Y)[0] < 200);
    assert_true(count_moved(before, after, HUD_SHIFT_X, HUD_SHIFT_Y) > 3000);
    assert_memory_equal(after.pixels, plain.pixels, 4 * after.width * (BADGE_Y - 40));
    assert_true(picture_in("vr.png").colors > 20);
    free(before.pixels);
    free(after.pixels);
    free(plain.pixels);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
