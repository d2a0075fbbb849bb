/* From the runtime's controllers to the game, the panel and fast-forward. */
#include "rig.h"

TEST(each_profile_plays_as_a_pad_and_as_a_remote) {
    static const struct {
        const char *device, *script;
        uint32_t pad, remote;
    } cases[] = {
        {"simulator.device=quest", "0 right.a left.x left.menu right.trigger",
         PAD_A | PAD_B | PAD_START | PAD_R, REMOTE_A | REMOTE_MINUS | REMOTE_PLUS | REMOTE_B},
        {"simulator.device=index",
         "0 right.b left.a left.trackpad left.squeeze right.thumbstick=0,1",
         PAD_X | PAD_B | PAD_START | PAD_UP, NUNCHUK_C | REMOTE_MINUS | REMOTE_PLUS | REMOTE_UP},
        {"simulator.device=frame",
         "0 left.view left.dpad_left right.bumper left.trigger right.thumbstick=0,-1",
         PAD_START | PAD_LEFT | PAD_Z | PAD_L, REMOTE_PLUS | REMOTE_LEFT | NUNCHUK_Z | REMOTE_TWO},
        {"simulator.device=plain", "0 right.select left.menu", PAD_A | PAD_START,
         REMOTE_A | REMOTE_PLUS},
        {"hands.z=right.a", "0 bare_hands right.b right.pinch_index left.pinch_middle",
         PAD_A | PAD_Z | PAD_START, REMOTE_A | REMOTE_PLUS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(cases[i].script, cases[i].device);
        rig_run_until(0.1);
        assert_int_equal(rig.pad.buttons, cases[i].pad);
        assert_int_equal(rig.pad.remote.buttons, cases[i].remote);
    }
}

TEST(the_right_hand_points_at_the_screen_and_rumbles) {
    rig_start("0 right=0,0,0,-12.53,0\n0.2-0.6 right=0,0,0,80,0", "");
    rig.presenter->has_remotes = rig.rumbles = true;
    rig_run_until(0.15);
    assert_true(rig.pad.remote.pointing && rig.record->shaking[VR_RIGHT] &&
                !rig.record->shaking[VR_LEFT]);
    assert_float_equal(rig.pad.remote.pointer[0], 0.5, 0.01); /* A metre to the right, of two. */
    assert_float_equal(rig.pad.remote.pointer[1], 0, 0.01);
    rig.rumbles = false;
    rig_run_until(0.7);
    assert_false(rig.pad.remote.pointing || rig.record->shaking[VR_RIGHT]);
}

/* The panel is a metre wide, 1.2 m away and 25 degrees down. Settings is the pause menu's
 * second item, and its first tab's second row is a slider. */
TEST(the_laser_works_the_panel_while_the_game_waits) {
    rig_start(
        "0.02-0.04 left.thumbstick_click\n0.07 left.thumbstick=0,-1\n0.1 left.thumbstick=0,0\n"
        "0.12-0.14 right.a\n"
        "0.15 right=0.25,0.214,0,0,-25\n0.2-0.3 right.trigger\n0.22-0.28 right=0.6,0.214,0,0,-25\n"
        "0.32 right=-0.4,-0.359,0,0,-25\n0.4-0.6 right.a\n",
        "");
    rig_run_until(0.18);
    unsigned retraces = rig.retraces;
    assert_int_equal(rig_look(VR_LEFT, 0, -0.68F), 0x161A22);
    rig_run_until(0.39);
    assert_true(rig.headset->window.settings.vr.screen_distance == 20);
    assert_int_equal(rig.retraces, retraces);
    rig_run_until(0.55);
    assert_true(rig.retraces > retraces && rig.pad.buttons == 0);
    assert_true(rig_picture_of(rig_look(VR_LEFT, 0, 0)) >= 0 && rig_look(VR_LEFT, 0.2F, 0) == 0);
}

TEST(holding_a_runs_a_cutscene_up_to_its_choice) {
    rig_start("0-1.1 right.a", "");
    rig.facts.flags = FRAME_CUTSCENE;
    rig.retraces_a_picture = 50;
    rig_run_until(0.9);
    assert_in_range(rig.retraces, 52, 54);
    rig_run_until(1.3);
    assert_true(rig.retraces > 400 && rig.headset->speed == 0);
    assert_true((rig_look(VR_LEFT, 0, 0) >> 8 & 255) < 100);
    rig.facts.flags |= FRAME_CHOICE;
    unsigned retraces = rig.retraces;
    rig_run_until(1.4);
    assert_in_range(rig.retraces - retraces, 5, 8);
    assert_int_equal(rig.pad.buttons, 0);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
