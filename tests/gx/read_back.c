/* The guest reads its picture: from copies in RAM, through the EFB's window, and as a box. */
#include "formats/gx_texture.h"
#include "frame/history.h"
#include "machine/watch.h"
#include "rig.h"

#include <unistd.h>

enum {
    PE_ALPHA_READ = 8,
    PE_BOUNDS = 0x10,
    EFB_DEPTH = 1 << 22,
    SIDE = 64,
    SIZE = 2 * SIDE * SIDE
};

static FrameHistoryCounts before;

static int set_up(void **state) {
    before = frame_history_counts();
    return rig_set_up(state);
}

static uint64_t reads(void) {
    return frame_history_counts().reads - before.reads;
}

static uint64_t replayed(void) {
    return frame_history_counts().draws_replayed - before.draws_replayed;
}

static void copy_square(uint32_t address) {
    copy(0, 0, SIDE, SIDE, address, 8 * SIDE, copy_format(COPY_RGB565));
    rig_flush();
}

static void end_frame(void) {
    copy_screen(RIG_DISPLAY);
    frame_destroy(rig_frame(&rig_scan));
}

static uint16_t texel_at(uint32_t address) {
    return __builtin_bswap16(*(volatile uint16_t *)(rig.ram + address));
}

static uint32_t peek(unsigned x, unsigned y, uint32_t kind) {
    rig_flush();
    return gx_efb_read(rig.gx, kind | y << 12 | x << 2);
}

static void play(unsigned frames, uint32_t texture) {
    for (unsigned i = 0; i < frames; i++) {
        stream_reset();
        fill(i % 2 ? GREEN : BLUE);
        copy_square(texture);
        set_texture(0, texture, GX_TEXTURE_RGB565, SIDE, SIDE);
        show_texture();
        fill(WHITE);
        end_frame();
    }
}

TEST(play_reads_nothing_back_and_a_thumbnail_from_long_ago_is_still_right) {
    uint32_t thumbnail = RIG_HEAP, texture = RIG_HEAP + SIZE;
    fill(RED);
    copy_square(thumbnail);
    play(3 * FRAME_HISTORY_FRAMES, texture);
    assert_int_equal(reads() + replayed(), 0);
    assert_int_equal(texel_at(thumbnail + SIZE - 2), 0xF800);
    assert_int_equal(texel_at(thumbnail), 0xF800);
    assert_int_equal(reads(), 1);
    assert_in_range(replayed(), 2, 16);
    assert_int_equal(texel_at(texture), 0x07E0);
}

TEST(a_picture_that_is_never_cleared_is_right_and_its_history_is_bounded) {
    enum { FRAMES = FRAME_HISTORY_FRAMES + 30 };
    load_bp(BP_BLEND,
            WRITE_BOTH | with(BLEND_ENABLE, 1) | with(BLEND_SOURCE, 1) | with(BLEND_TARGET, 1));
    set_scissor(0, 0, 4, 4);
    uint32_t start = peek(1, 1, 0);
    before = frame_history_counts();
    for (unsigned i = 0; i < FRAMES; i++) {
        fill(0x000001FF);
        frame_destroy(rig_frame(&rig_scan));
    }
    assert_int_equal(replayed(), FRAMES - FRAME_HISTORY_FRAMES);
    assert_int_equal(peek(1, 1, 0), start + FRAMES);
}

TEST(a_change_of_format_keeps_the_bits_and_costs_no_read_back) {
    for (unsigned i = 0; i < 2 * FRAME_HISTORY_FRAMES; i++) {
        fill(RED);
        load_bp(BP_PIXEL, PIXEL_RGBA6);
        load_bp(BP_PIXEL, PIXEL_RGB8);
        end_frame();
    }
    assert_int_equal(reads() + replayed(), 0);
    gx_pe_write(rig.gx, PE_ALPHA_READ, 2);
    fill(0x123456FF);
    load_bp(BP_PIXEL, PIXEL_DEPTH);
    load_bp(BP_PIXEL, PIXEL_RGBA6);
    assert_int_equal(peek(639, 479, 0), 0x59108E45); /* 000100 100011 010001 010110 */
    load_bp(BP_PIXEL, PIXEL_RGB8);
    assert_int_equal(peek(639, 479, 0), 0xFF123456);
}

TEST(an_array_of_colours_may_be_a_copy) {
    fill(GREEN);
    copy_square(RIG_HEAP);
    fill(BLACK);
    load_cp(CP_ARRAY_BASE + ARRAY_COLOR, RIG_HEAP);
    load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_DIRECT) | with(VCD_COLOR, VCD_INDEX8));
    load_cp(CP_VCD_HIGH, 0);
    load_cp(CP_VAT_A, with(VAT_POSITION, with(VAT_TYPE, VAT_S8)));
    begin(DRAW_TRIANGLES, 3);
    static const int8_t vertices[] = {-1, -1, 0, -1, 3, 0, 3, -1, 0};
    for (unsigned i = 0; i < sizeof vertices; i++)
        put8((uint8_t)vertices[i]);
    assert_int_equal(peek(10, 10, 0), 0x00FF00);
}

