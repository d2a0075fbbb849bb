/* A headset's two controllers, or bare hands, as a pad or as a Wii Remote and its Nunchuk. */
#pragma once

#include "present/settings.h"
#include "vr/pose.h"

typedef enum HandKind { HAND_ABSENT, HAND_CONTROLLER, HAND_BARE } HandKind;

enum { HAND_FINGERS = 3 }; /* Index, middle and ring. */

/* What a runtime says of one hand. */
typedef struct HandSample {
    HandKind kind;
    VrPose aim; /* Of a bare hand, its palm. */
    bool has_velocity;
    vec3s velocity, spin; /* In the room, a second. */
    float buttons[HAND_BUTTONS];
    vec2s stick;
    float gaps[HAND_FINGERS]; /* From a bare thumb's tip to the fingers', in metres. */
} HandSample;

typedef struct Hand {
    bool present;
    VrPose aim;
    vec3s velocity, spin, acceleration;
    double flick_left; /* Seconds. */
    bool pinches[HAND_FINGERS];
    vec3s pinch_start;
} Hand;

/* Zero is two hands that are not there. */
typedef struct Hands {
    Hand sides[VR_SIDES];
    float levels[SOURCE_HAND_PARTS];
} Hands;

/* `seconds` have passed since the last samples. */
void hands_follow(Hands *hands, const HandSample samples[VR_SIDES], VrPose head,
                  const PortSettings *settings, double seconds);

/* Adds the buttons, the sticks and the motion to a pad, and returns the wishes. */
unsigned hands_apply(const Hands *hands, const Binding bindings[CONTROLS], Pad *pad);

static inline float hands_level(const Hands *hands, int side, HandPart part) {
    return hands->levels[controls_hand_source(side, part)];
}
