#include "frame/matrix.h"

static float dot3(vec4s a, vec4s b) {
    return glms_vec3_dot(glms_vec3(a), glms_vec3(b));
}

FrameLens frame_lens(const float projection[4][4]) {
    vec4s rows[4], axes[3];
    memcpy(rows, projection, sizeof rows);
    float square = dot3(rows[3], rows[3]);
    FrameLens lens = {.depth[0] = dot3(rows[2], rows[3]) / square};
    lens.depth[1] = rows[2].w - lens.depth[0] * rows[3].w;
    for (unsigned i = 0; i < 2; i++) {
        lens.offset[i] = dot3(rows[i], rows[3]) / square;
        vec4s across = glms_vec4_sub(rows[i], glms_vec4_scale(rows[3], lens.offset[i]));
        /* Clip space's y runs down. */
        lens.zoom[i] = (i ? -1.F : 1.F) * sqrtf(dot3(across, across) / square);
        axes[i] = glms_vec4_scale(across, 1 / lens.zoom[i]);
    }
    axes[2] = glms_vec4_negate(rows[3]);
    lens.to_camera = frame_matrix_load(axes, 3);
    return lens;
}

mat4s frame_lens_matrix(const FrameLens *lens) {
    const float rows[4][4] = {{lens->zoom[0], 0, -lens->offset[0], 0},
                              {0, lens->zoom[1], -lens->offset[1], 0},
                              {0, 0, -lens->depth[0], lens->depth[1]},
                              {0, 0, -1, 0}};
    return glms_mat4_mul(frame_matrix_load(rows, 4), lens->to_camera);
}
