/* What the eyes are shown at each refresh, read from the simulator's pixels. */
#include "rig.h"

#define WORLD "vr.presentation=life-size "

/* Both eyes must agree. */
static int picture_shown(void) {
    FrameImage *picture = simulator_picture(rig.headset->simulator, &rig.error);
    int left = rig_picture_of(rig_color(picture, VR_LEFT, 0, 0));
    assert_int_equal(left, rig_picture_of(rig_color(picture, VR_RIGHT, 0, 0)));
    frame_image_release(picture);
    return left;
}

static void run_until_lit(void) {
    while (rig.record->seconds < 0.1 || rig.headset->eyes.plan.brightness < 1 ||
           rig.headset->eyes.plan.shown != rig.headset->window.settings.vr.presentation)
        assert_true(rig_step() && rig.record->seconds < 3);
}

TEST(each_picture_is_shown_for_equally_many_refreshes) {
    static const struct {
        const char *script;
        unsigned retraces, refreshes;
    } cases[] = {{"0 refresh=120", 1, 2}, {"0 refresh=90", 2, 3}, {"0 refresh=120", 3, 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(cases[i].script, "");
        rig.retraces_a_picture = cases[i].retraces;
        run_until_lit();
        int last = picture_shown();
        for (unsigned changes = 0, held = 1; changes < 5; held++) {
            assert_true(rig_step() && held <= cases[i].refreshes);
            int now = picture_shown();
            if (now == last)
                continue;
            assert_int_equal(now, (last + 1) % 16);
            assert_true(changes++ == 0 || held == cases[i].refreshes);
            last = now;
            held = 0;
        }
    }
}

TEST(late_frames_never_mix_the_eyes) {
    static const char *const settings[] = {"vr.presentation=stereo",
                                           WORLD "simulator.device=frame headset.space_warp=off",
                                           WORLD "simulator.device=index"};
    unsigned seed = 5;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        rig_start("0 late=3\n0.7 late=0\n0.8-0.85 late\n0.9 late=2\n0.95 late=0", settings[i]);
        run_until_lit();
        int changes = 0;
        for (int refresh = 0, last = picture_shown(); refresh < 40; refresh++) {
            rig.stalls = rand_r(&seed) % 2;
            assert_true(rig_step());
            int now = picture_shown();
            assert_true(now >= 0 && (now - last + 16) % 16 <= 8);
            changes += now != last;
            last = now;
        }
        assert_true(changes > 8);
    }
}

/* The counters say that both eyes take most of a refresh. */
TEST(eyes_that_take_a_refresh_each_are_still_shown_together_and_evenly) {
    static const char *const cases[][2] = {
        {"0 gpu=2200", "vr.presentation=stereo"},
        {"0 gpu=1200", WORLD "simulator.device=frame headset.space_warp=off"}};
    unsigned seed = 2;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(cases[i][0], cases[i][1]);
        while (!rig.headset->eyes.ahead)
            assert_true(rig_step() && rig.record->seconds < 2);
        run_until_lit();
        for (int refresh = 0, before = -1, last = -1; refresh < 12; refresh++) {
            assert_true(rig_step());
            int now = picture_shown();
            assert_true(now >= 0 && (before < 0 || now == (before + 1) % 16));
            before = last;
            last = now;
        }
        for (int refresh = 0; refresh < 24; refresh++) {
            rig.stalls = rand_r(&seed) % 2;
            assert_true(rig_step() && picture_shown() >= 0);
        }
    }
}

/* The Frame's runtime does not turn a picture, so ferry's is turned to each refresh's pose. */
TEST(a_world_is_turned_between_game_frames_only_where_the_runtime_does_not) {
    for (int own = 0; own <= 1; own++) {
        rig_start("0-4 head=0,0,0,40", own ? WORLD "simulator.device=frame headset.space_warp=off"
                                           : WORLD "headset.space_warp=off");
        run_until_lit();
        int turns = 0;
        for (int refresh = 0; refresh < 8; refresh++) {
            float before = rig.record->composition.sheets[VR_LEFT]->pose.turn.y;
            assert_true(rig_step());
            turns += rig.record->composition.sheets[VR_LEFT]->pose.turn.y != before;
        }
        assert_int_equal(turns, own ? 8 : 4);
    }
}

TEST(space_warp_halves_the_rate_for_a_world_at_sixty) {
    rig_start("1.5-1.55 right.thumbstick=1,0", WORLD);
    rig_run_until(1.2);
    assert_true(rig.record->has_motion && !rig.record->skips_motion);
    assert_int_equal(rig.record->filters, XR_COMPOSITION_LAYER_SETTINGS_QUALITY_SHARPENING_BIT_FB);
    unsigned retraces = rig.retraces, frames = 0, skips = 0;
    for (; rig.record->seconds < 2.199; frames++) {
        assert_true(rig_step());
        skips += rig.record->skips_motion;
    }
    assert_int_equal(frames, 60);
    assert_in_range(rig.retraces - retraces, 59, 61);
    assert_in_range(skips, 1, 3); /* The snap turn. */
    rig.retraces_a_picture = 2;
    rig_run_until(3);
    assert_false(rig.record->has_motion);
}

static int width_shown(void) {
    return rig.record->composition.sheets[VR_LEFT]->part.imageRect.extent.width;
}

/* At the runtime's own size the eyes take 8.1 ms, where the compositor leaves 6.8. */
TEST(the_resolution_settles_within_the_budget) {
    rig_start("0 gpu=1000\n",
              WORLD "headset.space_warp=off simulator.eye_size=90 headset.resolution=1.25");
    rig.retraces_a_picture = 3;
    rig_run_until(1.5);
    int settled = width_shown();
    double milliseconds = settled * settled * 1e-3, budget = 1000. / 120 - 1.5;
    assert_true(milliseconds < 0.92 * budget && milliseconds > 0.6 * budget);
    while (rig.record->seconds < 3.5) {
        assert_true(rig_step());
        assert_int_equal(width_shown(), settled);
    }
}

TEST(the_screenshot_from_a_real_runtime_is_what_a_compositor_shows) {
    rig_start("0-0.5 head=0.1,0,0,20,5,3\n0.1-0.15 left.thumbstick_click",
              "vr.presentation=stereo simulator.device=index");
    run_until_lit();
    rig_run_until(0.2);
    FrameImage *composed = rig.presenter->picture(rig.presenter, &rig.error),
               *own = layers_picture(&rig.headset->layers);
    assert_int_equal(own->size, composed->size);
    size_t different = 0;
    for (size_t i = 0; i < own->size; i++)
        different += abs(own->pixels[i] - composed->pixels[i]) > 2;
    assert_in_range(different, 0, 12);
    frame_image_release(composed);
    frame_image_release(own);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
