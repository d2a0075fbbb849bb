/* What the sweep cannot ask of Dolphin's software renderer, and enhanced replays of it. */
#include "formats/gx_texture.h"
#include "rig.h"

#include <math.h>

enum { PE_BLEND = 2, PE_COUNTERS = 0x18, EARLY_OUT = 1, LATE_OUT = 3, BLENDED = 4 };

static uint32_t peek(unsigned x, unsigned y) {
    rig_flush();
    return gx_efb_read(rig.gx, y << 12 | x << 2);
}

static void set_depth(unsigned compare) {
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, compare) | with(DEPTH_WRITE, 1));
}

/* The table is the one that libogc's GX_InitFogAdjTable makes for a view of 90 degrees. */
TEST(fog_range_goes_by_the_distance_from_the_eye) {
    uint32_t table[10];
    for (unsigned i = 0; i < 10; i++)
        table[i] = (uint32_t)(256 * hypot(1, (i + 1) / 10.0));
    for (unsigned i = 0; i < 5; i++)
        load_bp(BP_FOG_TABLE + i, table[2 * i] | table[2 * i + 1] << 12);
    load_bp(BP_FOG_RANGE, with(RANGE_ENABLE, 1) | (342 + 320));
    load_bp(BP_FOG_A, 0x3F800); /* One. */
    load_bp(BP_FOG_C, with(FOG_TYPE, 2) | with(FOG_ORTHOGRAPHIC, 1));
    load_bp(BP_FOG_COLOR, 0xFF);
    fill(BLACK);
    for (unsigned x = 0; x < SCREEN_WIDTH; x += 29) {
        long expected = lround(127.5 * hypot(1, (x + 0.5 - 320) / 320));
        assert_in_range(peek(x, 9), expected - 2, expected + 2);
    }
}

static uint32_t counter(unsigned which) {
    rig_flush();
    uint32_t low = gx_pe_read(rig.gx, PE_COUNTERS + 4 * which);
    return 4 * (gx_pe_read(rig.gx, PE_COUNTERS + 4 * which + 2) << 16 | low);
}

TEST(counters_count_the_pixels_that_pass_even_if_they_are_cleared_away) {
    draw_rectangle(-1, 1, 1, -1, 0.75F, RED);
    draw_rectangle(-1, 1, 0, -1, 0.25F, RED);
    load_bp(BP_CLEAR_COUNTERS, 0xAAA);
    draw_rectangle(0, 1, 1, 0, 0.75F, RED);
    set_depth(COMPARE_LESS);
    fill(GREEN);
    copy_screen(RIG_DISPLAY);
    frame_destroy(rig_frame(&rig_scan));
    fill(BLUE);
    assert_int_equal(counter(BLENDED), 640 * 480 * 7 / 4);
    assert_int_equal(counter(LATE_OUT), 640 * 480 * 7 / 4);
    assert_int_equal(counter(EARLY_OUT), 0);
    load_bp(BP_CLEAR_COUNTERS, 0xAAA);
    assert_int_equal(counter(BLENDED), 0);
}

TEST(multisampling_softens_an_edge) {
    load_bp(BP_PIXEL, PIXEL_RGB565);
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_MULTISAMPLE, 1));
    fill(BLACK);
    draw_rectangle(-1, 1, 0.5F / 320, -1, 0.5F, WHITE);
    assert_int_equal(peek(319, 9), 0xFFFFFF);
    assert_in_range(peek(320, 9) & 0xFF, 0x70, 0x90);
    assert_int_equal(peek(321, 9), 0);
}

TEST(the_cpus_writes_are_blended) {
    fill(BLUE);
    rig_flush();
    gx_pe_write(rig.gx, PE_BLEND,
                WRITE_BOTH | with(BLEND_ENABLE, 1) | with(BLEND_SOURCE, FACTOR_SOURCE_ALPHA) |
                    with(BLEND_TARGET, FACTOR_SOURCE_ALPHA + 1));
    gx_efb_write(rig.gx, 0, 0x40FF0000);
    assert_in_range(rig_difference(peek(0, 0) << 8, 0x3F00BF00), 0, 1);
}

static void show_enlarged(void) {
    rig_show(&rig_scan);
    render_set_quality(rig.renderer, &(RenderQuality){.scale = 2});
}

static int restore_quality(void **state) {
    (void)state;
    render_set_quality(rig.renderer, &(RenderQuality){0});
    return 0;
}

