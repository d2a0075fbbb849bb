/* The DP registers, and pictures on their ways between the GPU, RAM and the TV. */
#include "base/log.h"
#include "frame/shot.h"
#include "rig.h"

enum { STATUS_FROZEN = 2, STATUS_BUSY = 0x28, STATUS_START_VALID = 0x400 };
enum { SET_FROM_DMEM = 2, THAW = 4, FREEZE = 8, ROW = 2 * SCREEN_WIDTH };
enum { RED = 0xF801, GREEN = 0x07C1, BLUE = 0x003F, BOTH = 0x10001U };

static uint64_t reads_before;

static uint64_t reads(void) {
    return frame_history_counts().reads - reads_before;
}

static int set_up(void **state) {
    (void)state;
    rig_start(true, RGBA16);
    reads_before = frame_history_counts().reads;
    return 0;
}

static volatile uint8_t *at(uint32_t image, unsigned x, unsigned y) {
    return rig.ram + image + y * ROW + 2 * x;
}

static uint16_t peek(uint32_t image, unsigned x, unsigned y) {
    return at(image, x, y)[0] << 8 | at(image, x, y)[1];
}

static void poke(uint32_t image, unsigned x, unsigned y, uint16_t value) {
    at(image, x, y)[0] = value >> 8;
    at(image, x, y)[1] = value;
}

static void paint(Box box, uint32_t color) {
    fill(box, color * BOTH);
}

TEST(a_frozen_rdp_waits_and_a_full_sync_interrupts) {
    sync_full();
    rdp_write(rig.rdp, DP_STATUS, FREEZE);
    rdp_write(rig.rdp, DP_START, rig.start);
    rdp_write(rig.rdp, DP_START, 0);
    assert_true(rdp_read(rig.rdp, DP_STATUS) & STATUS_START_VALID);
    rdp_write(rig.rdp, DP_END, rig.end);
    assert_int_equal(rdp_read(rig.rdp, DP_CURRENT), rig.start);
    assert_int_equal(rig.interrupts, 0);
    rdp_write(rig.rdp, DP_STATUS, THAW);
    assert_int_equal(rdp_read(rig.rdp, DP_CURRENT), rig.end);
    assert_int_equal(rig.interrupts, 1);
    assert_false(rdp_read(rig.rdp, DP_STATUS) & (STATUS_BUSY | STATUS_FROZEN | STATUS_START_VALID));
}

TEST(a_command_may_begin_in_ram_and_end_in_dmem) {
    modes(PLAIN, 0);
    primitive_color(0xF80000FF);
    combine(JUST(PRIMITIVE), JUST(PRIMITIVE));
    texture_rectangle(0, WHOLE_SCREEN, 0xE900, 0, 0, 0);
    rig.end -= 8;
    memcpy(rig.dmem + 0xFF8, rig.ram + rig.end, 8);
    rig_run();
    rdp_write(rig.rdp, DP_STATUS, SET_FROM_DMEM);
    rdp_write(rig.rdp, DP_START, 0x1FF8);
    rdp_write(rig.rdp, DP_END, 0x2000);
    assert_int_equal(rig.interrupts, 0);
    assert_int_equal(peek(RIG_SCREEN, 9, 9), RED);
}

TEST(the_cpu_alone_can_draw_the_picture) {
    poke(RIG_SCREEN, 319, 239, GREEN);
    rig_show();
    assert_pixel(319, 239, 0x00F800);
    poke(RIG_SCREEN, 319, 239, 0x4211);
    rig.vi[VI_CONTROL] |= 8; /* Gamma. */
    rig_show();
    assert_pixel(319, 239, 0x808080);
    rig.vi[VI_ACROSS] = 0;
    rig_show();
    assert_pixel(319, 239, 0);
}

TEST(what_the_rdp_does_not_draw_over_comes_back_to_the_bit) {
    for (unsigned i = 0; i < 0x10000; i++)
        poke(RIG_SCREEN, i, 0, i);
    paint((Box){0, 239, 1, 1}, RED);
    rig_run();
    for (unsigned i = 0; i < 0x10000; i++)
        assert_int_equal(peek(RIG_SCREEN, i, 0), i);
    assert_int_equal(reads(), 1);
}

