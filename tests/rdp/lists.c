/* Display lists. With `lens`, x and y from -100 to 100 fill the screen at z = -100. */
#include "rig.h"

#define FAST3D_NAME "RSP SW Version: 2.0D, 04-01-96"
#define F3DEX_NAME "RSP Gfx ucode F3DEX         1.23 "
#define S2DEX2_NAME "RSP Gfx ucode S2DEX       fifo 2.08 "

enum { RED = (int)0xFF0000FF, GREEN = 0x00FF00FF, BLUE = 0x0000FFFF, FACING = 0x00007FFF };

static void begin_in(uint32_t screen, uint32_t bits) {
    color_image(RIG_DEPTH, RGBA16, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0xFFFCFFFC);
    color_image(screen, rig.vi[VI_CONTROL] & 3, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0);
    combine(JUST(SHADE), JUST(SHADE));
    rig_begin_list();
    modes(PLAIN | PERSPECTIVE, bits & HAS_DEPTH ? DEPTH_TEST | DEPTH_WRITE : 0);
    viewport(WHOLE_SCREEN);
    matrix(lens, MATRIX_PROJECTION | MATRIX_LOAD);
    matrix(identity, MATRIX_LOAD);
    geometry(HAS_SHADE | SMOOTH | bits);
}

static void begin(uint32_t bits) {
    begin_in(RIG_SCREEN, bits);
}

static void show(const char *name) {
    end_list();
    assert_true(rig_run_list(name));
    rig_show();
}

static void translate(float x, float y, float z, unsigned flags) {
    matrix((const float[4][4]){{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}, {0, 0, 0, 1}}, flags);
}

TEST(vertices_keep_the_matrix_that_they_were_loaded_under) {
    begin(CULL_BACK);
    translate(0, 0, -100, MATRIX_PUSH);
    vertices((Vertex[]){{-90, -20, 0, 0, 0, RED}, {90, -20, 0, 0, 0, RED}}, 2);
    translate(0, 80, 0, MATRIX_PUSH);
    put(0x01001006, store_vertices(&(Vertex){.color = RED}, 1));
    triangle(0, 1, 2);
    pop_matrix();
    square(0, -60, 0, 10, GREEN);
    put(0xD9FFFBFF, CULL_BACK >> 1);
    square(50, -60, 0, 10, BLUE);
    show(F3DEX2_NAME);
    assert_pixel(160, 30, 0xFF0000);
    assert_pixel(160, 192, 0x00FF00);
    assert_pixel(240, 192, 0);
}

TEST(depth_hides_and_a_decal_lies_only_on_its_surface) {
    for (unsigned scale = 1; scale <= 2; scale++) {
        if (scale > 1)
            render_set_quality(rig.renderer, &(RenderQuality){.scale = scale, .samples = 4});
        begin(HAS_DEPTH);
        square(0, 0, -100, 30, RED);
        square(0, 0, -200, 100, GREEN);
        modes(PLAIN, DEPTH_TEST | DECAL);
        square(30, 0, -100, 10, BLUE);
        show(F3DEX2_NAME);
        assert_pixel(160 * scale, 120 * scale, 0xFF0000);
        assert_pixel(200 * scale, 120 * scale, 0x0000FF);
        assert_pixel(216 * scale, 120 * scale, 0x00FF00);
    }
}

TEST(only_a_non_microcode_draws_in_front_of_the_near_plane) {
    begin(HAS_DEPTH);
    square(0, 0, -8, 4, RED);
    show(F3DEX2_NAME);
    assert_pixel(160, 120, 0);
    begin(HAS_DEPTH);
    square(0, 0, -8, 4, RED);
    square(0, 0, -100, 100, GREEN);
    show("RSP Gfx ucode F3DZEX.NoN  fifo 2.06H ");
    assert_pixel(160, 120, 0xFF0000);
    assert_pixel(10, 120, 0x00FF00);
}

/* The floor runs from behind the eye. The screen's bottom is at z = -20, and shading is linear from
 * the near plane, at -16, where red is 0.884, to the far end at y = 122.7. */
