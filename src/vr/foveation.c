#include "vr/foveation.h"

/* The degrees from the centre at which the density halves, and halves again. */
static const float rings[][2] = {
    [VR_FOVEATION_OFF] = {180, 180},
    [VR_FOVEATION_LOW] = {38, 180},
    [VR_FOVEATION_MEDIUM] = {28, 44},
    [VR_FOVEATION_HIGH] = {20, 32},
};

static float snap(float tangent, float least, float most) {
    const float cell = 0.05F;
    return roundf(glm_clamp(tangent, least, most) / cell) * cell;
}

VrFoveation vr_foveation(VrFoveationLevel level, const VrEye *eye, const VrPose *gaze) {
    VrFoveation foveation = {level, eye->field, {0, 0}};
    vec3s way =
        gaze ? vr_pose_forward(vr_pose_join(vr_pose_invert(eye->pose), *gaze)) : GLMS_VEC3_ZERO;
    if (way.z < 0) {
        foveation.centre[0] = snap(way.x / -way.z, eye->field.left, eye->field.right);
        foveation.centre[1] = snap(way.y / -way.z, eye->field.down, eye->field.up);
    }
    return foveation;
}

bool vr_foveation_equal(const VrFoveation *a, const VrFoveation *b) {
    return a->level == b->level && a->centre[0] == b->centre[0] && a->centre[1] == b->centre[1] &&
           a->field.left == b->field.left && a->field.right == b->field.right &&
           a->field.up == b->field.up && a->field.down == b->field.down;
}

void vr_foveation_fill(const VrFoveation *foveation, uint32_t width, uint32_t height,
                       uint8_t *densities) {
    const VrField *field = &foveation->field;
    vec3s centre = glms_vec3_normalize((vec3s){{foveation->centre[0], foveation->centre[1], 1}});
    float inner = cosf(glm_rad(rings[foveation->level][0])),
          outer = cosf(glm_rad(rings[foveation->level][1]));
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, densities += 2) {
            vec3s way = {{glm_lerp(field->left, field->right, (x + 0.5F) / width),
                          glm_lerp(field->up, field->down, (y + 0.5F) / height), 1}};
            float cosine = glms_vec3_dot(glms_vec3_normalize(way), centre);
            densities[0] = densities[1] = 255 >> ((cosine < inner) + (cosine < outer));
        }
    }
}
