#include "vr/diorama.h"

/* In metres on the table. */
static const float dead_zone = 0.08F, highest_jump = 0.7F, furthest_behind = 3;
static const float usual_zoom = 2.4F; /* 45 degrees from top to bottom. */
/* In radians: how far "up" may trail, and a change of it that is too sudden to follow. */
static const float furthest_tilt = 12 * GLM_PIf / 180, sudden_tilt = 40 * GLM_PIf / 180;

static vec3s flatten(vec3s vector, vec3s up) {
    return glms_vec3_muladds(up, -glms_vec3_dot(vector, up), vector);
}

vec3s vr_heading(vec3s up) {
    /* Looking straight down, the top of the picture is ahead. */
    vec3s ahead =
        flatten((vec3s){{0, copysignf(glm_smoothstep(0.9F, 1, fabsf(up.z)), up.z), -1}}, up);
    return glms_vec3_normalize(glms_vec3_norm2(ahead) > 1e-6F ? ahead : (vec3s){{0, 0, -1}});
}

/* An estimate wavers, so it is followed slowly and never called sudden. */
static bool follow_up(VrDiorama *diorama, const VrSubject *subject, float seconds) {
    float angle = glms_vec3_angle(diorama->up, subject->up);
    bool sudden = subject->knows_up && angle > sudden_tilt;
    float turn = sudden              ? angle
                 : subject->knows_up ? fmaxf(angle * vr_ease(seconds, 0.2F), angle - furthest_tilt)
                                     : angle * vr_ease(seconds, 1.5F);
    vec3s axis = glms_vec3_cross(diorama->up, subject->up);
    axis =
        glms_vec3_norm2(axis) > 1e-12F || angle < 1 ? glms_vec3_normalize(axis) : diorama->facing;
    versors step = glms_quatv(turn, axis);
    if (glms_vec3_norm2(axis) > 0.5F) {
        diorama->up = glms_vec3_normalize(glms_quat_rotatev(step, diorama->up));
        diorama->facing = glms_quat_rotatev(step, diorama->facing);
    }
    diorama->facing = glms_vec3_normalize(flatten(diorama->facing, diorama->up));
    return sudden;
}

static bool follow_place(VrDiorama *diorama, const VrSubject *subject, float seconds) {
    vec3s gap = glms_vec3_sub(subject->place, diorama->pivot);
    if (glms_vec3_norm(gap) > furthest_behind * diorama->metre) {
        diorama->pivot = subject->place;
        return true;
    }
    vec3s level = flatten(gap, diorama->up);
    float height = glms_vec3_dot(gap, diorama->up), length = glms_vec3_norm(level);
    if (subject->airborne && height > 0)
        height = fmaxf(height - highest_jump * diorama->metre, 0);
    float beyond = fmaxf(length - dead_zone * diorama->metre, 0);
    vec3s step = glms_vec3_muladds(diorama->up, height, glms_vec3_scale_as(level, beyond));
    diorama->pivot =
        glms_vec3_muladds(step, vr_ease(seconds, subject->named ? 0.15F : 0.4F), diorama->pivot);
    return false;
}

bool vr_diorama_follow(VrDiorama *diorama, const VrSubject *subject, float metre, float seconds) {
    /* With no scale given, the eye is as far from the player as the game's camera is; or nearer, if
     * that has a long lens. */
    float distance = fmaxf(glms_vec3_norm(subject->place), 1e-6F);
    float fitting =
        metre ? metre : distance * fminf(1, usual_zoom / subject->zoom) / VR_USUAL_DISTANCE;
    if (!diorama->placed || subject->lost) {
        *diorama = (VrDiorama){true, subject->place, subject->up, vr_heading(subject->up), fitting};
        return true;
    }
    diorama->pivot = frame_point(subject->motion, diorama->pivot);
    diorama->up = frame_direction(subject->motion, diorama->up);
    diorama->facing = frame_direction(subject->motion, diorama->facing);
    bool rescaled = fitting > 4 * diorama->metre || fitting < diorama->metre / 4;
    if (rescaled || metre)
        diorama->metre = fitting;
    bool tilted = follow_up(diorama, subject, seconds);
    return follow_place(diorama, subject, seconds) || tilted || rescaled;
}