TEST(a_cut_triangle_is_shaded_from_the_cut_and_a_rej_microcode_drops_it) {
    static const Vertex floor[] = {
        {-20, -20, 100, 0, 0, RED}, {20, -20, 100, 0, 0, RED}, {0, -20, -900, 0, 0, 0xFF}};
    for (unsigned rejects = 0; rejects < 2; rejects++) {
        begin(0);
        vertices(floor, 3);
        triangle(0, 1, 2);
        show(rejects ? "RSP Gfx ucode F3DEX.Rej   fifo 2.08 " : F3DEX2_NAME);
        assert_pixel(160, 196, rejects ? 0 : 113 << 16);
    }
}

TEST(antialiasing_closes_a_crack_on_the_tv_and_in_ram) {
    for (unsigned smooth = 0; smooth < 2; smooth++) {
        rig_start(true, RGBA16);
        begin(0);
        modes(PLAIN, smooth ? ANTIALIAS : 0);
        square(-99, 0, -1000, 100, RED);
        square(104, 0, -1000, 100, RED);
        modes(PLAIN, TRANSLUCENT); /* A fade that is over. */
        square(0, 0, -100, 100, 0);
        rig.vi[VI_CONTROL] |= 1 << 16;
        show(F3DEX2_NAME);
        assert_in_range(rig_pixel(160, 120) >> 16, 0xF8 * smooth, 0xF8 * smooth + 8);
        assert_int_equal(load_be16(rig.ram + RIG_SCREEN + 2 * (120 * SCREEN_WIDTH + 160)),
                         0xF800 * smooth);
    }
}

TEST(lights_turn_with_the_model) {
    static const float turned[4][4] = {
        {0.5F, 0, 0.866F}, {0, 1}, {-0.866F, 0, 0.5F, -100}, {0, 0, 0, 1}};
    begin(LIGHTING);
    put(0xDB020000, 24);
    put(0xDC08060A, store_words((uint32_t[]){0xC8000000, 0, 0x00007F00, 0}, 4));
    put(0xDC08090A, store_words((uint32_t[]){0x10200000, 0, 0, 0}, 4));
    square(-60, 0, -100, 20, FACING);
    matrix(turned, MATRIX_LOAD);
    square(0, 0, 0, 20, FACING);
    put(0xDB0A0000, 0x0000C800);
    square(0, 60, 0, 20, FACING);
    show(F3DEX2_NAME);
    assert_pixel(64, 120, 0xD72000);
    assert_pixel(160, 120, 0x732000);
    assert_pixel(160, 48, 0x102063);
}

/* From 100 units away, across the view, the fading is 1/2 + 24/16 and then 0.78 more. */
TEST(a_point_light_fades_with_distance) {
    enum { POINT_LIGHTS = 1 << 22, FACING_RIGHT = 0x7F0000FF };
    for (uint32_t linear = 0; linear <= 255; linear += 255) {
        begin(LIGHTING | POINT_LIGHTS);
        put(0xDB020000, 24);
        put(0xDC08060A, store_words((uint32_t[]){0xC8000018, linear, 100 << 16, -100U << 16}, 4));
        square(0, 0, -100, 2, FACING_RIGHT);
        show("RSP Gfx ucode F3DZEX.NoN  fifo 2.08I ");
        assert_pixel(160, 120, (linear ? 72 : 100) << 16);
    }
}

/* z / w is 0.687 at a distance of 100. Enhanced replays work fog out another way. */
TEST(fog_follows_depth) {
    for (unsigned scale = 0; scale <= 2; scale += 2) {
        begin(FOG);
        put(0xDB080000, 0x0200FF00);
        put(0xF8000000, 0xFFFFFFFF);
        modes(PLAIN | TWO_CYCLES, FOGGED);
        square(0, 0, -100, 20, 0xFF);
        if (scale)
            render_set_quality(rig.renderer, &(RenderQuality){.scale = scale});
        show(F3DEX2_NAME);
        assert_in_range(rig_pixel(160 << scale / 2, 120 << scale / 2) & 0xFF, 86, 98);
    }
}

