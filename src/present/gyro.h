/* A gamepad's motion sensors as a Wii Remote's, and as its pointer. */
#pragma once

#include "base/remote.h"

/* As SDL gives it: in m/s² and radians a second, along axes to the right, up and back. */
typedef struct GyroSample {
    double seconds;
    float acceleration[3], rotation[3];
} GyroSample;

/* Zero points at the middle of the screen. */
typedef struct Gyro {
    double seconds;
    float pointer[2];
} Gyro;

/* Adds to the remote's pointer. That stops at the screen's edges, so pushing it against one is a
 * way to line it up. */
void gyro_follow(Gyro *gyro, const GyroSample *sample, bool recentre, Remote *remote);
