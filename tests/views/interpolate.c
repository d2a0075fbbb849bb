/* Pictures between a game's own, measured against where things truly would be. */
#include "present/picture.h"
#include "puppet.h"

#define TOLERANCE 0.006

static void start(void) {
    render_set_quality(puppet.renderer, &(RenderQuality){.scale = 2, .interpolates = true});
}

static Spot spot_at(float moment, uint32_t color) {
    render_set_moment(puppet.renderer, moment);
    return spot_of(color);
}

/* A thin card, so that its middle on screen is its own. */
static void card(float x, float y, uint32_t color) {
    puppet_box(AT(x, y, -10), AT(0.4F, 0.4F, 0.001F), color);
}

static float on_screen(float x) {
    return x / 10 * ZOOM * HEIGHT / WIDTH;
}

static void draw_landmarks(void) {
    for (int i = 0; i < 4; i++)
        card((float)i * 2 - 3, -3, GREY + i);
}

TEST_WITH(a_model_is_where_it_would_be_whoever_transforms_it, puppet_start, puppet_stop) {
    start();
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        puppet.cpu_transforms = on_cpu;
        for (int step = 0; step < 2; step++) {
            draw_landmarks();
            card((float)step * 2, 0, RED);
            puppet_replay(puppet_show());
        }
        for (int quarter = 0; quarter < 6; quarter++)
            assert_float_equal(spot_at((float)quarter / 4, RED).x,
                               on_screen((float)MIN(quarter, 4) / 2), TOLERANCE);
    }
}

TEST_WITH(a_game_of_20_pictures_a_second_is_spread_over_three_retraces, puppet_start, puppet_stop) {
    start();
    for (int step = 0; step < 2; step++) {
        draw_landmarks();
        puppet_replay(puppet_wait());
        card((float)step * 1.5F, 0, RED);
        puppet_replay(puppet_wait());
        puppet_replay(puppet_show());
    }
    for (int retrace = 0; retrace < 3; retrace++) {
        assert_float_equal(spot_at(0.5F, RED).x, on_screen(((float)retrace + 0.5F) / 2), TOLERANCE);
        card(-4, 0, RED); /* Of the next picture, which must not show yet. */
        puppet_replay(puppet_wait());
    }
}

TEST_WITH(one_mesh_in_two_viewports_moves_opposite_ways_with_no_ghost, puppet_start, puppet_stop) {
    start();
    for (int step = 0; step < 2; step++) {
        for (int player = 0; player < 2; player++) {
            int half = player ^ step; /* Nor is the order of the viewports kept. */
            puppet.viewport = puppet.scissor = (FrameRect){0, half * HEIGHT / 2, WIDTH, HEIGHT / 2};
            puppet_box(AT((float)(half ? -2 * step : 2 * step), 0, -10), AT(0.8F, 0.8F, 0.001F),
                       RED);
        }
        puppet_replay(puppet_show());
    }
    render_set_moment(puppet.renderer, 0.5F);
    RenderPicture picture;
    assert_done(render_read_picture(puppet.renderer, &picture, &puppet.error));
    for (size_t half = 0; half < 2; half++) {
        RenderPicture part = {picture.width, picture.height / 2,
                              picture.pixels + half * 2 * picture.width * picture.height};
        Spot spot = spot_in(&part, RED);
        assert_float_equal(spot.x, on_screen(half ? -0.5F : 0.5F), TOLERANCE);
        assert_float_equal(spot.width, on_screen(0.8F), 2 * TOLERANCE);
    }
    free(picture.pixels);
}

/* The game's culling drops the first coin and adds a last, so that none keeps its place in order.
 */
TEST_WITH(copies_of_a_mesh_keep_their_places_and_a_new_one_moves_with_the_world, puppet_start,
          puppet_stop) {
    start();
    for (int step = 0; step < 2; step++) {
        puppet_look(AT((float)step, 0, 0), AT((float)step, 0, -1), AT(0, 1, 0));
        draw_landmarks();
        for (int coin = step; coin < step + 3; coin++)
            card((float)coin * 1.5F, 2, YELLOW);
        puppet_replay(puppet_show());
    }
    Spot coins = spot_at(0.5F, YELLOW);
    assert_float_equal(coins.x, on_screen(3 - 0.5F), TOLERANCE);
    assert_float_equal(coins.width, on_screen(3.8F), 2 * TOLERANCE);
}