static uint32_t store_quadrants(void) {
    uint32_t words[8 * 4];
    for (unsigned i = 0; i < COUNT_OF(words); i++)
        words[i] = 0x10001U * (i < 16 ? i % 4 < 2 ? 0xF801 : 0x07C1 : i % 4 < 2 ? 0x003F : 0xFFFF);
    return store_words(words, COUNT_OF(words));
}

static void use_quadrants(void) {
    texture_image(store_quadrants(), RGBA16, 8);
    tile(0, RGBA16, 2, 0, 0);
    load_tile(0, (Box){0, 0, 8, 8});
    combine(JUST(TEXEL0), JUST(TEXEL0));
}

TEST(coordinates_come_from_normals_or_are_changed_in_place) {
    begin(LIGHTING | GENERATE);
    use_quadrants();
    put(0xD7000002, 0x02000200);
    put(0xDC08000A, store_words((uint32_t[]){0, 0, 0x7F000000, 0}, 4));
    put(0xDC08030A, store_words((uint32_t[]){0, 0, 0x007F0000, 0}, 4));
    square(-50, 0, -100, 20, 0x40C040FF);
    square(50, 0, -100, 20, 0x40C040FF);
    for (unsigned i = 0; i < 3; i++)
        put(0x02140000 | 2 * i, 0x002000C0);
    triangle(0, 1, 2);
    show(F3DEX2_NAME);
    assert_pixel(80, 120, 0x00FF00);
    assert_pixel(260, 130, 0x0000FF);
}

TEST(a_forced_matrix_replaces_the_product) {
    begin(0);
    put(0xDC38000E,
        store_matrix((const float[4][4]){{1, 0, 0, 100}, {0, 1}, {0}, {0, 0, -1, 100}}));
    put(0xDB0C0000, 0x10000);
    square(0, 0, -100, 20, RED);
    show(F3DEX2_NAME);
    assert_pixel(240, 120, 0xFF0000);
    assert_pixel(220, 120, 0);
}

TEST(lists_call_through_segments_and_branch_by_depth) {
    begin(0);
    uint32_t near = store_words((uint32_t[]){0x05000204, 0, 0xDF000000, 0}, 4);
    uint32_t choice =
        store_words((uint32_t[]){0xE1000000, near, 0x04000000, 900 << 16, 0xDF000000, 0}, 6);
    put(0xDB060018, choice - 8);
    for (int far = 0; far < 2; far++) {
        int z = 100 + 100 * far, x = far ? 0 : -100;
        vertices(
            (Vertex[]){{x, -z, -z, 0, 0, RED}, {x + z, -z, -z, 0, 0, RED}, {x, z, -z, 0, 0, RED}},
            3);
        put(0xDE000000, 0x06000008);
    }
    show(F3DEX2_NAME);
    assert_pixel(20, 200, 0xFF0000);
    assert_pixel(180, 200, 0);
}

static void begin_fast3d(void) {
    fill(WHOLE_SCREEN, 0);
    combine(JUST(SHADE), JUST(SHADE));
    rig_begin_list();
    put(0xBA001402, 0);
    put(0x03800010, store_viewport(WHOLE_SCREEN));
    put(0x01030040, store_matrix(lens));
    put(0x01020040, store_matrix(identity));
}

static void show_fast3d(const char *name) {
    put(0xB8000000, 0);
    assert_true(rig_run_list(name));
    rig_show();
}

TEST(fast3d_and_f3dex_have_their_own_numbers) {
    static const Vertex corners[] = {
        {-50, -50, -100, 0, 0, RED}, {50, -50, -100, 0, 0, GREEN}, {0, 50, -100, 0, 0, BLUE}};
    for (unsigned fast = 0; fast < 2; fast++) {
        begin_fast3d();
        put(0xB7000000, 0x2004);
        put(fast ? 0x04210030 : 0x04020C2F, store_vertices(corners, 3));
        put(0xBF000000, fast ? 0x010A141E : 0x00060204);
        put(0xBF000000, fast ? 0x000A1E14 : 0x00020604);
        show_fast3d(fast ? FAST3D_NAME : F3DEX_NAME);
        assert_pixel(160, 120, fast ? 0x00FF00 : 0x0000FF);
    }
}

