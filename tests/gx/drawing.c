/* Geometry, the scissor box, batches and the texture cache. */
#include "formats/gx_texture.h"
#include "rig.h"

static unsigned count_lit(void) {
    unsigned count = 0;
    for (unsigned y = 0; y < rig.picture.height; y++)
        for (unsigned x = 0; x < rig.picture.width; x++)
            count += rig_difference(rig_pixel(x, y), BLACK) > 3;
    return count;
}

/* Fills through the box that these raw registers give, and counts the pixels. */
static unsigned fill_through(uint32_t first, uint32_t last) {
    load_bp(0x20, first);
    load_bp(0x21, last);
    fill(WHITE);
    rig_show_screen();
    return count_lit();
}

TEST(a_scissor_box_of_one_pixel_passes_that_pixel) {
    assert_int_equal(fill_through(0x156156, 0x156156), 1);
    assert_pixel(0, 0, WHITE);
    assert_int_equal(fill_through(0x3D5335, 0x3D5335), 1);
    assert_pixel(639, 479, WHITE);
}

TEST(an_empty_scissor_box_passes_nothing) {
    assert_int_equal(fill_through(0x160160, 0x15F170), 0);
    assert_int_equal(fill_through(0x160160, 0x17015F), 0);
    assert_int_equal(fill_through(0x200200, 0x160160), 0);
}

TEST(the_scissor_offset_moves_the_picture_and_wraps) {
    load_bp(BP_SCISSOR_OFFSET, pair((342 - 400) / 2 & 0x3FF, (342 + 10) / 2));
    set_scissor(0, 20, 4, 5);
    fill(WHITE);
    rig_show_screen();
    assert_int_equal(count_lit(), 20);
    assert_pixel(400, 10, WHITE);
}

TEST(a_viewport_larger_than_any_driver_takes_keeps_its_scale) {
    set_viewport(-19900, -19950, 40000, 40000);
    draw_rectangle(0, 0, 0.001F, -0.0005F, 0.5F, WHITE);
    rig_show_screen();
    assert_int_equal(count_lit(), 20 * 10);
    assert_pixel(100, 50, WHITE);
}

static void put_position(float x, float y) {
    put_float(x);
    put_float(y);
    put_float(-0.5F);
}

/* A triangle over the left or right half's middle, with `indices` normal indices of `size` bytes.
 */
static void draw_with_normals(float x, unsigned indices, unsigned size, uint32_t color) {
    begin(DRAW_TRIANGLES, 3);
    for (unsigned corner = 0; corner < 3; corner++) {
        put_position(x + 0.4F * ((float)corner - 1), corner == 1 ? 1 : -1);
        for (unsigned i = 0; i < indices; i++)
            (size == 1 ? put8 : put16)(1 + i);
        put32(color);
    }
}

TEST(three_normal_indices_leave_the_next_triangle_intact) {
    uint32_t normals, texture;
    /* The binormal of element 3 is (1, 0, 0), which picks the white texel of two. */
    stream_memory(64, &normals)[3 * 9 + 6] = 64;
    stream_memory(32, &texture)[1] = 255;
    load_cp(CP_ARRAY_BASE + ARRAY_NORMAL, normals);
    load_cp(CP_ARRAY_STRIDE + ARRAY_NORMAL, 9);
    load_cp(CP_VCD_HIGH, 0);
    load_xf(XF_TEXGEN, with(TEXGEN_SOURCE, SOURCE_BINORMAL));
    set_texture(0, texture, GX_TEXTURE_I8, 2, 1);
    uint32_t vat = with(VAT_POSITION, 1 | with(VAT_TYPE, VAT_F32)) |
                   with(VAT_COLOR, 1 | with(VAT_TYPE, VAT_RGBA8));
    for (unsigned size = 1; size <= 2; size++) {
        load_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_DIRECT) | with(VCD_NORMAL, VCD_DIRECT + size) |
                                with(VCD_COLOR, VCD_DIRECT));
        load_cp(CP_VAT_A,
                vat | with(VAT_NORMAL, 1 | with(VAT_TYPE, VAT_S8)) | with(VAT_NORMAL_INDEX3, 1));
        show_texture();
        draw_with_normals(-0.5F, 3, size, RED);
        /* The flag for three indices means nothing to a plain normal. */
        load_cp(CP_VAT_A,
                vat | with(VAT_NORMAL, with(VAT_TYPE, VAT_S8)) | with(VAT_NORMAL_INDEX3, 1));
        set_stage(0, COLOR_RASTER, ALPHA_RASTER);
        draw_with_normals(0.5F, 1, size, GREEN);
        rig_show_screen();
        assert_pixel(160, 240, WHITE);
        assert_pixel(480, 240, GREEN);
    }
}