TEST(interlaced_fields_make_one_steady_picture) {
    rig.vi[VI_CONTROL] |= 0x40;
    rig.vi[VI_WIDTH] = 2 * SCREEN_WIDTH;
    poke(RIG_SCREEN, 5, 401, RED);
    for (unsigned field = 0; field < 3; field++) {
        rig.vi[VI_ORIGIN] = RIG_SCREEN + field % 2 * ROW;
        rig_show();
        assert_int_equal(rig.picture.height, 480);
        assert_pixel(5, 401, 0xF80000);
    }
}

TEST(the_cpu_draws_under_the_rdp_and_over_it_at_no_cost_in_resolution) {
    static const float turn[4][4] = {{1, 0.3F}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    rig_show();
    render_set_quality(rig.renderer, &(RenderQuality){.scale = 4});
    poke(RIG_SCREEN, 10, 50, BLUE);
    rig_begin_list();
    viewport(WHOLE_SCREEN);
    matrix(lens, MATRIX_PROJECTION | MATRIX_LOAD);
    matrix(turn, MATRIX_LOAD);
    geometry(HAS_SHADE);
    modes(PLAIN, 0);
    combine(JUST(SHADE), JUST(SHADE));
    square(0, 0, -100, 40, 0xF80000FF);
    end_list();
    assert_true(rig_run_list(F3DEX2_NAME));
    poke(RIG_SCREEN, 160, 120, GREEN);
    assert_int_equal(peek(RIG_SCREEN, 161, 120), RED);
    rig_show();
    assert_int_equal(reads(), 1);
    assert_pixel(41, 201, 0x0000F8);
    assert_pixel(641, 481, 0x00F800);
    assert_pixel(644, 481, 0xF80000);
    unsigned edges = 0;
    for (unsigned y = 400; y < 440; y++)
        for (unsigned x = 1; x < 600; x++)
            edges |= (x > 100 && rig_pixel(x, y) != rig_pixel(x - 1, y)) << x % 4;
    assert_int_equal(edges, 15);
}

static void copy_from(uint32_t image, Box from, int x, int y) {
    texture_image(image, RGBA16, SCREEN_WIDTH);
    tile(0, RGBA16, (from.width + 3) / 4, 0, 0);
    load_tile(0, from);
    modes(COPY, 0);
    texture_rectangle(0, (Box){x, y, from.width, from.height}, 32 * from.x, 32 * from.y, 4096,
                      1024);
}

TEST(a_picture_is_a_texture_without_being_read_back) {
    color_image(RIG_SPARE, RGBA16, SCREEN_WIDTH);
    paint(WHOLE_SCREEN, BLUE);
    paint((Box){50, 60, 2, 2}, RED);
    color_image(RIG_SCREEN, RGBA16, SCREEN_WIDTH);
    copy_from(RIG_SPARE, (Box){48, 56, 16, 16}, 100, 100);
    copy_from(RIG_SCREEN, (Box){100, 100, 8, 8}, 200, 200);
    texture_image(RIG_SPARE + 60 * ROW, RGBA16, 1);
    tile(7, RGBA16, 0, 0, 0);
    load_block(7, 4 * SCREEN_WIDTH, ROW / 8);
    tile(0, RGBA16, ROW / 8, 0, 0);
    tile_size(0, (Box){0, 0, SCREEN_WIDTH, 4});
    texture_rectangle(0, (Box){0, 10, SCREEN_WIDTH, 4}, 0, 0, 4096, 1024);
    rig_show();
    assert_pixel(102, 104, 0xF80000);
    assert_pixel(104, 104, 0x0000F8);
    assert_pixel(203, 205, 0xF80000);
    assert_pixel(51, 11, 0xF80000);
    assert_pixel(51, 12, 0x0000F8);
    assert_int_equal(reads(), 0);
}

TEST(a_picture_in_another_format_comes_through_ram) {
    color_image(RIG_SPARE, RGBA16, SCREEN_WIDTH);
    paint(WHOLE_SCREEN, 0x8001);
    color_image(RIG_SCREEN, RGBA16, SCREEN_WIDTH);
    texture_image(RIG_SPARE, RGBA16, SCREEN_WIDTH);
    tile(0, IA16, 2, 0, 0);
    load_tile(0, (Box){0, 0, 8, 8});
    modes(PLAIN, 0);
    combine(JUST(TEXEL0), JUST(TEXEL0));
    texture_rectangle(0, (Box){0, 0, 8, 8}, 0, 0, 1024, 1024);
    rig_show();
    assert_pixel(4, 4, 0x808080);
    assert_int_equal(reads(), 1);
}

TEST(a_colour_image_may_be_a_part_of_another) {
    paint(WHOLE_SCREEN, BLUE);
    color_image(RIG_SCREEN + 100 * ROW + 2 * 40, RGBA16, SCREEN_WIDTH);
    scissor((Box){0, 0, 20, 20});
    paint(WHOLE_SCREEN, RED);
    rig_show();
    assert_pixel(40, 100, 0xF80000);
    assert_pixel(59, 119, 0xF80000);
    assert_pixel(60, 119, 0x0000F8);
    assert_int_equal(reads(), 0);
}

TEST(a_small_image_leaves_the_ram_after_it_alone) {
    rig.ram[RIG_SPARE + 16 * 16] = 0x5A;
    color_image(RIG_SPARE, I8, 16);
    fill((Box){0, 0, 16, 16}, 0x11223377);
    rig_run();
    assert_int_equal(*(volatile uint8_t *)(rig.ram + RIG_SPARE + 16 * 16), 0x5A);
    assert_int_equal(reads(), 0);
    assert_int_equal(*(volatile uint8_t *)(rig.ram + RIG_SPARE + 255), 0x77);
}

TEST(loads_from_beside_a_small_image_do_not_read_it_back) {
    color_image(RIG_SPARE, I8, 16);
    fill((Box){0, 0, 16, 16}, 0x11223377);
    for (unsigned i = 0; i < 4; i++)
        load_palette(RIG_SPARE + 16 * 16, 0, 256);
    rig_run();
    assert_int_equal(reads(), 0);
}

static void draw_at_depth(Box box, uint32_t z, uint32_t rgba) {
    modes(PLAIN, DEPTH_TEST | DEPTH_WRITE | PRIMITIVE_DEPTH);
    combine(JUST(PRIMITIVE), JUST(PRIMITIVE));
    put(0xEE000000, z << 16);
    primitive_color(rgba);
    rectangle(box);
}

/* Three bits count the leading ones, and eleven follow them. */
TEST(the_cpu_reads_and_writes_depths) {
    color_image(RIG_DEPTH, RGBA16, SCREEN_WIDTH);
    paint(WHOLE_SCREEN, 0xFFFC);
    color_image(RIG_SCREEN, RGBA16, SCREEN_WIDTH);
    draw_at_depth((Box){0, 100, 10, 10}, 0x2000, 0xF80000FF);
    draw_at_depth((Box){10, 100, 10, 10}, 0x7F80, 0xF80000FF);
    rig_run();
    assert_int_equal(peek(RIG_DEPTH, 5, 105), 0x400 << 2);
    assert_int_equal(peek(RIG_DEPTH, 15, 105), 7 << 13 | 0x400 << 2);
    assert_int_equal(peek(RIG_DEPTH, 25, 105), 0xFFFC);
    poke(RIG_DEPTH, 25, 105, 0);
    draw_at_depth(WHOLE_SCREEN, 0x4000, 0x00F800FF);
    rig_show();
    assert_pixel(5, 105, 0xF80000);
    assert_pixel(15, 105, 0x00F800);
    assert_pixel(25, 105, 0);
}

TEST(an_old_depth_image_that_is_put_to_another_use_keeps_what_the_cpu_wrote) {
    enum { UNALIGNED = RIG_DEPTH + 0x400, SIZE = ROW * SCREEN_HEIGHT };
    depth_image(UNALIGNED);
    draw_at_depth(WHOLE_SCREEN, 0x2000, 0xF80000FF);
    modes(PLAIN, DEPTH_WRITE | PRIMITIVE_DEPTH);
    rectangle(WHOLE_SCREEN);
    rig_run();
    for (unsigned i = 0; i < SIZE / 2; i++)
        poke(UNALIGNED, i, 0, 0);
    assert_int_equal(reads(), 1);
    for (unsigned i = 0; i < SIZE / 2; i++)
        assert_int_equal(peek(UNALIGNED, i, 0), 0);
}

TEST(depths_that_a_transfer_clears_are_not_read_back) {
    enum { SIZE = ROW * SCREEN_HEIGHT, PIECE = 2560 };
    for (unsigned frame = 0; frame < 2; frame++) {
        for (uint32_t done = 0; done < SIZE; done += PIECE) {
            rdp_before_transfer(rig.rdp, RIG_DEPTH + done, PIECE);
            memset(rig.ram + RIG_DEPTH + done, 0xFF, PIECE);
        }
        draw_at_depth(WHOLE_SCREEN, 0x1000 << frame, 0xF80000FF >> 8 * frame);
        rig_show();
    }
    assert_pixel(100, 100, 0x00F800);
    assert_int_equal(reads(), 0);
}

/* Right-angled, with its corner at the top left, and 64 pixels each way. */
static void flat_triangle(uint32_t x, uint32_t z) {
    put(0xC9800100, 0);
    put((x + 64) << 16, -0x10000);
    put(x << 16, 0);
    put(x << 16, 0);
    put(z << 16, 0);
    put(0, 0);
}

TEST(projected_triangles_get_a_distance_for_stereo_but_are_not_widened) {
    modes(PLAIN, DEPTH_WRITE);
    flat_triangle(0, 0x4000);
    flat_triangle(100, 0x7000);
    rig_run();
    Frame *frame = rdp_take_frame(rig.rdp, rig.vi);
    FrameReel reel = {0};
    assert_int_equal(frame_reel_add(&reel, frame), FRAME_NEWS_SHOT);
    assert_true(reel.shot->has_scene && !frame_shot_widens(reel.shot));
    const FrameDraw *draw = frame->draws.items;
    while (draw->role != FRAME_ROLE_PROJECTED)
        draw++;
    const uint8_t *vertices = frame->vertices.items + draw->vertex_offset;
    assert_float_equal(frame_position(draw, vertices, 0).z, -2, 0.1);
    assert_float_equal(frame_position(draw, vertices, 3).z, -8, 0.1);
    frame_reel_clear(&reel);
    frame_destroy(frame);
}

TEST(a_picture_outside_ram_is_reported_and_skipped) {
    uint64_t faults = log_count(LOG_GUEST);
    color_image(RIG_RAM_SIZE - ROW, RGBA16, SCREEN_WIDTH);
    paint(WHOLE_SCREEN, RED);
    rig.vi[VI_ORIGIN] = RIG_RAM_SIZE - ROW;
    rig_show();
    assert_pixel(0, 0, 0);
    assert_true(log_count(LOG_GUEST) > faults);
}

TEST(a_fill_that_starts_inside_a_row_stays_inside_its_target) {
    paint(WHOLE_SCREEN, RED);
    color_image(RIG_SCREEN + ROW / 2, RGBA16, SCREEN_WIDTH);
    paint(WHOLE_SCREEN, GREEN);
    rig_run();
    Frame *frame = rdp_take_frame(rig.rdp, rig.vi);
    array_each(draw, &frame->draws) {
        assert_in_range(draw->view.scissor.x + draw->view.scissor.width, 1, SCREEN_WIDTH);
    }
    frame_destroy(frame);
    assert_int_equal(peek(RIG_SCREEN, SCREEN_WIDTH / 2 - 1, 0), RED);
    assert_int_equal(peek(RIG_SCREEN, SCREEN_WIDTH / 2, 0), GREEN);
}

TEST(pictures_that_each_start_in_the_last_make_no_target_too_tall_for_a_gpu) {
    enum { WIDTH = 8, ROWS = 1000, STEP = 2 * WIDTH * (ROWS - 1), PICTURES = 40 };
    const Box all = {0, 0, WIDTH, ROWS};
    scissor(all);
    for (unsigned i = 0; i < PICTURES; i++) {
        color_image(RIG_HEAP + i * STEP, RGBA16, WIDTH);
        paint(all, i % 2 ? GREEN : RED);
    }
    rig_run();
    Frame *frame = rdp_take_frame(rig.rdp, rig.vi);
    array_each(pass, &frame->passes) assert_in_range(pass->color->height, 1, 1024);
    frame_destroy(frame);
    for (unsigned i = 0; i < PICTURES; i++)
        assert_int_equal(peek(RIG_HEAP + i * STEP, 0, 0), i % 2 ? GREEN : RED);
}

int main(void) {
    return RUN_TESTS(.set_up = set_up, .stop = rig_tear_down);
}
