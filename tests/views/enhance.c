/* Resolution, anti-aliasing, filtering and widescreen, measured in the picture. */
#include "puppet.h"

static RenderPicture picture;

static void set(RenderQuality quality) {
    render_set_quality(puppet.renderer, &quality);
}

static void show(void) {
    puppet_replay(puppet_show());
    free(picture.pixels);
    assert_done(render_read_picture(puppet.renderer, &picture, &puppet.error));
}

static void draw_scene(void) {
    puppet_cube(AT(2, 1, -10), 0.7F, RED);
    puppet_cube(AT(-7.8F, 0, -10), 0.3F, BLUE); /* Just out of sight at 4:3. */
    puppet_flat((FrameRect){8, 8, 24, 24}, GREEN);
}

TEST(any_resolution_shows_the_same_picture) {
    draw_scene();
    show();
    Spot own = spot_in(&picture, RED);
    for (int eighths = 4; eighths < 32; eighths += 7) {
        float scale = (float)eighths / 8;
        set((RenderQuality){.scale = scale});
        draw_scene();
        show();
        assert_int_equal(picture.width, WIDTH * scale);
        assert_int_equal(picture.height, HEIGHT * scale);
        Spot spot = spot_in(&picture, RED);
        assert_float_equal(spot.x, own.x, 0.012);
        assert_float_equal(spot.y, own.y, 0.012);
        assert_int_equal(spot_in(&picture, GREEN).count, 24 * 24 * scale * scale);
    }
}

static unsigned count_partly_red(void) {
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        count += picture.pixels[4 * i] > 0 && picture.pixels[4 * i] < 255;
    return count;
}

TEST(anti_aliasing_shades_the_edges_alone) {
    puppet_look(AT(0, 0, 0), AT(0, 0, -1), AT(0.3F, 1, 0));
    draw_scene();
    show();
    unsigned area = spot_in(&picture, RED).count;
    assert_int_equal(count_partly_red(), 0);
    set((RenderQuality){.samples = 4});
    draw_scene();
    show();
    assert_in_range(count_partly_red(), 30, area / 3);
}

TEST(a_target_keeps_its_picture_when_the_quality_changes) {
    const RenderQuality steps[] = {
        {.scale = 2, .samples = 4}, {.widening = 0.5F}, {.scale = 3}, {0}};
    puppet.trails = true;
    puppet_flat((FrameRect){8, 8, 24, 24}, GREEN);
    show();
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        set(steps[i]);
        show();
        assert_float_equal(spot_in(&picture, GREEN).width, 48.0 / WIDTH, 0.001);
    }
}

/* Stripes that run away from the camera. Each smaller level is their mean. */
static FrameImage *make_stripes(void) {
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, 64, 64, 7);
    memset(image->pixels, 128, image->size);
    for (size_t i = 0; i < (size_t)4 * 64 * 64; i++)
        image->pixels[i] = i / 4 % 2 ? 255 : 0;
    return image;
}

static int contrast_of_floor(unsigned anisotropy) {
    set((RenderQuality){.anisotropy = anisotropy, .replaces = true});
    puppet_box(AT(0, -1.5F, -10), AT(20, 0.5F, 20), WHITE);
    show();
    int least = 255, most = 0;
    for (int x = -20; x < 20; x++) {
        int red = (int)(pixel_of(&picture, (float)x / 100, -0.12F) >> 24);
        least = MIN(least, red), most = MAX(most, red);
    }
    return most - least;
}

TEST(anisotropic_filtering_keeps_a_slanted_texture_sharp) {
    puppet.texture = make_stripes();
    assert_in_range(contrast_of_floor(1), 0, 16);
    assert_in_range(contrast_of_floor(16), 96, 255);
    frame_image_release(puppet.texture);
}

static FrameImage *make_plain(uint32_t size, uint32_t color) {
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, size, size, 1);
    for (size_t i = 0; i < image->size; i += 4)
        store_be32(image->pixels + i, color << 8 | 255);
    return image;
}

TEST(only_an_enhanced_replay_shows_a_replacement) {
    puppet.texture = make_plain(4, RED);
    puppet.texture->replacement = make_plain(32, BLUE);
    for (int replaces = 0; replaces < 2; replaces++) {
        set((RenderQuality){.replaces = replaces});
        puppet_cube(AT(0, 0, -5), 1, WHITE);
        show();
        assert_int_equal(pixel_of(&picture, 0, 0) >> 8, replaces ? BLUE : RED);
    }
    frame_image_release(puppet.texture);
}

/* On a display that is `aspect` times as wide as high. */
static float shape_of(Spot spot, float aspect) {
    return spot.width * aspect / spot.height;
}

