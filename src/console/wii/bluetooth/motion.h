/* How a remote moves in the player's hand, and what its sensors make of that. */
#pragma once

#include "base/remote.h"

/* A remote takes a step, and may send a report, this many times a second. */
enum { WIIMOTE_RATE = 200 };

/* Zero lies flat and still. Vectors are in the device's own axes: left, back and up. */
typedef struct Motion {
    float yaw, pitch, roll; /* In radians: to the right, upwards and clockwise. */
    uint8_t shake_phase;    /* In steps. */
    float acceleration[3];  /* In g. */
    float rotation[3];      /* In radians a second. */
} Motion;

/* Counts a step off a timer that is running, and says whether that was its last. */
static inline bool timer_expires(uint16_t *steps) {
    if (!*steps)
        return false;
    return --*steps == 0;
}

void motion_step_remote(Motion *motion, const Remote *input);
void motion_step_nunchuk(Motion *motion, const Remote *input);

/* What a converter of `bits` reads, which gives `zero` for 0 and `zero + unit` for 1. */
unsigned motion_reading(float value, float zero, float unit, unsigned bits);
