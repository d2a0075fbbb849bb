/* What draws are taken for, with no word from the game and with one. */
#include "frame/look.h"
#include "puppet.h"

static FrameReel reel;

/* A letter for each of the game's own draws. */
static const char *classify(void) {
    static const char letters[FRAME_KINDS] = "?SPKHCWEO";
    static char kinds[64];
    Frame *frame = puppet_show();
    assert_int_equal(frame_reel_add(&reel, frame), FRAME_NEWS_SHOT);
    frame_destroy(frame);
    char *next = kinds;
    array_each(entry, &reel.shot->draws) {
        if (entry->draw->role <= FRAME_ROLE_ORTHOGRAPHIC)
            *next++ = letters[entry->kind];
    }
    *next = 0;
    return kinds;
}

static void confine(FrameRect area) {
    puppet.viewport = puppet.scissor = area;
}

static const FrameRect whole = {0, 0, WIDTH, HEIGHT};

TEST_WITH(sky_scene_hud_bars_and_fades_are_told_apart, puppet_start, puppet_stop) {
    puppet_flat((FrameRect){0, 0, WIDTH, 60}, BLUE);
    puppet_star(AT(0, 0.2F, -1), WHITE);
    puppet_cube(AT(0, 0, -10), 1, RED);
    puppet.state.depth_write = false;
    puppet_cube(AT(1, 0, -8), 1, CYAN);
    puppet_flat((FrameRect){8, 8, 24, 24}, GREEN);
    puppet_flat((FrameRect){0, HEIGHT - 12, WIDTH, 12}, 0);
    puppet_veil(0, 0.5F);
    assert_string_equal(classify(), "KKSSHOW");
    assert_int_equal(reel.shot->area.height, HEIGHT);
}

TEST_WITH(a_shadow_pass_is_left_alone_and_a_reflection_is_scene, puppet_start, puppet_stop) {
    confine((FrameRect){0, 0, 96, 96});
    for (int i = 0; i < 3; i++)
        puppet_cube(AT((float)i, 0, -10), 1, WHITE);
    puppet_copy();
    puppet_clear(puppet.viewport);
    confine(whole);
    puppet_cube(AT(0, -2, -10), 1, BLUE);
    puppet_copy();
    puppet_clear(whole);
    puppet_cube(AT(0, 2, -10), 1, RED);
    assert_string_equal(classify(), "EEESS");
    assert_false(reel.shot->split);
}

TEST_WITH(a_scene_that_is_copied_away_and_drawn_back_is_still_the_scene, puppet_start,
          puppet_stop) {
    puppet_cube(AT(0, 0, -10), 1, RED);
    puppet.texture = puppet_copy();
    puppet_clear(whole);
    puppet_flat(whole, WHITE);
    puppet.texture = NULL;
    confine((FrameRect){8, 8, 32, 24});
    puppet_cube(AT(0, 0, -4), 1, YELLOW);
    assert_string_equal(classify(), "SEH");
}

TEST_WITH(a_split_screen_has_several_scenes_and_a_menu_none, puppet_start, puppet_stop) {
    for (int i = 0; i < 4; i++) {
        confine((FrameRect){i % 2 * WIDTH / 2, i / 2 * HEIGHT / 2, WIDTH / 2, HEIGHT / 2});
        puppet_cube(AT(0, 0, -10), 1, RED);
    }
    assert_string_equal(classify(), "SSSS");
    assert_true(reel.shot->split);
    puppet_flat(whole, RED);
    assert_string_equal(classify(), "H");
    assert_false(reel.shot->has_scene);
}

TEST_WITH(marks_overrule_the_guess_and_rules_the_marks, puppet_start, puppet_stop) {
    FrameRules rules = {0};
    array_push(&rules.list, (FrameRule){FRAME_KIND_SKY, 1 << FRAME_TRAIT_TAG,
                                        .least[FRAME_TRAIT_TAG] = 7, .most[FRAME_TRAIT_TAG] = 8});
    reel.rules = &rules;
    puppet_cube(AT(0, 0, -10), 1, RED);
    for (uint32_t tag = 6; tag < 10; tag++) {
        puppet.recorder.marks = (FrameMarks){FRAME_KIND_PLAYER, tag};
        puppet_cube(AT(0, 0, -10), 1, RED);
    }
    assert_string_equal(classify(), "SPKKP");
    reel.rules = NULL;
    free(rules.list.items);
}

static float light_seen_from(vec3s head, size_t which) {
    FramePose pose = {0};
    const mat4s place = glms_translate_make(head);
    frame_pose(&pose, reel.shot, 1, &place, false);
    const FrameShotLight *light = &reel.shot->lights.items[which];
    float x;
    assert_non_null(pose.pieces.items[light->piece].parameters);
    memcpy(&x, pose.pieces.items[light->piece].parameters + light->offset, sizeof x);
    frame_pose_release(&pose);
    return x;
}

TEST_WITH(lights_that_follow_the_camera_follow_the_head, puppet_start, puppet_stop) {
    for (int step = 0; step < 3; step++) {
        float x = (float)MIN(step, 1); /* It moves, and then rests. */
        puppet_look(AT(x, 0, 0), AT(x, 0, -1), AT(0, 1, 0));
        const vec3s lights[] = {AT(0, 0, 0), AT(2, 3, 0), frame_point(puppet.camera, AT(5, 5, 5))};
        for (int i = 0; i < 3; i++) {
            puppet.light = lights[i];
            puppet_cube(AT((float)i, 0, -10), 1, RED + i);
        }
        classify();
    }
    assert_float_equal(light_seen_from(AT(10, 0, 0), 0), 10, 1e-3);
    assert_float_equal(light_seen_from(AT(10, 0, 0), 1), 12, 1e-3);
    assert_float_equal(light_seen_from(AT(10, 0, 0), 2), 4, 1e-3);
}

TEST(a_lens_is_found_under_a_camera_and_a_mirror) {
    FrameLens lens = {glms_scale(glms_lookat(AT(1, 2, 3), AT(4, 0, -2), AT(0, 1, 0)), AT(-1, 1, 1)),
                      {1.5F, -2},
                      {0.1F, -0.2F},
                      {-0.01F, 1.01F}};
    float rows[4][4];
    frame_matrix_store(rows, 4, frame_lens_matrix(&lens));
    FrameLens found = frame_lens(rows);
    for (size_t i = 0; i < 16; i++)
        assert_float_equal(found.to_camera.raw[i / 4][i % 4], lens.to_camera.raw[i / 4][i % 4],
                           1e-5);
    for (size_t i = 0; i < 2; i++) {
        assert_float_equal(found.zoom[i], lens.zoom[i], 1e-5);
        assert_float_equal(found.offset[i], lens.offset[i], 1e-5);
        assert_float_equal(found.depth[i], lens.depth[i], 1e-5);
    }
}

TEST_WITH(draws_that_nothing_shows_are_not_kept_for_ever, puppet_start, puppet_stop) {
    for (int i = 0; i < 200; i++) {
        puppet_cube(AT(0, 0, -10), 1, RED);
        Frame *frame = puppet_wait();
        frame_reel_add(&reel, frame);
        frame_destroy(frame);
        assert_in_range(reel.waiting.count, 0, 16);
    }
}

int main(void) {
    int failures = RUN_TESTS(.start = puppet_start_renderer, .stop = puppet_stop_renderer);
    frame_reel_clear(&reel);
    return failures;
}
