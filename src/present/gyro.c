#include "present/gyro.h"

#include <math.h>

static const float gravity = 9.80665F;
/* The turn from the middle of the screen to its side, and to its top, in radians. */
static const float reach[2] = {0.3F, 0.2F};
/* Slower turns, in radians a second, are mostly the sensor's drift and are played down. */
static const float drift = 0.03F;
static const double longest_step_seconds = 0.05;

static float clamp(float value) {
    return fmaxf(fminf(value, 1), -1);
}

static void to_remote_axes(const float from[3], float unit, float to[3]) {
    to[0] = -from[0] / unit;
    to[1] = from[2] / unit;
    to[2] = from[1] / unit;
}

void gyro_follow(Gyro *gyro, const GyroSample *sample, bool recentre, Remote *remote) {
    remote->sensed = true;
    to_remote_axes(sample->acceleration, gravity, remote->acceleration);
    to_remote_axes(sample->rotation, 1, remote->rotation);
    /* The nose moves across the screen, however the pad is rolled. */
    float roll = atan2f(remote->acceleration[0], remote->acceleration[2]);
    float pitch = remote->rotation[0], yaw = remote->rotation[2];
    float rates[2] = {-yaw * cosf(roll) - pitch * sinf(roll),
                      yaw * sinf(roll) - pitch * cosf(roll)};
    float step = (float)fmin(sample->seconds - gyro->seconds, longest_step_seconds) *
                 fminf(powf(hypotf(pitch, yaw) / drift, 2), 1);
    gyro->seconds = sample->seconds;
    for (int i = 0; i < 2; i++) {
        gyro->pointer[i] = recentre ? 0 : clamp(gyro->pointer[i] + rates[i] * step / reach[i]);
        remote->pointer[i] = clamp(remote->pointer[i] + gyro->pointer[i]);
    }
}