TEST(indexed_matrices_place_indexed_vertices_and_holes_are_skipped) {
    static const float matrices[2][12] = {{0},
                                          {0.25F, 0, 0, 0.5F, 0, 0.25F, 0, 0.5F, 0, 0, 0, -0.5F}};
    uint32_t positions, table;
    memcpy(stream_memory(32, &positions), (int8_t[]){-1, 1, 1, 1, 1, -1, -1, -1}, 8);
    uint8_t *words = stream_memory(sizeof matrices, &table);
    for (unsigned i = 0; i < 24; i++) {
        uint32_t bits;
        memcpy(&bits, &matrices[i / 12][i % 12], sizeof bits);
        store_be32(words + 4 * i, bits);
    }
    load_cp(CP_ARRAY_BASE + ARRAY_POSITION, positions);
    load_cp(CP_ARRAY_STRIDE + ARRAY_POSITION, 2);
    load_cp(CP_ARRAY_BASE + ARRAY_INDEXED, table);
    load_cp(CP_ARRAY_STRIDE + ARRAY_INDEXED, sizeof matrices[0]);
    put8(COMMAND_LOAD_INDEXED);
    put32(with(INDEXED_INDEX, 1) | with(INDEXED_LAST, 11) | with(INDEXED_ADDRESS, 4 * 27));
    load_cp(CP_VCD_LOW, with(VCD_MATRICES, 1) | with(VCD_POSITION, VCD_INDEX8));
    load_cp(CP_VCD_HIGH, 0);
    load_cp(CP_VAT_A, with(VAT_POSITION, with(VAT_TYPE, VAT_S8)));
    begin(DRAW_QUADS, 5);
    for (unsigned i = 0; i < 5; i++) {
        put8(27);
        put8((uint8_t[]){0, 1, 0xFF, 2, 3}[i]);
    }
    rig_show_screen();
    assert_int_equal(count_lit(), 160 * 120);
    assert_pixel(400, 60, WHITE);
}

TEST(primitives_in_one_state_share_a_batch) {
    for (unsigned i = 0; i < 100; i++) {
        stream_reset();
        draw_rectangle(-1, 1, 0, -1, 0.5F, i);
        begin(DRAW_TRIANGLE_FAN, 3);
        for (unsigned corner = 0; corner < 3; corner++)
            put_vertex(&(Vertex){0});
    }
    Frame *frame = rig_frame(&(GxScanOut){0});
    assert_int_equal(frame->draws.count, 1);
    assert_int_equal(frame->draws.items[0].index_count, 100 * 9);
    assert_int_equal(frame->draws.items[0].role, FRAME_ROLE_ORTHOGRAPHIC);
    frame_destroy(frame);
}

/* The id of the image that a draw with this texture gets. */
static uint64_t texture_id(uint32_t address, unsigned format) {
    set_texture(0, address, format, 8, 4);
    show_texture();
    fill(WHITE);
    Frame *frame = rig_frame(&(GxScanOut){0});
    uint64_t id = frame->draws.items[0].material.textures[0]->id;
    frame_destroy(frame);
    return id;
}

TEST(a_fade_does_not_share_a_batch_with_the_panels_on_it) {
    fill(BLUE);
    draw_rectangle(-0.5F, 0.5F, 0, 0, 0.5F, RED);
    draw_rectangle(0, 0.5F, 0.5F, 0, 0.5F, GREEN);
    draw_rectangle(-1, 1, 1, 0.75F, 0.5F, BLACK);
    Frame *frame = rig_frame(&(GxScanOut){0});
    assert_int_equal(frame->draws.count, 3);
    assert_int_equal(frame->draws.items[1].vertex_count, 8);
    frame_destroy(frame);
}

TEST(textures_are_cached_by_content_until_long_unused) {
    uint32_t first, second, palette;
    uint8_t *texels = stream_memory(32, &first);
    stream_memory(32, &second);
    uint8_t *colors = stream_memory(512, &palette);
    uint64_t blank = texture_id(first, GX_TEXTURE_I8);
    assert_int_equal(texture_id(second, GX_TEXTURE_I8), blank);
    assert_int_not_equal(texture_id(second, GX_TEXTURE_IA4), blank);
    texels[31] = 1;
    assert_int_not_equal(texture_id(first, GX_TEXTURE_I8), blank);

    uint64_t paletted = texture_id(first, GX_TEXTURE_C8);
    colors[3] = 1;
    assert_int_equal(texture_id(first, GX_TEXTURE_C8), paletted);
    load_palette(0, palette, 256, GX_PALETTE_IA8);
    assert_int_not_equal(texture_id(first, GX_TEXTURE_C8), paletted);

    for (unsigned i = 0; i < 100; i++)
        frame_destroy(rig_frame(&(GxScanOut){0}));
    assert_int_not_equal(texture_id(second, GX_TEXTURE_I8), blank);
}

