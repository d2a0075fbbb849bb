/* Dynamic resolution, foveation and fast-forward. */
#include "support/testing.h"
#include "vr/foveation.h"
#include "vr/resolution.h"
#include "vr/skip.h"

/* A GPU that takes `fixed` + `filling` * scale * scale of its budget, give or take 5%. Returns how
 * often the scale changed. */
static int follow(VrResolution *resolution, float fixed, float filling, bool timed,
                  double seconds) {
    unsigned seed = 1;
    int changes = 0;
    for (int frame = 0; frame < seconds * 120; frame++) {
        float scale = resolution->scale;
        double cost = (fixed + filling * scale * scale) * (0.95 + rand_r(&seed) % 100 * 0.001);
        VrLoad load = {1. / 120, timed ? cost / 120 : 0, 1. / 120, .missed = cost > 1};
        changes += vr_resolution_follow(resolution, &load) != scale;
    }
    return changes;
}

TEST(the_scale_settles_within_the_budget_and_stays) {
    static const float costs[][2] = {{0.1F, 0.4F}, {0.6F, 0.35F}, {0, 1.2F}, {0.3F, 0.25F}};
    for (size_t i = 0; i < 2 * COUNT_OF(costs); i++) {
        float fixed = costs[i / 2][0], filling = costs[i / 2][1];
        VrResolution resolution = {.least = 0.8F, .most = 1.6F, .scale = i % 2 ? 1.6F : 0.8F};
        follow(&resolution, fixed, filling, true, i % 2 ? 2 : 20);
        float load = fixed + filling * resolution.scale * resolution.scale;
        assert_true(load > 0.68F && load < 0.92F);
        /* Noise may yet tip one that is at the very limit. */
        assert_in_range(follow(&resolution, fixed, filling, true, 60), 0, load > 0.9F);
    }
}

TEST(missed_refreshes_alone_hold_the_scale_down_for_twenty_seconds) {
    VrResolution resolution = {.least = 0.8F, .most = 1.6F, .scale = 1.3F};
    follow(&resolution, 0, 1 / 1.1F, false, 3);
    assert_float_equal(resolution.scale, 1, 0.001);
    assert_int_equal(follow(&resolution, 0, 1 / 1.1F, false, 17), 0);
    follow(&resolution, 0, 0.1F, false, 40);
    assert_true(resolution.scale == 1.6F);
    follow(&resolution, 5, 0, true, 3);
    assert_true(resolution.scale == 0.8F);
}

TEST(a_heavy_load_splits_the_eyes_before_it_costs_resolution) {
    VrResolution resolution = {.least = 0.8F, .most = 1, .scale = 1};
    static const struct {
        double both;
        bool splits;
    } loads[] = {{0.5, false}, {1.6, true}, {0.5, true}, {0.3, false}};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        for (int frame = 0; frame < 300; frame++) {
            VrLoad load = {1. / 120, loads[i].both / (resolution.splits ? 240 : 120), 1. / 120,
                           .may_split = true};
            assert_true(vr_resolution_follow(&resolution, &load) == 1);
        }
        assert_int_equal(resolution.splits, loads[i].splits);
    }
}

static uint8_t density_at(VrFoveation foveation, float right, float up) {
    enum { SIZE = 64 };
    uint8_t map[SIZE][SIZE][2];
    vr_foveation_fill(&foveation, SIZE, SIZE, (uint8_t *)map);
    return map[(int)((1.2F - up) / 2.4F * SIZE)][(int)((right + 1.4F) / 2.4F * SIZE)][1];
}

TEST(density_falls_in_rings_round_the_gaze_in_a_canted_eye) {
    VrEye eye = {{.turn = vr_turn(glm_rad(10), 0, 0)}, {-1.4F, 1, 1.2F, -1.2F}};
    VrFoveation fixed = vr_foveation(VR_FOVEATION_HIGH, &eye, NULL);
    assert_int_equal(density_at(fixed, 0.25F, 0), 255);
    assert_int_equal(density_at(fixed, 0, -0.5F), 127);
    assert_int_equal(density_at(fixed, -0.8F, 0), 63);
    VrFoveation ahead =
        vr_foveation(VR_FOVEATION_HIGH, &eye, &(VrPose){.turn = vr_turn(glm_rad(11), 0, 0)});
    assert_true(vr_foveation_equal(&fixed, &ahead));
    VrFoveation aside = vr_foveation(VR_FOVEATION_HIGH, &eye,
                                     &(VrPose){.turn = vr_turn(glm_rad(45), glm_rad(20), 0)});
    assert_float_equal(aside.centre[0], -0.7, 0.001);
    assert_int_equal(density_at(aside, -0.8F, 0.5F), 255);
    assert_int_equal(density_at(aside, 0, 0), 63);
}

static bool hold(VrSkip *skip, VrSkipInput input, int frames) {
    while (frames--)
        vr_skip_step(skip, &input, 1. / 60);
    return skip->running;
}

TEST(a_skip_takes_a_hold_and_ends_at_a_choice_a_scene_or_play) {
    const VrSkipInput held = {.a = true, .cutscene = true}, watched = {.cutscene = true};
    VrSkip skip = {0};
    assert_false(hold(&skip, (VrSkipInput){.a = true}, 200) || hold(&skip, held, 50) ||
                 hold(&skip, watched, 1) || hold(&skip, held, 50));
    assert_true(hold(&skip, held, 12));
    assert_false(hold(&skip, (VrSkipInput){.a = true}, 5));
    assert_true(hold(&skip, held, 1) && hold(&skip, watched, 100)); /* A was never let go. */
    assert_false(hold(&skip, (VrSkipInput){0}, 1) || hold(&skip, held, 1));
    assert_true(hold(&skip, held, 61));
    assert_false(hold(&skip, (VrSkipInput){.a = true, .cutscene = true, .choice = true}, 1) ||
                 hold(&skip, held, 200));
    assert_true(!hold(&skip, watched, 1) && hold(&skip, held, 61));
    assert_false(hold(&skip, (VrSkipInput){.cutscene = true, .scene = 1}, 1));
    assert_true(!hold(&skip, watched, 1) && hold(&skip, held, 61));
    assert_false(hold(&skip, watched, 11000));
    assert_true(hold(&skip, (VrSkipInput){.forward = true}, 61) && !skip.automatic);
    assert_false(hold(&skip, (VrSkipInput){0}, 1));
}

int main(void) {
    return RUN_TESTS();
}
