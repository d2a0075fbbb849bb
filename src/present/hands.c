#include "present/hands.h"

#include "base/alloc.h"
#include "present/gyro.h"

static const float gravity = 9.80665F;
/* A flick is faster than any aiming: in metres, and in radians, a second. */
static const float flick_speed = 1.8F, flick_spin = 10;
static const double flick_seconds = 0.1, smoothing_seconds = 0.02;
/* In metres. A pinch lets go further out than it closes, so that it does not flutter. */
static const float pinch_closes = 0.015F, pinch_opens = 0.03F, pinch_reach = 0.06F;

/* A bare hand aims from its shoulder, which stays steady while the fingers move. */
static VrPose bare_aim(VrPose palm, VrPose head, int side) {
    vec3s shoulder =
        vr_pose_apply(vr_pose_level(head), (vec3s){{side ? 0.15F : -0.15F, -0.2F, 0.05F}});
    vec3s way = glms_vec3_normalize(glms_vec3_sub(palm.place, shoulder));
    return (VrPose){glms_quat_mul(glms_quat_from_vecs(vr_pose_forward(palm), way), palm.turn),
                    palm.place};
}

/* The left index finger takes hold of a stick in the air. The other pinches are buttons. */
static void read_pinches(Hand *hand, HandSample *sample, VrPose head, int side) {
    static const HandPart buttons[VR_SIDES][HAND_FINGERS] = {{HAND_BUTTONS, HAND_MENU, HAND_STICK},
                                                             {HAND_A, HAND_TRIGGER, HAND_B}};
    bool held = hand->pinches[0];
    for (int finger = 0; finger < HAND_FINGERS; finger++) {
        hand->pinches[finger] =
            sample->gaps[finger] < (hand->pinches[finger] ? pinch_opens : pinch_closes);
        if (buttons[side][finger] < HAND_BUTTONS)
            sample->buttons[buttons[side][finger]] = hand->pinches[finger];
    }
    if (!held || !hand->pinches[0])
        hand->pinch_start = sample->aim.place;
    vec3s pull = glms_quat_rotatev(glms_quat_conjugate(vr_pose_level(head).turn),
                                   glms_vec3_sub(sample->aim.place, hand->pinch_start));
    if (side == VR_LEFT)
        sample->stick = (vec2s){{pull.x / pinch_reach, -pull.z / pinch_reach}};
    sample->aim = bare_aim(sample->aim, head, side);
}

static void measure_motion(HandSample *sample, VrPose last, float seconds) {
    versors turn = glms_quat_mul(sample->aim.turn, glms_quat_conjugate(last.turn));
    sample->velocity = glms_vec3_divs(glms_vec3_sub(sample->aim.place, last.place), seconds);
    sample->spin =
        glms_vec3_scale((vec3s){{turn.x, turn.y, turn.z}}, copysignf(2, turn.w) / seconds);
}

static void follow_motion(Hand *hand, HandSample *sample, double seconds) {
    if (!sample->kind) {
        *hand = (Hand){0};
        return;
    }
    if (!sample->has_velocity)
        measure_motion(sample, hand->present ? hand->aim : sample->aim, (float)seconds);
    vec3s change =
        glms_vec3_sub(sample->velocity, hand->present ? hand->velocity : sample->velocity);
    hand->acceleration = glms_vec3_lerpc(hand->acceleration, glms_vec3_divs(change, (float)seconds),
                                         (float)(seconds / smoothing_seconds));
    bool flicks =
        glms_vec3_norm(sample->velocity) > flick_speed || glms_vec3_norm(sample->spin) > flick_spin;
    hand->flick_left = flicks ? flick_seconds : hand->flick_left - seconds;
    hand->present = true;
    hand->aim = sample->aim;
    hand->velocity = sample->velocity;
    hand->spin = sample->spin;
}

/* `ways` are up, down, left and right. */
static void push_stick(vec2s stick, unsigned dead_zone_percent, float *ways) {
    float length = glms_vec2_norm(stick);
    if (length > 0)
        stick = glms_vec2_scale(stick, controls_beyond(length, dead_zone_percent) / length);
    const float pushed[] = {stick.y, -stick.y, -stick.x, stick.x};
    for (size_t way = 0; way < COUNT_OF(pushed); way++)
        ways[way] = fmaxf(ways[way], pushed[way]);
}

void hands_follow(Hands *hands, const HandSample samples[VR_SIDES], VrPose head,
                  const PortSettings *settings, double seconds) {
    /* For controllers that have no D-pad, the left grip makes one of the right stick. */
    bool shifted = samples[VR_LEFT].buttons[HAND_SQUEEZE] > 0.5F;
    memset(hands->levels, 0, sizeof hands->levels);
    for (int side = 0; side < VR_SIDES; side++) {
        Hand *hand = &hands->sides[side];
        HandSample sample = samples[side];
        if (sample.kind == HAND_BARE)
            read_pinches(hand, &sample, head, side);
        follow_motion(hand, &sample, seconds);
        float *levels = &hands->levels[controls_hand_source(side, 0)];
        for (HandPart button = 0; button < HAND_BUTTONS; button++)
            levels[button] =
                controls_beyond(sample.buttons[button], settings->trigger_dead_zone_percent);
        levels[HAND_FLICK] = hand->flick_left > 0;
        push_stick(sample.stick, settings->dead_zone_percent,
                   side == VR_RIGHT && shifted
                       ? &hands->levels[controls_hand_source(VR_LEFT, HAND_DPAD_UP)]
                       : &levels[HAND_STICK_UP]);
    }
}

static vec3s as_held(const Hand *hand, vec3s vector) {
    return glms_quat_rotatev(glms_quat_conjugate(hand->aim.turn), vector);
}

unsigned hands_apply(const Hands *hands, const Binding bindings[CONTROLS], Pad *pad) {
    const Hand *left = &hands->sides[VR_LEFT], *right = &hands->sides[VR_RIGHT];
    if (right->present) {
        /* A gamepad's sensors have OpenXR's axes. */
        GyroSample sample = {0};
        vec3s force = glms_vec3_add(right->acceleration, (vec3s){{0, gravity, 0}});
        glm_vec3_copy(as_held(right, force).raw, sample.acceleration);
        glm_vec3_copy(as_held(right, right->spin).raw, sample.rotation);
        gyro_follow(&(Gyro){0}, &sample, true, &pad->remote);
    }
    if (left->present) {
        vec3s up = as_held(left, (vec3s){{0, 1, 0}});
        pad->remote.nunchuk_tilt[0] = glm_clamp(atan2f(-up.x, up.y) / GLM_PI_2f, -1, 1);
        pad->remote.nunchuk_tilt[1] = asinf(glm_clamp(-up.z, -1, 1)) / GLM_PI_2f;
    }
    return controls_apply(bindings, hands->levels, pad);
}