/* The normal points right and down: at first, x gives t and y gives s. */
TEST(fast3d_generates_coordinates_unprompted_and_has_its_texture_switch_in_the_geometry_mode) {
    enum { NORMAL = 0x40C040FF, TEXTURED = 2 };
    static const Vertex corners[] = {
        {-50, -50, -100, 0, 0, NORMAL}, {50, -50, -100, 0, 0, NORMAL}, {0, 50, -100, 0, 0, NORMAL}};
    for (unsigned off = 0; off < 2; off++) {
        begin_fast3d();
        use_quadrants();
        put(0xBB000000, 0x02000200);
        put(0xB7000000, HAS_SHADE | LIGHTING | GENERATE | TEXTURED);
        put(0xB6000000, off * TEXTURED);
        put(0x04200030, store_vertices(corners, 3));
        put(0xBF000000, 0x00000A14);
        show_fast3d(FAST3D_NAME);
        assert_pixel(160, 120, off ? 0xFF0000 : 0x0000FF);
    }
}

TEST(a_frozen_rdp_leaves_the_shown_picture_alone_until_it_thaws) {
    enum { THAW = 1 << 2, FREEZE = 1 << 3 };
    begin(0);
    square(0, 0, -100, 20, RED);
    rdp_write(rig.rdp, DP_STATUS, FREEZE);
    show(F3DEX2_NAME);
    assert_pixel(160, 120, 0);
    memset(rig.dmem, 0, sizeof rig.dmem); /* As a sound task would. */
    rdp_write(rig.rdp, DP_STATUS, THAW);
    rig_show();
    assert_pixel(160, 120, 0xFF0000);
}

TEST(a_list_may_switch_to_lines_and_to_sprites) {
    begin(0);
    put(0xE1000000, store_name("RSP Gfx ucode L3DEX       fifo 2.08 "));
    put(0xDD0007FF, 0);
    geometry(HAS_SHADE);
    vertices((Vertex[]){{-50, 0, -100, 0, 0, RED}, {50, 0, -100, 0, 0, RED}}, 2);
    put(0x08000205, 0);
    put(0xE1000000, store_name(S2DEX2_NAME));
    put(0xDD0007FF, 0);
    combine(JUST(TEXEL0), JUST(TEXEL0));
    /* Twice the size at 10,20, and flipped across. */
    put(0x0700002F,
        store_words((uint32_t[]){0x1033, store_quadrants(), 15, 1024 << 16, -1, 0, 0x00280200,
                                 256 << 16, 0x00500200, 256 << 16, 2 << 16, 0x00020001},
                    12));
    show(F3DEX2_NAME);
    assert_pixel(160, 118, 0xFF0000);
    assert_pixel(160, 117, 0);
    assert_pixel(10, 20, 0x00FF00);
    assert_pixel(25, 35, 0x0000FF);
    assert_pixel(26, 35, 0);
}

TEST(a_background_scrolls_round) {
    uint32_t image;
    uint8_t *bytes = stream_memory(4 * SCREEN_WIDTH * 64, &image);
    for (unsigned i = 0; i < SCREEN_WIDTH * 64; i++)
        store_be32(bytes + 4 * i, i / SCREEN_WIDTH << 26 | (i & 31) << 11);
    rig_begin_list();
    modes(PLAIN, 0);
    combine(JUST(TEXEL0), JUST(TEXEL0));
    /* From 3,50 in the image to 200 by 60 pixels at 10,20. */
    put(0x09000000, store_words((uint32_t[]){0x00600500, 0x00280320, 0x06400100, 0x005000F0, image,
                                             0xFFF40003, 0, 0x04000400, 0, 0},
                                10));
    show(S2DEX2_NAME);
    for (unsigned y = 0; y < 60; y++)
        assert_int_equal(rig_pixel(10 + y, 20 + y), (50 + y) % 64 << 18 | (3 + y) % 32 << 3);
}