TEST(each_format_has_its_own_bytes) {
    static const uint32_t words[] = {
        [COPY_R4] = 0xCCCCCCCC,    [COPY_R8_TOO] = 0xC3C3C3C3, [COPY_RA4] = 0x4C4C4C4C,
        [COPY_RA8] = 0x41C341C3,   [COPY_RGB565] = 0xC404C404, [COPY_RGB5A3] = 0x2C822C82,
        [COPY_RGBA8] = 0x41C341C3, [COPY_A8] = 0x41414141,     [COPY_R8] = 0xC3C3C3C3,
        [COPY_G8] = 0x82828282,    [COPY_B8] = 0x20202020,     [COPY_RG8] = 0x82C382C3,
        [COPY_GB8] = 0x20822082,
    };
    load_bp(BP_PIXEL, PIXEL_RGBA6);
    fill(0xC0802040);
    for (unsigned format = 0; format < COUNT_OF(words); format++)
        copy(0, 0, 8, 4, RIG_HEAP + 128 * format, 128, copy_format(format));
    rig_flush();
    for (unsigned format = 0; format < COUNT_OF(words); format++)
        assert_int_equal(load_be32(rig.ram + RIG_HEAP + 128 * format), words[format]);
    assert_int_equal(load_be32(rig.ram + RIG_HEAP + 128 * COPY_RGBA8 + 32), 0x82208220);
}

TEST(a_display_copy_reads_as_yuyv_and_the_cpu_can_draw_over_it) {
    fill(RED);
    copy_screen(RIG_DISPLAY);
    rig_flush();
    assert_int_equal(load_be32(rig.ram + RIG_DISPLAY), 0x525A52F0);
    store_be32(rig.ram + RIG_DISPLAY + 100 * SCREEN_STRIDE + 200, 0xEB80EB80);
    rig_show(&rig_scan);
    assert_pixel(100, 100, WHITE);
    assert_pixel(100, 101, RED);
}

TEST(a_write_keeps_the_rest_and_a_later_copy_covers_an_earlier_one) {
    fill(RED);
    copy_square(RIG_HEAP);
    fill(BLUE);
    copy(0, 0, 4, 8, RIG_HEAP + 32, 8 * SIDE, copy_format(COPY_RGB565));
    rig_flush();
    rig.ram[RIG_HEAP + 33] = 0;
    assert_int_equal(texel_at(RIG_HEAP + 30), 0xF800);
    assert_int_equal(texel_at(RIG_HEAP + 32), 0);
    assert_int_equal(texel_at(RIG_HEAP + 34), 0x001F);
    assert_int_equal(texel_at(RIG_HEAP + 64), 0xF800);
    assert_int_equal(texel_at(RIG_HEAP + 8 * SIDE + 32), 0x001F);
}

static void check_neighbours(void) {
    uint32_t address = RIG_HEAP + 96;
    volatile uint32_t *neighbour = (volatile uint32_t *)(rig.ram + address - 4);
    for (unsigned frame = 0; frame < 4; frame++) {
        fill(RED);
        copy_square(address);
        for (unsigned i = 0; i < 50; i++)
            *neighbour += 1;
        end_frame();
    }
    assert_int_equal(*neighbour, 200);
#ifdef __x86_64__
    assert_int_equal(reads(), 0);
#endif
    assert_int_equal(texel_at(address), 0xF800);

    fill(GREEN);
    copy_square(address);
    for (unsigned i = 0; i < 10000; i++)
        *neighbour += 1;
    assert_int_equal(texel_at(address), 0x07E0);
}

TEST(data_beside_a_copy_costs_no_read_back_and_hides_none) {
    check_neighbours();
}

TEST(so_too_with_pages_of_64_kib) {
    rig_start(true);
    watch_set_page_size(64 << 10);
    stream_reset();
    check_neighbours();
    rig_start(true);
    watch_set_page_size(sysconf(_SC_PAGESIZE));
}

TEST(busy_data_beside_a_display_copy_costs_no_read_back) {
    uint32_t address = RIG_HEAP + 96;
    fill(RED);
    copy_screen(address);
    rig_flush();
    for (unsigned i = 0; i < 10000; i++)
        *(volatile uint32_t *)(rig.ram + RIG_HEAP) += 1;
    assert_int_equal(reads(), 0);
    assert_int_equal(texel_at(address + 100 * SCREEN_STRIDE), 0x525A);
    assert_int_equal(texel_at(address), 0x525A);
}