static void draw_ring(float yaw) {
    puppet_look(AT(0, 0, 0), AT(sinf(yaw), 0, -cosf(yaw)), AT(0, 1, 0));
    for (int i = 0; i < 8; i++)
        puppet_cube(AT(10 * sinf((float)i * 0.8F), 0, -10 * cosf((float)i * 0.8F)), 0.4F,
                    i == 1 ? RED : GREY + i);
}

static bool is_interpolated(void) {
    puppet_replay(puppet_show());
    return spot_at(0.5F, RED).x != spot_at(1, RED).x;
}

TEST_WITH(cuts_are_not_interpolated, puppet_start, puppet_stop) {
    start();
    draw_ring(0.3F);
    puppet_replay(puppet_show());
    draw_ring(0.4F);
    assert_true(is_interpolated());
    draw_ring(1.1F);
    assert_false(is_interpolated());
    draw_ring(1);
    puppet.recorder.frame->facts.flags = FRAME_CUT;
    assert_false(is_interpolated());
    puppet.recorder.marks.tag = FRAME_TAG_STILL;
    draw_ring(0.9F);
    assert_false(is_interpolated());
}

TEST_WITH(what_jumps_across_the_scene_does_not_slide, puppet_start, puppet_stop) {
    start();
    for (int step = 0; step < 2; step++) {
        draw_landmarks();
        card((float)step * 10 - 5, 0, RED);
        puppet_replay(puppet_show());
    }
    assert_float_equal(spot_at(0.5F, RED).x, on_screen(5), TOLERANCE);
}

TEST_WITH(tags_tell_apart_copies_that_pass_each_other, puppet_start, puppet_stop) {
    start();
    for (int step = 0; step < 2; step++) {
        draw_landmarks();
        for (int which = 0; which < 2; which++) {
            puppet.recorder.marks.tag = 1 + which;
            card(which ^ step ? 1 : -1, 0, RED);
        }
        puppet.recorder.marks.tag = 0;
        puppet_replay(puppet_show());
    }
    assert_float_equal(spot_at(0.5F, RED).width, on_screen(0.8F), 2 * TOLERANCE);
}

TEST_WITH(a_trail_fades_at_the_games_rate_however_many_pictures_are_drawn, puppet_start,
          puppet_stop) {
    start();
    puppet.trails = true;
    puppet_flat((FrameRect){0, 0, WIDTH, HEIGHT}, WHITE);
    puppet_replay(puppet_show());
    for (int step = 0; step < 2; step++) {
        puppet_veil(0, 0.5F);
        puppet_replay(puppet_show());
        for (int third = 0; third < 3 * step; third++)
            assert_int_equal(spot_at((float)third / 3, 0x404040).count, 4 * WIDTH * HEIGHT);
    }
    puppet_veil(0, 0);
    puppet_replay(puppet_show());
    assert_int_equal(spot_at(1, 0x404040).count, 4 * WIDTH * HEIGHT);
}

/* Frames come up to 5 ms late, and the display is at 144 Hz. */
TEST(the_clock_runs_evenly_under_uneven_frames) {
    for (int rate = 50; rate <= 60; rate += 10) {
        PictureClock clock = {0};
        unsigned seed = 1, frames = 0;
        double next = 0, last = 0;
        for (int refresh = 0; refresh < 144 * 6; refresh++) {
            double now = refresh / 144.0;
            while (next <= now) {
                picture_clock_tick(&clock, next);
                next = (double)++frames / rate + (rand_r(&seed) % 50) / 1e4;
            }
            double moment = frames + (double)picture_clock_moment(&clock, now);
            if (refresh > 144 * 4)
                assert_float_equal(moment - last, rate / 144.0, 0.05);
            last = moment;
        }
    }
}

int main(void) {
    return RUN_TESTS(.start = puppet_start_renderer, .stop = puppet_stop_renderer);
}