TEST(a_copied_background_repeats_to_fill_its_frame) {
    rig_start(true, RGBA16);
    rig_begin_list();
    modes(COPY, 0);
    put(0x0A000000, store_words((uint32_t[]){8 * 4, 16 * 4, 8 * 4, 16 * 4, store_quadrants(),
                                             0xFFF40002, 0, 0, 0, 0},
                                10));
    show(S2DEX2_NAME);
    assert_pixel(13, 9, 0x00F800);
    assert_pixel(9, 13, 0x0000F8);
    assert_pixel(9, 7, 0xF80000);
}

static unsigned left_edge(unsigned y) {
    Error error;
    free(rig.picture.pixels);
    assert_true(render_read_picture(rig.renderer, &rig.picture, &error));
    unsigned x = 0;
    while (x < rig.picture.width && !rig_pixel(x, y))
        x++;
    return x;
}

/* Each step moves the camera, which is in the projection, by 8 pixels and a model by 16 more. */
TEST(pictures_are_interpolated_when_a_game_draws_ahead_of_the_tv) {
    enum { BUFFERS = 3, APART = 0x50000, STEPS = 6 };
    rig_show();
    render_set_quality(rig.renderer, &(RenderQuality){.interpolates = true});
    for (unsigned step = 0; step < STEPS; step++) {
        begin_in(RIG_SCREEN + step % BUFFERS * APART, HAS_DEPTH);
        translate(5 * (float)step, 0, 0, MATRIX_PROJECTION);
        translate(-50, -50, -100, MATRIX_LOAD);
        square(0, 0, 0, 10, GREEN);
        translate(10 * (float)step - 50, 50, -100, MATRIX_LOAD);
        square(0, 0, 0, 10, RED);
        rig.vi[VI_ORIGIN] = RIG_SCREEN + (step + 1) % BUFFERS * APART;
        show(F3DEX2_NAME);
    }
    for (unsigned half = 0; half <= 2; half++) {
        render_set_moment(rig.renderer, (float)half / 2);
        assert_int_equal(left_edge(180), 64 + 8 * (STEPS - 4) + 4 * half);
        assert_int_equal(left_edge(60), 64 + 24 * (STEPS - 4) + 12 * half);
    }
}

TEST(a_task_that_is_not_understood_is_left_to_the_rsp_undrawn) {
    static const struct {
        const char *name;
        uint32_t w0, w1;
    } cases[] = {
        {"RSP Gfx ucode ZSortp 0.33 ", 0, 0},
        {"", 0, 0},
        {F3DEX2_NAME, 0x10000000, 0},
        {F3DEX2_NAME, 0xDD0007FF, 0},
        {F3DEX2_NAME, 0xDE010000, RIG_COMMANDS + 3 * 8},
        {F3DEX2_NAME, 0xDE000000, RIG_COMMANDS + 3 * 8},
        {F3DEX2_NAME, 0xDE000000, RIG_RAM_SIZE},
        {FAST3D_NAME, 0xBF000000, 0x00050A0F},
        {FAST3D_NAME, 0xB1000000, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(true, RGBA32);
        rig_begin_list();
        fill(WHOLE_SCREEN, RED);
        put(cases[i].w0, cases[i].w1);
        put(!strcmp(cases[i].name, FAST3D_NAME) ? 0xB8000000 : 0xDF000000, 0);
        assert_int_equal(rig_run_list(cases[i].name), 0);
        assert_int_equal(load_be32(rig.ram + RIG_SCREEN), 0);
    }
}

TEST(a_task_takes_as_long_whether_or_not_it_is_drawn) {
    uint32_t ticks[2];
    for (unsigned record = 0; record < 2; record++) {
        rig_start(record, RGBA32);
        begin(0);
        square(0, 0, -100, 20, RED);
        sync_full();
        end_list();
        ticks[record] = rig_run_list(F3DEX2_NAME);
        assert_int_equal(rig.interrupts, 0);
    }
    assert_true(ticks[0] && ticks[0] == ticks[1]);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .stop = rig_tear_down);
}
