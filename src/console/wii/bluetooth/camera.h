/* The remote's infrared camera, which sees the two ends of a sensor bar above the screen. */
#pragma once

#include "base/remote.h"

enum { CAMERA_DOTS = 4, CAMERA_BASIC_SIZE = 10, CAMERA_DATA = 0x37, CAMERA_DATA_SIZE = 36 };

/* `x` grows as the remote turns left, and `y` as it turns down. No size is no dot. */
typedef struct CameraDot {
    uint16_t x, y;
    uint8_t size;
} CameraDot;

typedef struct Camera {
    bool clocked, enabled;
    uint8_t registers[256];
} Camera;

/* Puts what it sees at CAMERA_DATA, in the format that was chosen. `roll` is in radians. */
void camera_look(Camera *camera, const Remote *input, float roll, bool wide_screen);

void camera_pack_basic(const CameraDot dots[CAMERA_DOTS], uint8_t out[CAMERA_BASIC_SIZE]);
