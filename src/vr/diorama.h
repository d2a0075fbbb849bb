/* What the game's camera is looking at, and a table-top world that follows it. All places and
 * directions are in camera space, and move along when the camera does. */
#pragma once

#include "frame/look.h"
#include "vr/pose.h"

/* The player as facts or markers give them, or else as the scene's depths suggest. */
typedef struct VrSubject {
    bool found;
    bool named; /* By facts or markers. */
    bool airborne, knows_up, has_forward;
    vec3s place, up, forward;
    /* From the last depths: the w of the middle of the picture, of the nearest of the scene and of
     * what is under the cursor, each 0 if unknown; how much is solid; and the ground's normal. */
    float focus, nearest, pointer_depth, coverage;
    vec3s ground;
    float zoom;   /* Of the game's lens, from top to bottom. */
    mat4s motion; /* The camera's, as far as it can be trusted. */
    bool lost;    /* It cannot: the camera has jumped to somewhere unknown. */
} VrSubject;

/* `depths` may be NULL. */
void vr_subject_follow(VrSubject *subject, const FrameShot *shot, const FrameDepths *depths);

#define VR_USUAL_DISTANCE 1.7F /* In metres, from the eye to the player on the table. */

typedef struct VrDiorama {
    bool placed;
    vec3s pivot, up, facing;
    float metre; /* In the game's units. */
} VrDiorama;

/* `metre` is 0 to choose one. Returns whether the world jumped, which takes a blink to hide. */
bool vr_diorama_follow(VrDiorama *diorama, const VrSubject *subject, float metre, float seconds);

/* The part of a gap that closes in `seconds`. */
static inline float vr_ease(float seconds, float half_life) {
    return 1 - exp2f(-seconds / half_life);
}

static inline float vr_shot_seconds(const FrameShot *shot) {
    return (float)shot->retraces / 60;
}

/* The camera's heading, at right angles to `up`. */
vec3s vr_heading(vec3s up);

/* For a shot whose facts have the camera. */
static inline mat4s vr_world_to_camera(const FrameShot *shot) {
    return glms_mat4_mul(shot->lens.to_camera, frame_matrix_load(shot->facts.camera, 3));
}
