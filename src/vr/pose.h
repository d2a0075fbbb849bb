/* Places and views in a room, as OpenXR has them: metres, with x to the right, y up and z back. */
#pragma once

#include "frame/matrix.h"

typedef struct VrPose {
    versors turn;
    vec3s place;
} VrPose;

#define VR_POSE_ORIGIN ((VrPose){.turn.w = 1})

/* The tangents of a view's edges: left and down are usually negative. */
typedef struct VrField {
    float left, right, up, down;
} VrField;

typedef struct VrEye {
    VrPose pose;
    VrField field;
} VrEye;

enum { VR_LEFT, VR_RIGHT, VR_SIDES };

static inline vec3s vr_pose_apply(VrPose pose, vec3s point) {
    return glms_vec3_add(pose.place, glms_quat_rotatev(pose.turn, point));
}

/* `inner` is given relative to `outer`. */
static inline VrPose vr_pose_join(VrPose outer, VrPose inner) {
    return (VrPose){glms_quat_normalize(glms_quat_mul(outer.turn, inner.turn)),
                    vr_pose_apply(outer, inner.place)};
}

static inline VrPose vr_pose_invert(VrPose pose) {
    versors back = glms_quat_conjugate(pose.turn);
    return (VrPose){back, glms_quat_rotatev(back, glms_vec3_negate(pose.place))};
}

static inline vec3s vr_pose_forward(VrPose pose) {
    return glms_quat_rotatev(pose.turn, (vec3s){{0, 0, -1}});
}

/* In radians: to the left, then upwards, then anticlockwise as its owner sees it. */
static inline versors vr_turn(float yaw, float pitch, float roll) {
    return glms_quat_mul(glms_quat_mul(glms_quat(yaw, 0, 1, 0), glms_quat(pitch, 1, 0, 0)),
                         glms_quat(roll, 0, 0, 1));
}

/* The same place and heading, with a level horizon. */
static inline VrPose vr_pose_level(VrPose pose) {
    vec3s right = glms_quat_rotatev(pose.turn, (vec3s){{1, 0, 0}}), ahead = vr_pose_forward(pose);
    /* The two agree, and one of them has a heading even when the other points straight up. */
    return (VrPose){vr_turn(atan2f(-ahead.x - right.z, right.x - ahead.z), 0, 0), pose.place};
}

/* A rectangle that faces along its pose's z. */
typedef struct VrQuad {
    VrPose pose;
    float width, height;
} VrQuad;

/* Where the ray ahead of `from` meets the quad's plane, from the front: x and y reach from -1 to 1
 * over the quad, and z is the distance. */
static inline bool vr_quad_hit(const VrQuad *quad, VrPose from, vec3s *hit) {
    VrPose local = vr_pose_join(vr_pose_invert(quad->pose), from);
    vec3s way = vr_pose_forward(local);
    if (local.place.z <= 0 || way.z > -1e-4F)
        return false;
    float distance = -local.place.z / way.z;
    *hit = (vec3s){{2 * (local.place.x + way.x * distance) / quad->width,
                    2 * (local.place.y + way.y * distance) / quad->height, distance}};
    return true;
}
