/* How the user wants games shown in a headset. */
#pragma once

#include <stdbool.h>

typedef enum VrPresentation {
    VR_SCREEN,
    VR_STEREO, /* The screen, with a picture for each eye. */
    VR_DIORAMA,
    VR_LIFE_SIZE,
} VrPresentation;

static inline bool vr_is_world(VrPresentation presentation) {
    return presentation >= VR_DIORAMA;
}

/* Lengths are in metres, and separations in distances between the eyes. A switch is 0 or 1. */
typedef struct VrSettings {
    unsigned presentation;               /* VrPresentation */
    float screen_distance, screen_width; /* The width at 16:9; a 4:3 picture is as high. */
    float stereo_far, stereo_depth, stereo_resolution;
    float table_distance, table_drop, world_size;
    float hud_distance;
    unsigned turn_degrees, invert_turn, cutaway, head_lights, stick_follows;
} VrSettings;
