/* The giant screen, flat and in stereo, measured in the images that a compositor would get. */
#include "audience.h"

/* In distances between the eyes, on the screen: positive is behind it. */
static float disparity(uint32_t color) {
    Spot left = seen(RENDER_LEFT, color), right = seen(RENDER_RIGHT, color);
    assert_true(left.count && right.count);
    assert_float_equal(left.y, right.y, 1e-3);
    return (right.x - left.x) * plan.screen.width / 2 / APART;
}

static void card(float x, float y, float distance, uint32_t color) {
    puppet_box(AT(x * distance, y * distance, -distance), AT(distance / 20, distance / 20, 0.001F),
               color);
}

static void draw_cards(float player) {
    puppet_star(AT(-0.3F, 0.3F, -1), WHITE);
    card(0, -0.05F, player, RED);
    card(0.3F, -0.2F, 40, BLUE);
    puppet_flat((FrameRect){120, 8, 16, 16}, GREEN);
}

/* A small screen, on which a pixel is a twentieth of the distance between the eyes. */
static void choose_stereo(void) {
    settings.vr.presentation = VR_STEREO;
    settings.vr.screen_width = 1.33F;
}

#define assert_disparity(color, expected) assert_float_equal(disparity(color), expected, 0.06)

TEST(the_default_is_one_picture_on_a_giant_screen) {
    draw_cards(10);
    step();
    assert_int_equal(plan.shown, VR_SCREEN);
    assert_float_equal(plan.screen.pose.place.z, -4.5, 1e-6);
    assert_float_equal(plan.screen.width, 4, 0.01);
    assert_disparity(RED, 0);
    puppet_flat((FrameRect){0, 0, WIDTH, HEIGHT}, 0x804020);
    step();
    assert_int_equal(pixel_of(compose(RENDER_LEFT, NULL, 0), 0, 0), 0x804020FF);
}

TEST(disparity_follows_the_formula_whoever_transforms_and_with_a_profile_or_none) {
    choose_stereo();
    for (int way = 0; way < 3; way++) {
        puppet.cpu_transforms = way == 0;
        draw_cards(10);
        if (way == 2)
            tell(AT(0, 0, -10), AT(0, 1, 0), 0);
        step();
        assert_int_equal(plan.shown, VR_STEREO);
        assert_disparity(WHITE, 0.95);
        assert_disparity(RED, 0.95 - 1.75);
        assert_disparity(BLUE, 0.95 - 1.75 * 10 / 40);
        assert_disparity(GREEN, -2.5);
    }
}

TEST(convergence_follows_the_player_by_halves_and_jumps_at_a_cut) {
    choose_stereo();
    for (int frame = 0; frame <= 24; frame++) {
        draw_cards(frame ? 12 : 10);
        tell(AT(0, 0, frame ? -12 : -10), AT(0, 1, 0), 0);
        add_frame();
    }
    draw_eyes();
    assert_disparity(RED, 0.95 - 1.75 * 11 / 12);
    draw_cards(20);
    tell(AT(0, 0, -20), AT(0, 1, 0), FRAME_CUT);
    step();
    assert_disparity(RED, 0.95 - 1.75);
}

TEST(nothing_comes_nearer_than_the_limit_or_goes_beyond_infinity) {
    choose_stereo();
    draw_cards(10);
    puppet_box(AT(-0.3F, -0.2F, -1), AT(0.01F, 0.01F, 0.001F), YELLOW);
    step();
    assert_disparity(YELLOW, -2.5);
    /* A road that starts behind the camera. */
    puppet_box(AT(0, -2, 0), AT(0.1F, 0.001F, 500), MAGENTA);
    card(0, 0, 10, RED);
    puppet.recorder.frame->facts.flags = FRAME_CUT;
    step();
    float road = disparity(MAGENTA);
    assert_true(road > -2.5F && road < 0);
}

TEST(the_cursor_lies_on_what_it_points_at) {
    choose_stereo();
    draw_cards(10);
    puppet.recorder.marks.kind = FRAME_KIND_POINTER;
    puppet_flat((FrameRect){114, 82, 4, 4}, CYAN);
    step();
    assert_disparity(CYAN, 0.95 - 1.75 * 10 / 40);
}

TEST(a_split_screen_falls_back_to_stereo_in_each_viewport) {
    choose_stereo();
    settings.vr.presentation = VR_DIORAMA;
    for (int half = 0; half < 2; half++) {
        puppet.viewport = puppet.scissor = (FrameRect){half * WIDTH / 2, 0, WIDTH / 2, HEIGHT};
        puppet_star(AT(0, 0.3F, -1), half ? WHITE : YELLOW);
        card(0, 0, 10, half ? RED : BLUE);
    }
    step();
    assert_int_equal(plan.shown, VR_STEREO);
    assert_disparity(WHITE, 0.95);
    assert_disparity(YELLOW, 0.95);
    assert_disparity(RED, 0.95 - 1.75);
    assert_disparity(BLUE, 0.95 - 1.75);
}

TEST(a_scene_with_no_depth_buffer_has_its_focus_among_its_models) {
    choose_stereo();
    puppet.state = (FrameState){0};
    card(0.3F, -0.2F, 20, BLUE);
    card(0, 0, 5, RED);
    step();
    assert_int_equal(plan.shown, VR_STEREO);
    assert_disparity(BLUE, 0.95 - 1.75 * 10 / 20);
    assert_disparity(RED, -2.5);
}

/* A map that was sheared too would lift its marks off the floor. */
TEST(a_shadow_map_is_the_same_for_both_eyes) {
    const FrameRect whole = puppet.viewport;
    choose_stereo();
    puppet.viewport = puppet.scissor = (FrameRect){0, 0, 96, 96};
    puppet_cube(AT(0, 0, -10), 1.5F, YELLOW);
    puppet.texture = puppet_copy();
    puppet_clear(puppet.viewport);
    puppet.viewport = puppet.scissor = whole;
    puppet_look(AT(0, 40, 0), AT(0, 0, 0), AT(0, 0, -1));
    puppet_box(AT(0, 0, 0), AT(15, 0.001F, 15), WHITE);
    puppet.texture = NULL;
    step();
    assert_int_equal(plan.shown, VR_STEREO);
    assert_disparity(YELLOW, 0.95 - 1.75);
}

TEST(sharpening_raises_the_contrast_at_an_edge) {
    puppet_flat((FrameRect){0, 0, WIDTH, HEIGHT}, 0x606060);
    puppet_flat((FrameRect){0, 0, WIDTH / 2, HEIGHT}, 0x909090);
    step();
    assert_int_equal(pixel_of(compose(RENDER_LEFT, NULL, 0), -PIXEL / 2, 0) >> 24, 0x90);
    assert_in_range(pixel_of(compose(RENDER_LEFT, NULL, 1), -PIXEL / 2, 0) >> 24, 0xA0, 0xC0);
    assert_int_equal(pixel_of(&picture, -0.5F, 0) >> 24, 0x90);
}

int main(void) {
    return RUN_TESTS(.set_up = audience_start, .tear_down = audience_stop,
                     .start = audience_start_group, .stop = audience_stop_group);
}
