/* Copies to the display, and the scan-out. */
#include "frame/skip.h"
#include "rig.h"

#define GREY(level) (0x01010100U * (level) | 0xFF)
#define YUYV_WHITE 0xEB80EB80U
#define YUYV_RED 0x515A51F0U

static void cpu_draws(unsigned x, unsigned y, uint32_t pair) {
    store_be32(rig.ram + RIG_DISPLAY + y * SCREEN_STRIDE + 2 * x, pair);
}

static void copy_to_display(int y, int height, uint32_t address, uint32_t control) {
    copy(0, y, SCREEN_WIDTH, height, address, SCREEN_STRIDE, with(COPY_TO_DISPLAY, 1) | control);
}

TEST(the_cpu_draws_a_picture_by_itself) {
    cpu_draws(10, 20, YUYV_RED);
    rig_show(&rig_scan);
    assert_pixel(11, 20, RED);
    cpu_draws(10, 20, YUYV_WHITE);
    rig_show(&rig_scan);
    assert_pixel(11, 20, WHITE);
}

TEST(the_cpu_draws_over_a_copy_until_the_next) {
    fill(BLUE);
    copy_screen(RIG_DISPLAY);
    rig_flush();
    cpu_draws(100, 50, YUYV_WHITE);
    rig_show(&rig_scan);
    assert_pixel(101, 50, WHITE);
    assert_pixel(102, 50, BLUE);
    rig_show_screen();
    assert_pixel(101, 50, BLACK);
}

TEST(an_unchanged_picture_costs_no_pass) {
    fill(RED);
    rig_show_screen();
    Frame *frame = rig_frame(&rig_scan);
    assert_true(frame->picture && !frame->passes.count);
    frame_destroy(frame);
    rig_show(&rig_scan);
    assert_pixel(0, 0, RED);
    rig_show(&(GxScanOut){0});
    assert_pixel(0, 0, BLACK);
}

TEST(each_buffer_keeps_its_own_copy) {
    GxScanOut other = rig_scan;
    other.address[0] += SCREEN_STRIDE * SCREEN_HEIGHT;
    fill(RED);
    copy_screen(RIG_DISPLAY);
    fill(GREEN);
    copy_screen(other.address[0]);
    rig_show(&rig_scan);
    assert_pixel(639, 479, RED);
    rig_show(&other);
    assert_pixel(0, 0, GREEN);
}

TEST(halves_copied_apart_make_one_interlaced_picture) {
    fill(RED);
    set_scissor(0, 1, SCREEN_WIDTH, 1);
    fill(GREEN);
    copy_to_display(0, 240, RIG_DISPLAY, 0);
    fill(BLUE);
    copy_to_display(0, 240, RIG_DISPLAY + 240 * SCREEN_STRIDE, 0);
    rig_show(&(GxScanOut){{RIG_DISPLAY, RIG_DISPLAY + SCREEN_STRIDE},
                          2,
                          2 * SCREEN_STRIDE,
                          SCREEN_WIDTH,
                          SCREEN_HEIGHT});
    assert_pixel(9, 1, GREEN);
    assert_pixel(9, 2, RED);
    assert_pixel(9, 240, RED);
    assert_pixel(9, 241, BLUE);
}

TEST(the_filter_mixes_three_lines) {
    set_scissor(0, 10, SCREEN_WIDTH, 1);
    fill(WHITE);
    load_bp(BP_COPY_FILTER, 4 | 4 << 6 | 10 << 12 | 12 << 18);
    load_bp(BP_COPY_FILTER + 1, 10 | 12 << 6 | 12 << 12);
    rig_show_screen();
    assert_pixel(0, 9, GREY(255 * 24 / 64));
    assert_pixel(0, 10, GREY(255 * 32 / 64));
    assert_pixel(0, 11, GREY(255 * 8 / 64));
}

