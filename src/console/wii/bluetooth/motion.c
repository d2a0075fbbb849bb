#include "console/wii/bluetooth/motion.h"

#include <math.h>
#include <string.h>

enum { X, Y, Z };
enum { SHAKE_STEPS = WIIMOTE_RATE / 6 };

static const float quarter_turn = (float)M_PI_2;
/* How far a remote turns from the middle of the screen to its edges, in radians. */
static const float screen_yaw = 0.21F, screen_pitch = 0.16F;
/* A hand covers this part of the way in a step, so that a key turns it in a tenth of a second. */
static const float agility = 0.12F;
static const float shake_g = 3.5F, shake_radians_a_second = 12;

unsigned motion_reading(float value, float zero, float unit, unsigned bits) {
    return (unsigned)fminf(fmaxf(zero + value * unit + 0.5F, 0), (float)((1U << bits) - 1));
}

static float approach(float *angle, float target) {
    float change = (target - *angle) * agility;
    if (fabsf(change) < 1e-6F)
        return 0;
    *angle += change;
    return change * WIIMOTE_RATE;
}

/* The device is turned by yaw, then pitch, then roll. */
static void turn(Motion *motion, float yaw, float pitch, float roll) {
    float yaw_rate = approach(&motion->yaw, yaw), pitch_rate = approach(&motion->pitch, pitch);
    float roll_rate = approach(&motion->roll, roll);
    float sine = sinf(motion->roll), cosine = cosf(motion->roll), level = cosf(motion->pitch);
    float *up = motion->acceleration;
    up[X] = sine * level;
    up[Y] = -sinf(motion->pitch);
    up[Z] = cosine * level;
    motion->rotation[X] = -yaw_rate * up[X] - pitch_rate * cosine;
    motion->rotation[Y] = -yaw_rate * up[Y] - roll_rate;
    motion->rotation[Z] = -yaw_rate * up[Z] + pitch_rate * sine;
}

/* A swing that has begun is finished, so the shortest press is a whole shake. */
static void shake(Motion *motion, bool wanted) {
    if (!wanted && !motion->shake_phase)
        return;
    motion->shake_phase = (motion->shake_phase + 1) % SHAKE_STEPS;
    float angle = 4 * quarter_turn * (float)motion->shake_phase / SHAKE_STEPS;
    for (int axis = X; axis <= Z; axis++)
        motion->acceleration[axis] += shake_g * sinf(angle);
    motion->rotation[X] += shake_radians_a_second * cosf(angle);
}

/* Held sideways, the remote points to the player's left. */
static void turn_sideways(float vector[3]) {
    float left = vector[X];
    vector[X] = vector[Y];
    vector[Y] = -left;
}

void motion_step_remote(Motion *motion, const Remote *input) {
    if (input->sensed) {
        turn(motion, 0, 0, atan2f(input->acceleration[X], input->acceleration[Z]));
        memcpy(motion->acceleration, input->acceleration, sizeof motion->acceleration);
        memcpy(motion->rotation, input->rotation, sizeof motion->rotation);
    } else {
        float aim = input->pointing && !input->sideways ? 1 : 0;
        turn(motion, aim * input->pointer[0] * screen_yaw,
             aim * input->pointer[1] * screen_pitch + input->tilt[1] * quarter_turn,
             input->tilt[0] * quarter_turn);
    }
    if (input->sideways) {
        turn_sideways(motion->acceleration);
        turn_sideways(motion->rotation);
    }
    shake(motion, input->buttons & REMOTE_SHAKE);
}

void motion_step_nunchuk(Motion *motion, const Remote *input) {
    turn(motion, 0, input->nunchuk_tilt[1] * quarter_turn, input->nunchuk_tilt[0] * quarter_turn);
    shake(motion, input->buttons & NUNCHUK_SHAKE);
}
