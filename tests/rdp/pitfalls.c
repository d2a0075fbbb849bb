/* The ROMs of guest/pitfalls.c, played as a user would. */
#include "formats/picture.h"
#include "support/shell.h"

static Picture picture;

static void play(const char *scene, unsigned frames, const char *options) {
    assert_string_equal(shell_format(DRAWING
                                     "ferry play " ROM_FOLDER "/%s.z64 --headless --frames %u "
                                     "--cpu interpreter --screenshot s.png --stats s.json %s",
                                     scene, frames, options)
                            .err,
                        "");
    free(picture.pixels);
    Error error;
    assert_true(picture_read("s.png", &picture, &error));
}

/* As RGB, with the five bits that the frame buffer has. */
static uint32_t pixel(unsigned x, unsigned y) {
    return load_be32(picture.pixels + 4 * (y * picture.width + x)) >> 8 & 0xF8F8F8;
}

TEST(dithered_alpha_from_the_last_cycle_passes_half_the_pixels_anew_each_frame) {
    static bool lit[240][320];
    unsigned count = 0, changed = 0;
    for (unsigned frames = 6; frames <= 7; frames++) {
        play("tv_static", frames, "");
        count = changed = 0;
        for (unsigned y = 0; y < 240; y++)
            for (unsigned x = 0; x < 320; x++) {
                changed += lit[y][x] != (pixel(x, y) != 0);
                count += lit[y][x] = pixel(x, y);
            }
        assert_in_range(100 * count / sizeof lit, 48, 52);
    }
    assert_in_range(100 * changed / sizeof lit, 48, 52);
}

TEST(a_border_stays_untouched_and_a_wide_scene_fills_the_frame) {
    play("border", 6, "");
    for (unsigned y = 0; y < 240; y++)
        for (unsigned x = 0; x < 320; x++)
            assert_int_equal(pixel(x, y), x >= 8 && x < 312 && y >= 8 && y < 232 ? 0x00F800 : 0);
    play("border", 6, "--set picture.widescreen=16:9");
    assert_true(picture.width > 400);
    assert_int_equal(pixel(0, 120), 0x00F800);
    assert_int_equal(pixel(picture.width - 1, 120), 0x00F800);
}

TEST(a_translucent_cover_fades_what_earlier_frames_drew) {
    play("trails", 8, "");
    unsigned newest = 7;
    while (newest && !pixel(20 * newest + 8, 108))
        newest--;
    assert_true(newest >= 3);
    for (unsigned age = 0; age <= 3; age++)
        assert_in_range(pixel(20 * (newest - age) + 8, 108) & 0xFF, (248 >> age) - 8,
                        (248 >> age) + 8);
    assert_int_equal(number_in("s.json", "read_backs"), 0);
}

TEST(a_mirror_in_the_projection_is_kept_and_a_capture_has_the_stack_depth) {
    play("mirror", 6, "--capture s.capture");
    assert_int_equal(pixel(240, 120), 0xF80000);
    assert_int_equal(pixel(80, 120), 0);
    assert_int_equal(pixel(160, 60), 0x00F800);
    assert_string_equal(
        shell("ferry info s.capture --json | grep -o 'stack depth.*[0-9]' | tr -dc 0-9").out, "21");
    play("mirror", 6, "--set picture.widescreen=16:9 --set picture.interpolation=on");
    assert_int_equal(pixel(picture.width / 2 + 80, 120), 0xF80000);
    assert_int_equal(pixel(picture.width / 2 - 80, 120), 0);
}

TEST(play_reads_nothing_back_and_a_thumbnail_is_still_right) {
    play("thumbnail", 10, "--set picture.resolution=2");
    assert_int_equal(pixel(320, 240), 0x00F800);
    assert_int_equal(number_in("s.json", "read_backs"), 0);
    assert_int_equal(number_in("s.json", "read_back_batches"), 0);
    play("thumbnail", 18, "--set picture.resolution=2");
    assert_int_equal(number_in("s.json", "read_backs"), 1);
    assert_int_equal(pixel(200, 200), 0x0000F8);
    assert_int_equal(pixel(240, 230), 0xF80000);
    assert_int_equal(pixel(320, 240), 0);
}

/* A quarter's square root. */
static bool is_lit(unsigned x, unsigned y) {
    return pixel(x, y) == 0x787878 || pixel(x, y) == 0x808080;
}

TEST(the_diorama_has_the_gamma_and_closes_cracks) {
    play("crack", 30, "--vr=simulated --set vr.presentation=diorama --set simulator.eye_size=192");
    unsigned lit = 0, cracks = 0;
    for (unsigned y = 1; y + 1 < picture.height; y++)
        for (unsigned x = 0; x < picture.width; x++) {
            lit += is_lit(x, y);
            cracks += is_lit(x, y - 1) && is_lit(x, y + 1) && !is_lit(x, y);
        }
    assert_true(lit > 2000);
    assert_int_equal(cracks, 0);
}

TEST(a_state_brings_its_picture_back) {
    play("mirror", 6, "--save-state s.state");
    shell("mv s.png before.png");
    play("mirror", 0, "--load-state s.state");
    shell("cmp s.png before.png");
}

static int stop(void **state) {
    free(picture.pixels);
    return shell_stop(state);
}

int main(void) {
    return RUN_TESTS(.start = shell_start, .stop = stop);
}