TEST(the_filter_can_be_left_out_of_a_copy_from_anywhere) {
    rig_show_screen();
    set_scissor(0, 10, SCREEN_WIDTH, 1);
    fill(WHITE);
    load_bp(BP_COPY_FILTER, 8 | 8 << 6 | 10 << 12 | 12 << 18);
    load_bp(BP_COPY_FILTER + 1, 10 | 8 << 6 | 8 << 12);
    copy_to_display(4, SCREEN_HEIGHT, RIG_DISPLAY, 0);
    render_set_quality(rig.renderer, &(RenderQuality){.keeps_lines = true});
    rig_show(&rig_scan);
    render_set_quality(rig.renderer, &(RenderQuality){0});
    assert_pixel(0, 5, BLACK);
    assert_pixel(0, 6, WHITE);
    assert_pixel(0, 7, BLACK);
}

/* Of six frames that each fill the screen and copy it, those that keep a draw after skipping. */
static unsigned frames_left(uint32_t control) {
    enum { FRAMES = 6 };
    Frame *frames[FRAMES], *fewer[FRAMES];
    for (unsigned i = 0; i < FRAMES; i++) {
        fill(RED);
        copy_to_display(0, SCREEN_HEIGHT, RIG_DISPLAY, control);
        frames[i] = rig_frame(&rig_scan);
    }
    frame_skip(frames, FRAMES, FRAME_SKIP_DRAWS, fewer);
    unsigned left = 0;
    for (unsigned i = 0; i < FRAMES; i++) {
        array_each(draw, &fewer[i]->draws) {
            left += draw->role == FRAME_ROLE_ORTHOGRAPHIC && draw->index_count;
        }
        frame_destroy(frames[i]);
        frame_destroy(fewer[i]);
    }
    return left;
}

TEST(frames_can_be_skipped_only_if_the_game_clears_them) {
    assert_int_equal(frames_left(with(COPY_CLEAR, 1)), 2);
    assert_int_equal(frames_left(0), 6);
}

TEST(a_copy_stretches_and_applies_gamma) {
    set_scissor(0, 0, SCREEN_WIDTH, 100);
    fill(GREY(64));
    load_bp(BP_COPY_SCALE, 128);
    copy_to_display(0, 241, RIG_DISPLAY, with(COPY_SCALE_IS_STEP, 1) | with(COPY_GAMMA, 2));
    rig_show(&rig_scan);
    assert_pixel(0, 198, GREY(136));
    assert_pixel(0, 200, BLACK);
    assert_pixel(0, 479, BLACK);
}

TEST(a_clear_heeds_its_rectangle_and_the_write_mask) {
    fill(RED);
    load_bp(BP_CLEAR_GB, 0xFF00);
    copy_to_display(0, 10, RIG_DISPLAY, with(COPY_CLEAR, 1));
    load_bp(BP_BLEND, 0);
    copy_to_display(10, 10, RIG_DISPLAY, with(COPY_CLEAR, 1));
    rig_show_screen();
    assert_pixel(0, 9, GREEN);
    assert_pixel(0, 10, RED);
}

TEST(the_cpu_pokes_colour_and_depth) {
    enum { PE_DEPTH = 0, PE_BLEND = 2, ROW = 1 << 12, DEPTH_PLANE = 1 << 22 };
    gx_pe_write(rig.gx, PE_DEPTH,
                with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_ALWAYS) | with(DEPTH_WRITE, 1));
    gx_pe_write(rig.gx, PE_BLEND, WRITE_BOTH);
    for (unsigned y = 5; y <= 6; y++)
        gx_efb_write(rig.gx, y * ROW + 4 * 8, 0x00FFFFFF);
    gx_efb_write(rig.gx, DEPTH_PLANE + 5 * ROW + 4 * 8, 0x100);
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_LESS));
    fill(GREY(99));
    rig_show_screen();
    assert_pixel(8, 5, WHITE);
    assert_pixel(8, 6, GREY(99));
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down);
}
