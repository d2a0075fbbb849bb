/* The motion of a headset's controllers and of bare hands. */
#include "present/hands.h"

#include "support/testing.h"

static Hands hands;

static Pad follow(HandSample left, HandSample right) {
    static Settings settings;
    settings_reset(&settings);
    hands_follow(&hands, (HandSample[]){left, right}, VR_POSE_ORIGIN, &settings.all_ports, 0.01);
    Pad pad = {0};
    hands_apply(&hands, settings.hands, &pad);
    return pad;
}

static HandSample held(float yaw, float pitch, float roll, float x) {
    return (HandSample){
        HAND_CONTROLLER,
        .aim = {vr_turn(glm_rad(yaw), glm_rad(pitch), glm_rad(roll)), {{x, 0, -0.3F}}}};
}

/* A remote's axes are left, back and up, and a roll to the right lifts its left side. */
TEST(tilt_reaches_the_remote_and_the_nunchuk) {
    hands = (Hands){0};
    Remote remote = follow(held(70, 30, 0, 0), held(70, 0, -90, 0)).remote;
    assert_true(remote.sensed);
    assert_float_equal(remote.acceleration[0], 1, 0.001);
    assert_float_equal(remote.nunchuk_tilt[1], (1. / 3), 0.001);
    hands = (Hands){0};
    remote = follow(held(0, 0, -45, 0), held(0, 90, 0, 0)).remote;
    assert_float_equal(remote.acceleration[1], -1, 0.001);
    assert_float_equal(remote.nunchuk_tilt[0], 0.5, 0.001);
}

TEST(a_flick_shakes_and_aiming_does_not) {
    hands = (Hands){0};
    follow(held(0, 0, 0, 5), held(0, 0, 0, 5));
    Remote remote = follow(held(0, 0, 0, 5.01F), held(2, 0, 0, 5)).remote;
    assert_int_equal(remote.buttons, 0);
    assert_float_equal(remote.rotation[2], glm_rad(200), 0.01);
    assert_int_equal(follow(held(0, 0, 0, 5.04F), held(2, 0, 0, 5)).remote.buttons, NUNCHUK_SHAKE);
    for (int i = 0; i < 11; i++)
        follow(held(0, 0, 0, 5.04F), held(2, 0, 0, 5));
    assert_int_equal(follow(held(0, 0, 0, 5.04F), held(2, 10, 0, 5)).remote.buttons, REMOTE_SHAKE);
    hands = (Hands){0};
    HandSample told = {HAND_CONTROLLER, VR_POSE_ORIGIN, .has_velocity = true, .velocity.y = 2.5F};
    assert_int_equal(follow((HandSample){0}, told).remote.buttons, REMOTE_SHAKE);
}

TEST(a_bare_left_hand_pinches_a_stick) {
    hands = (Hands){0};
    HandSample left = {HAND_BARE, VR_POSE_ORIGIN, .gaps = {0.01F, 0.1F, 0.1F}};
    assert_true(follow(left, (HandSample){0}).stick_y == 0);
    left.aim.place.z = -0.06F;
    left.gaps[0] = 0.025F;
    assert_float_equal(follow(left, (HandSample){0}).stick_y, 1, 0.001);
    left.gaps[0] = 0.05F;
    assert_true(follow(left, (HandSample){0}).stick_y == 0);
}

int main(void) {
    return RUN_TESTS();
}