TEST(a_copy_is_a_texture_until_the_cpu_writes_over_it) {
    uint32_t address;
    uint8_t *texels = stream_memory(32, &address);
    fill(RED);
    copy(0, 0, 4, 4, address, 32, copy_format(COPY_RGB565) | with(COPY_CLEAR, 1));
    set_texture(0, address, GX_TEXTURE_RGB565, 4, 4);
    show_texture();
    draw_rectangle(-1, 1, 0, -1, 0.5F, 0);
    load_bp(BP_DONE, 2);
    rig_flush();
    for (unsigned i = 0; i < 16; i++)
        store_be16(texels + 2 * i, 0x001F);
    load_bp(BP_INVALIDATE_TEXTURES, 0);
    draw_rectangle(0, 1, 1, -1, 0.5F, 0);
    rig_show_screen();
    assert_pixel(160, 240, RED);
    assert_pixel(480, 240, BLUE);
}

static void visit(void *context, State *state) {
    (void)context;
    gx_prepare_state(rig.gx, state);
    machine_state(rig.machine, state);
    gx_state(rig.gx, state);
}

TEST(a_state_keeps_colours_depths_and_copies_even_if_they_are_not_drawn_again) {
    uint32_t address;
    stream_memory(32, &address);
    fill(RED);
    copy(0, 0, 4, 4, address, 32, copy_format(COPY_RGB565) | with(COPY_CLEAR, 1));
    load_bp(BP_DEPTH,
            with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_ALWAYS) | with(DEPTH_WRITE, 1));
    draw_rectangle(-1, 1, 1, -1, 0.75F, BLUE);
    draw_rectangle(-1, 1, 0, -1, 0.25F, GREEN);
    rig_show(&rig_scan);
    uint32_t write_at = rig.write_at;
    for (int round = 0; round < 2; round++) {
        Bytes records;
        Error error;
        assert_true(state_save(visit, NULL, &records, &error));
        rig_start(true);
        assert_true(state_load(visit, NULL, records, STATE_VERSION, &error));
        free((void *)records.data);
    }
    rig.write_at = write_at;
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_LESS));
    set_texture(0, address, GX_TEXTURE_RGB565, 4, 4);
    show_texture();
    draw_rectangle(-1, 1, 1, 0, 0.5F, 0);
    rig_show_screen();
    assert_pixel(160, 120, GREEN);
    assert_pixel(480, 120, RED);
    assert_pixel(480, 360, BLUE);
}

TEST(only_early_depth_is_written_where_the_alpha_test_fails) {
    uint32_t less = with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_LESS) | with(DEPTH_WRITE, 1);
    load_bp(BP_DEPTH, less);
    load_bp(BP_ALPHA_TEST, with(ALPHA_COMPARE, COMPARE_GREATER) | with(ALPHA_LOGIC, LOGIC_OR));
    draw_rectangle(-1, 1, 0, -1, 0.25F, 0xFF000000);
    load_bp(BP_PIXEL, with(PIXEL_EARLY_DEPTH, 1));
    draw_rectangle(0, 1, 1, -1, 0.25F, 0xFF000000);
    fill(GREEN);
    rig_show_screen();
    assert_pixel(160, 240, GREEN);
    assert_pixel(480, 240, BLACK);
}

TEST(a_clipped_sprite_has_the_depth_of_a_whole_one) {
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_LESS | COMPARE_EQUAL) |
                          with(DEPTH_WRITE, 1));
    for (int row = 0; row < 48; row++) {
        float top = 1 - (float)row / 24, depth = (float)(row + 1) / 300;
        draw_rectangle(-1, top, 1, top - 1.0F / 24, depth, RED);
        draw_rectangle(-1.3F, top, 1.1F, top - 1.0F / 24, depth, GREEN);
        draw_rectangle(0, top, 1, top - 1.0F / 24, depth, BLUE);
    }
    rig_show_screen();
    for (int y = 5; y < SCREEN_HEIGHT; y += 10) {
        assert_pixel(100, y, GREEN);
        assert_pixel(500, y, BLUE);
    }
}

TEST(the_near_and_far_planes_are_drawn_on) {
    copy_screen(RIG_DISPLAY);
    load_bp(BP_DEPTH, with(DEPTH_TEST, 1) | with(DEPTH_COMPARE, COMPARE_LESS | COMPARE_EQUAL));
    draw_rectangle(-1, 1, 0, -1, 0, RED);
    draw_rectangle(0, 1, 1, -1, 1, GREEN);
    draw_rectangle(-1, 1, 1, -1, 1.001F, BLUE);
    draw_rectangle(-1, 1, 1, -1, -0.001F, BLUE);
    rig_show_screen();
    assert_pixel(100, 100, RED);
    assert_pixel(500, 100, GREEN);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down);
}
