/* Between the rows that frames keep and cglm's matrices. */
#pragma once

/* With AVX, cglm 0.8 aligns matrices beyond what the heap does, even when told to align nothing. */
#pragma push_macro("__AVX__")
#undef __AVX__
#include <cglm/types.h>
#pragma pop_macro("__AVX__")

#include <cglm/struct.h>
#include <string.h>

_Static_assert(_Alignof(mat4s) <= 16, "This header comes before cglm's own");

/* Three rows or four, at any alignment. */
static inline mat4s frame_matrix_load(const void *rows, unsigned count) {
    mat4s transposed = GLMS_MAT4_IDENTITY_INIT;
    memcpy(transposed.raw, rows, count * sizeof(vec4));
    return glms_mat4_transpose(transposed);
}

static inline void frame_matrix_store(void *rows, unsigned count, mat4s matrix) {
    mat4s transposed = glms_mat4_transpose(matrix);
    memcpy(rows, transposed.raw, count * sizeof(vec4));
}

static inline vec3s frame_point(mat4s matrix, vec3s point) {
    return glms_mat4_mulv3(matrix, point, 1);
}

static inline vec3s frame_direction(mat4s matrix, vec3s direction) {
    return glms_vec3_normalize(glms_mat4_mulv3(matrix, direction, 0));
}

static inline vec3s frame_origin(mat4s matrix) {
    return glms_vec3(matrix.col[3]);
}

/* A perspective projection taken apart. Camera space has x to the right, y up and z back, and a
 * point's w is -z there. */
typedef struct FrameLens {
    mat4s to_camera;          /* From the device's view space. */
    float zoom[2], offset[2]; /* Clip space's x is zoom * x + offset * w, and its y likewise. */
    float depth[2];           /* Its z is depth[0] * w + depth[1]. */
} FrameLens;

FrameLens frame_lens(const float projection[4][4]);
/* Puts it together again. */
mat4s frame_lens_matrix(const FrameLens *lens);