/* The plane runs from 0.25 at the left to 0.75 at the right. */
TEST_WITH(a_frozen_depth_holds_in_an_enhanced_replay_and_across_a_retrace, rig_set_up,
          restore_quality) {
    show_enlarged();
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_CULL, CULL_ALL));
    begin(DRAW_TRIANGLES, 3);
    put_vertex(&(Vertex){.position = {-1, 1, -0.25F}});
    put_vertex(&(Vertex){.position = {1, 1, -0.75F}});
    put_vertex(&(Vertex){.position = {-1, 0, -0.25F}});
    rig_show(&rig_scan);
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_FREEZE_DEPTH, 1));
    draw_rectangle(-1, 1, 1, -1, 0.1F, RED);
    load_bp(BP_MODE, PLAIN_MODE);
    set_depth(COMPARE_LESS);
    fill(GREEN);
    rig_show_screen();
    assert_pixel(630, 700, RED);
    assert_pixel(650, 700, GREEN);
}

TEST_WITH(a_texture_of_two_copies_needs_no_read_back_and_keeps_their_resolution, rig_set_up,
          restore_quality) {
    show_enlarged();
    uint64_t reads = frame_history_counts().reads;
    for (unsigned half = 0; half < 2; half++) {
        fill(half ? BLUE : RED);
        draw_rectangle(-1, 1, -1 + 4.5F / 320, -1, 0.5F, WHITE);
        copy(0, 0, 8, 8, RIG_HEAP + 64 * half, 128, copy_format(COPY_RGB565));
    }
    set_texture(0, RIG_HEAP, GX_TEXTURE_RGB565, 16, 8);
    show_texture();
    fill(0);
    rig_show_screen();
    assert_pixel(4 * 80 + 20, 100, WHITE);
    assert_pixel(4 * 80 + 60, 100, RED);
    assert_pixel(12 * 80 + 60, 100, BLUE);
    assert_int_equal(frame_history_counts().reads, reads);
}

TEST_WITH(an_enhanced_replay_leaves_blending_to_the_gpu, rig_set_up, restore_quality) {
    show_enlarged();
    fill(BLUE);
    load_bp(BP_BLEND, WRITE_BOTH | with(BLEND_ENABLE, 1) | with(BLEND_SOURCE, FACTOR_SOURCE_ALPHA) |
                          with(BLEND_TARGET, FACTOR_SOURCE_ALPHA + 1));
    fill(0xFF000040);
    load_bp(BP_BLEND, WRITE_BOTH | with(BLEND_LOGIC_ENABLE, 1) | with(BLEND_LOGIC, 6));
    draw_rectangle(0, 1, 1, -1, 0.5F, GREEN);
    rig_show_screen();
    assert_pixel(100, 100, 0x3F00BFFF);
    assert_pixel(900, 100, 0x3FFFBFFF);
}

TEST_WITH(a_change_of_format_and_back_keeps_an_enhanced_picture, rig_set_up, restore_quality) {
    show_enlarged();
    render_set_quality(rig.renderer, &(RenderQuality){.scale = 2, .samples = 4});
    fill(0x123456FF);
    draw_rectangle(-1, 1, -1 + 4.5F / 320, -1, 0.5F, WHITE);
    load_bp(BP_PIXEL, PIXEL_RGBA6);
    draw_rectangle(0, 1, 1, -1, 0.5F, 0xFF000000);
    load_bp(BP_PIXEL, PIXEL_RGB8);
    rig_show_screen();
    assert_pixel(8, 100, WHITE);
    assert_pixel(9, 100, 0x123456FF);
    assert_pixel(900, 100, 0xFC0000FF);
}

/* Taking nothing away leaves a colour as it is on the console, and alpha has the same combiner. */
TEST(alpha_subtracts_as_colour_does) {
    load_bp(BP_MODE, PLAIN_MODE | with(MODE_LAST_STAGE, 1));
    load_bp(BP_COMBINER + 1, with(ALPHA_A, ALPHA_ZERO) | with(ALPHA_B, ALPHA_ZERO) |
                                 with(ALPHA_C, ALPHA_ZERO) | with(ALPHA_D, ALPHA_RASTER) |
                                 with(TEV_SUBTRACT, 1));
    set_stage(1, COLOR_PREVIOUS + 1, ALPHA_ZERO);
    fill(0x00000080);
    assert_int_equal(peek(0, 0) & 0xFFFFFF, 0x808080);
}

TEST(halving_a_copy_of_even_depth_leaves_its_sixteen_bits) {
    set_depth(COMPARE_ALWAYS);
    draw_rectangle(-1, 1, 1, -1, 0x123480 / (float)GX_DEPTH_RANGE, RED);
    load_bp(BP_PIXEL, PIXEL_DEPTH);
    for (unsigned halve = 0; halve < 2; halve++) {
        copy(0, 0, 8, 8, RIG_HEAP, 64, copy_format(COPY_RG8) | with(COPY_HALVE, halve));
        rig_flush();
        assert_int_equal(load_be16(rig.ram + RIG_HEAP), 0x3412);
    }
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down);
}