TEST(widescreen_shows_more_of_the_scene_and_keeps_shapes) {
    set((RenderQuality){.scale = 3});
    draw_scene();
    show();
    Spot cube = spot_in(&picture, RED), badge = spot_in(&picture, GREEN);
    assert_int_equal(spot_in(&picture, BLUE).count, 0);
    set((RenderQuality){.scale = 3, .widening = 1.F / 3});
    draw_scene();
    show();
    assert_int_equal(picture.width, 3 * HEIGHT * 16 / 9);
    assert_true(spot_in(&picture, BLUE).count > 0);
    assert_float_equal(shape_of(spot_in(&picture, RED), 16.F / 9), shape_of(cube, 4.F / 3), 0.04);
    assert_float_equal(shape_of(spot_in(&picture, GREEN), 16.F / 9), 1, 0.02);
    assert_float_equal(spot_in(&picture, GREEN).x, badge.x * 0.75, 0.005);
}

TEST(widescreen_fades_reach_the_edges_and_menus_stay_narrow) {
    set((RenderQuality){.widening = 1.F / 3});
    draw_scene();
    puppet_veil(YELLOW, 1);
    show();
    assert_int_equal(spot_in(&picture, YELLOW).count, picture.width * picture.height);
    puppet_flat((FrameRect){8, 8, 24, 24}, GREEN);
    show();
    assert_int_equal(picture.width, WIDTH);
    assert_int_equal(spot_in(&picture, GREEN).count, 24 * 24);
}

TEST(tags_align_stretch_and_unclip_in_widescreen) {
    static const struct {
        uint32_t tag, color;
        float x, width;
    } badges[] = {{0, RED, -0.375F, 0.375F},
                  {FRAME_TAG_LEFT, GREEN, -0.625F, 0.375F},
                  {FRAME_TAG_RIGHT, YELLOW, -0.125F, 0.375F},
                  {FRAME_TAG_STRETCHED, CYAN, -0.5F, 0.5F}};
    set((RenderQuality){.scale = 3, .widening = 1.F / 3});
    puppet.scissor = (FrameRect){40, 0, 80, HEIGHT};
    frame_record_mark(&puppet.recorder, FRAME_KIND_SCENE << FRAME_TAG_BITS | FRAME_TAG_UNCLIPPED);
    puppet_cube(AT(0, 0, -60), 50, BLUE);
    puppet.scissor = (FrameRect){0, 0, WIDTH, HEIGHT};
    for (int i = 0; i < (int)COUNT_OF(badges); i++) {
        frame_record_mark(&puppet.recorder, FRAME_KIND_HUD << FRAME_TAG_BITS | badges[i].tag);
        puppet_flat((FrameRect){20, 8 + 20 * i, 40, 16}, badges[i].color);
    }
    show();
    assert_float_equal(spot_in(&picture, BLUE).width, 2, 0.001);
    for (size_t i = 0; i < COUNT_OF(badges); i++) {
        assert_float_equal(spot_in(&picture, badges[i].color).x, badges[i].x, 0.005);
        assert_float_equal(spot_in(&picture, badges[i].color).width, badges[i].width, 0.005);
    }
}

TEST(a_border_stays_at_4_to_3_and_is_filled_in_widescreen) {
    puppet.scissor = (FrameRect){4, 4, WIDTH - 8, HEIGHT - 8};
    for (int wide = 0; wide < 2; wide++) {
        set((RenderQuality){.widening = (float)wide / 3});
        puppet_cube(AT(0, 0, -60), 50, RED);
        show();
        assert_float_equal(spot_in(&picture, RED).width, wide ? 2 : 1.9, 0.001);
    }
}

TEST(a_capture_can_read_targets_that_shots_have_not_yet_drawn) {
    set((RenderQuality){.scale = 2, .interpolates = true});
    puppet_flat((FrameRect){8, 8, 24, 24}, GREEN);
    FrameImage *copy = puppet_copy();
    puppet_replay(puppet_wait());
    RenderPicture read = {WIDTH, HEIGHT, alloc_zeroed((size_t)WIDTH * HEIGHT, 4)};
    assert_done(render_read_image(puppet.renderer, copy, read.pixels, &puppet.error));
    assert_int_equal(spot_in(&read, GREEN).count, 24 * 24);
    free(read.pixels);
}

int main(void) {
    int failures = RUN_TESTS(.set_up = puppet_start, .tear_down = puppet_stop,
                             .start = puppet_start_renderer, .stop = puppet_stop_renderer);
    free(picture.pixels);
    return failures;
}