TEST(a_system_call_can_fill_ram_under_or_beside_a_copy) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    for (uint32_t offset = 0; offset <= 64; offset += 64) {
        fill(RED);
        copy_square(RIG_HEAP + 32);
        assert_int_equal(write(ends[1], "ab", 2), 2);
        watch_clear_pages(rig.ram + RIG_HEAP + offset, 2);
        assert_int_equal(read(ends[0], rig.ram + RIG_HEAP + offset, 2), 2);
        assert_int_equal(texel_at(RIG_HEAP + offset), 0x6162);
        assert_int_equal(texel_at(RIG_HEAP + 66), 0xF800);
    }
    close(ends[0]);
    close(ends[1]);
}

TEST(with_nothing_recorded_pixels_are_zeros_and_counted) {
    rig_start(false);
    stream_reset();
    rig.ram[RIG_HEAP] = 1;
    fill(RED);
    copy_square(RIG_HEAP);
    assert_int_equal(frame_history_counts().blank_reads, before.blank_reads);
    assert_int_equal(texel_at(RIG_HEAP) | peek(0, 0, 0), 0);
    assert_int_equal(frame_history_counts().blank_reads, before.blank_reads + 2);
}

TEST(the_cpu_reads_colours_and_depths_with_one_read_back_for_each) {
    load_bp(BP_DEPTH,
            with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_ALWAYS) | with(DEPTH_WRITE, 1));
    load_bp(BP_PIXEL, PIXEL_RGBA6);
    draw_rectangle(-1, 1, 0, 0, 0.75F, 0xC0802040);
    assert_int_equal(peek(10, 10, 0), 0x00C38220);
    gx_pe_write(rig.gx, PE_ALPHA_READ, 2);
    assert_int_equal(peek(319, 239, 0), 0x41C38220);
    assert_int_equal(peek(10, 10, EFB_DEPTH), 0xC00000);
    assert_int_equal(peek(700, 10, 0), 0);
    gx_pe_write(rig.gx, 2, WRITE_BOTH);
    for (uint32_t x = 0; x < 100; x++)
        gx_efb_write(rig.gx, x << 2, peek(x, 0, 0) ^ 0xFF);
    assert_int_equal(reads(), 2);
    assert_int_equal(peek(99, 0, 0), 0x41C382DF);
    load_bp(BP_PIXEL, PIXEL_RGB565 | with(PIXEL_DEPTH_FORMAT, 1));
    assert_int_equal(peek(10, 10, EFB_DEPTH), 2 << 14);
}

static void assert_bounds(unsigned left, unsigned right, unsigned top, unsigned bottom) {
    rig_flush();
    const unsigned expected[] = {left, right, top, bottom};
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(gx_pe_read(rig.gx, PE_BOUNDS + 2 * i), expected[i]);
}

TEST(the_bounding_box_follows_pixels_that_pass_the_alpha_test) {
    fill(RED);
    load_bp(BP_BOUNDS, pair(1023, 0));
    load_bp(BP_BOUNDS + 1, pair(1023, 0));
    assert_bounds(1023, 0, 1023, 0);
    load_bp(BP_ALPHA_TEST, with(ALPHA_COMPARE, COMPARE_GREATER) | with(ALPHA_LOGIC, LOGIC_OR));
    fill(0);
    set_scissor(101, 51, 20, 10);
    fill(GREEN);
    assert_int_equal(reads(), 0);
    assert_bounds(100, 121, 50, 61);
    assert_int_equal(reads(), 1);
    set_scissor(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    draw_rectangle(0, 0, 0.5F, -0.5F, 0.5F, BLUE);
    end_frame();
    assert_bounds(100, 479, 50, 359);
}

/* The copy's zeros are a draw of no vertices, until its texture has the copy read back. */
TEST(a_draw_is_measured_again_if_a_read_back_lands_on_it) {
    fill(WHITE);
    rig_flush();
    gx_cp_write(rig.gx, CP_CONTROL, CP_LINK);
    uint32_t target = rig.write_at + 256;
    copy(0, 0, 4, 4, target, 32, copy_format(COPY_RGB565));
    set_texture(0, target, GX_TEXTURE_RGB565, 4, 4);
    load_bp(gx_map_register(0, MAP_FILTER), with(FILTER_LEVELS, LEVELS_LINEAR));
    load_bp(gx_map_register(0, MAP_LOD), with(LOD_MAX, 16));
    show_texture();
    while (rig.write_at < target - 1)
        put8(COMMAND_NOP);
    begin(DRAW_TRIANGLES, 0);
    rig_flush();
    gx_cp_write(rig.gx, CP_CONTROL, CP_READ | CP_LINK);
    assert_int_equal(reads(), 1);
    Frame *frame = gx_scan_out(rig.gx, &rig_scan);
    assert_in_range(frame->vertices.count, 1, 1024);
    frame_destroy(frame);
}

int main(void) {
    return RUN_TESTS(.set_up = set_up, .stop = rig_tear_down);
}
