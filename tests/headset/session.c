/* A session's life, and what is asked of each kind of headset. */
#include "rig.h"

static bool sees_screen(float right, float up) {
    return rig_picture_of(rig_look(VR_LEFT, right, up)) >= 0 &&
           rig_picture_of(rig_look(VR_RIGHT, right, up)) >= 0;
}

/* At 4:3 it is 4 m by 3 m, 4.5 m away. */
static void assert_screen_ahead(void) {
    assert_true(sees_screen(-0.39F, 0.29F) && sees_screen(0.39F, -0.29F));
    assert_int_equal(
        rig_look(VR_LEFT, 0.5F, 0) | rig_look(VR_RIGHT, -0.5F, 0) | rig_look(VR_LEFT, 0, 0.38F), 0);
}

TEST(every_headset_shows_the_screen_and_logs_what_it_has) {
    static const char *const cases[][3] = {
        {"simulator.device=quest", "found: XR_FB_passthrough", "oculus/touch_controller\n"},
        {"simulator.device=frame", "gaze: tracking", "valve/frame_controller_valve\n"},
        {"simulator.device=index", "visibility mask: 4 triangles", "valve/index_controller\n"},
        {"simulator.device=plain", "absent: XR_FB_display_refresh_rate", "khr/simple_controller\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start("", cases[i][0]);
        rig_run_until(0.1);
        assert_screen_ahead();
        rig_stop(NULL);
        assert_logged(cases[i][1]);
        assert_logged(cases[i][2]);
        assert_logged("session: EXITING");
        assert_logged("pacing: ");
    }
}

TEST(the_room_starts_at_the_first_tracked_pose_and_moves_on_request) {
    rig_start("0 head=2,0.3,-1,130\n0-0.1 untracked\n"
              "0.3 head=2,0.3,-1,40\n0.4 recentre\n"
              "0.6 head=4,0.3,-1,-90,0,0\n"
              "0.8 head=4,0.3,-1,0,-20,0\n",
              "");
    rig_run_until(0.25);
    assert_screen_ahead();
    rig_run_until(0.35);
    assert_false(sees_screen(0, 0));
    rig_run_until(0.5);
    assert_screen_ahead();
    rig_run_until(0.7); /* Tracking has settled with a jump. */
    assert_screen_ahead();
    rig_run_until(0.9);
    rig.headset->window.wants_recentre = true;
    rig_run_until(1);
    assert_true(sees_screen(0, 0.6F) && !sees_screen(0, -0.1F)); /* The horizon stays level. */
}

TEST(the_game_pauses_without_focus_and_while_the_headset_sleeps) {
    rig_start("0.2-0.5 unfocused\n0.7-1 asleep\n0.8 head=0,0,0,90\n", "");
    rig_run_until(0.25);
    unsigned retraces = rig.retraces;
    rig_run_until(0.49);
    assert_int_equal(rig.retraces, retraces);
    assert_screen_ahead();
    rig_run_until(1.2);
    assert_in_range(rig.retraces, 33, 38); /* 0.6 s of play. */
    assert_logged("session: STOPPING");
    assert_screen_ahead();
}

TEST(coming_back_presses_start_only_in_a_game_known_to_be_in_play) {
    static const uint32_t flags[] = {FRAME_HAS_PLAYER, FRAME_HAS_PLAYER | FRAME_CHOICE, 0};
    rig_start("0.1-0.2 unfocused\n0.4-0.5 unfocused\n0.7-0.8 unfocused", "");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        rig.facts.flags = flags[i];
        rig_run_until(0.3 * (double)i + 0.25);
        assert_int_equal(rig.pad.buttons, i ? 0 : PAD_START);
        rig.facts.flags = flags[(i + 1) % COUNT_OF(flags)];
        rig_run_until(0.3 * (double)i + 0.35);
        assert_int_equal(rig.pad.buttons, 0);
    }
}

TEST(the_runtime_can_end_the_run_or_vanish) {
    rig_start("0.1 exit", "");
    while (rig.wish != PRESENTER_QUIT)
        assert_true(rig_step());
    assert_in_range(rig.retraces, 4, 7);
    rig_start("0.1 lost", "");
    while (rig_step())
        assert_true(rig.record->seconds < 0.2);
    assert_string_equal(rig.error.message, "the OpenXR runtime has gone");
}

TEST(a_script_that_ends_in_a_pause_ends_the_run) {
    rig_start("0.1 unfocused", "");
    while (rig.wish != PRESENTER_QUIT)
        assert_true(rig_step() && rig.record->seconds < 2);
}

TEST(rates_and_levels_are_asked_for) {
    rig_start("", "simulator.device=quest headset.performance_level=boost");
    rig_run_until(0.1);
    assert_true(rig.record->refresh_rate == 120 && rig.record->levels[0] == 75 &&
                rig.record->levels[1] == 75);
    rig.headset->window.settings.headset.refresh_rate = 90;
    rig_run_until(0.2);
    assert_true(rig.record->refresh_rate == 90);
    rig.headset->window.settings.headset.refresh_rate = HEADSET_RATE_OWN;
    rig_run_until(0.3);
    assert_true(rig.record->refresh_rate == 72);
    rig_start("0 refresh=90", "simulator.device=frame headset.refresh_rate=120");
    rig_run_until(1);
    assert_logged("120 Hz refused");
    assert_in_range(rig.retraces, 58, 60);
}

TEST(the_room_fades_in_round_the_screen) {
    static const char *const devices[] = {"simulator.device=quest", "simulator.device=frame",
                                          "simulator.device=plain"};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        rig_start("", devices[i]);
        rig.headset->window.settings.headset.passthrough = true;
        rig_run_until(0.15);
        uint32_t halfway = rig_look(VR_LEFT, 0.7F, 0);
        rig_run_until(0.35);
        uint32_t room = rig_look(VR_LEFT, 0.7F, 0);
        assert_true(i == 2 ? room == 0 : room == 0x657365 && halfway > 0 && halfway < room);
        assert_true(sees_screen(0, 0));
        rig.headset->window.settings.headset.passthrough = false;
        rig_run_until(0.7);
        assert_false(rig.record->composition.shows_room);
    }
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
