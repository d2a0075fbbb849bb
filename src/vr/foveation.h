/* Foveation: how finely each part of an eye's picture is shaded, as a fragment density map. */
#pragma once

#include "vr/pose.h"

#include <stdint.h>

typedef enum VrFoveationLevel {
    VR_FOVEATION_OFF,
    VR_FOVEATION_LOW,
    VR_FOVEATION_MEDIUM,
    VR_FOVEATION_HIGH
} VrFoveationLevel;

/* All that a map depends on. */
typedef struct VrFoveation {
    uint32_t level;
    VrField field;
    float centre[2]; /* Tangents, right and up. */
} VrFoveation;

/* `gaze` looks along the user's gaze, or is NULL for straight ahead. The centre snaps to cells of
 * about three degrees, so that a glance back finds the map that it had. */
VrFoveation vr_foveation(VrFoveationLevel level, const VrEye *eye, const VrPose *gaze);

bool vr_foveation_equal(const VrFoveation *a, const VrFoveation *b);

/* Fills a map with two bytes a texel, top row first: 255 shades every pixel, 127 every second one
 * and 63 every fourth, each way. */
void vr_foveation_fill(const VrFoveation *foveation, uint32_t width, uint32_t height,
                       uint8_t *densities);
