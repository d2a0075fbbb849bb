/* A shot's parameters and vertices at a moment between it and the shot before. Matrices are mixed
 * element by element: whatever stands still is then moved by one and the same map, and no seam in
 * a world that is made of parts can open. */
#include "frame/look.h"

typedef struct Copies {
    uint8_t *parameters, *earlier, *vertices;
} Copies;

static mat4s mix(mat4s from, mat4s to, float phase) {
    for (unsigned i = 0; i < 4; i++)
        from.col[i] = glms_vec4_add(from.col[i],
                                    glms_vec4_scale(glms_vec4_sub(to.col[i], from.col[i]), phase));
    return from;
}

static void pose_matrices(const FrameShot *shot, const Copies *copies, float phase) {
    array_each(matrix, &shot->matrices) {
        const FrameShotDraw *entry = &shot->draws.items[matrix->draw];
        const Copies *copy = &copies[entry->piece];
        /* Draws may share a matrix, and one that is not followed must not undo the others. */
        if (entry->kind == FRAME_KIND_EFFECT || shot->cut)
            continue;
        if (phase != 1)
            frame_matrix_store(copy->parameters + matrix->offset, 3,
                               mix(matrix->earlier, matrix->now, phase));
        if (copy->earlier)
            frame_matrix_store(copy->earlier + matrix->offset, 3, matrix->earlier);
    }
}

static void pose_vertices(const FrameShot *shot, const Copies *copies, float phase) {
    array_each(entry, &shot->draws) {
        const FrameDraw *draw = entry->draw;
        const FrameLayout *layout = &draw->material.shader->layout;
        if (!entry->earlier_vertices || layout->attributes[0].format == FRAME_FORMAT_FLOAT2)
            continue;
        uint8_t *vertices = copies[entry->piece].vertices + draw->vertex_offset;
        for (uint32_t i = 0; i < draw->vertex_count; i++) {
            vec3s from = frame_position(draw, entry->earlier_vertices, i);
            vec3s step = glms_vec3_sub(frame_position(draw, vertices, i), from);
            vec3s at = glms_vec3_muladds(step, phase, from);
            memcpy(vertices + (size_t)i * layout->stride + layout->attributes[0].offset, &at,
                   sizeof at);
        }
    }
}

static void pose_lights(const FrameShot *shot, const Copies *copies, mat4s head) {
    mat4s to_camera = shot->lens.to_camera;
    mat4s move = glms_mat4_mul(glms_mat4_mul(glms_mat4_inv(to_camera), head), to_camera);
    array_each(light, &shot->lights) {
        if (!light->follows)
            continue;
        vec3s vectors[2];
        memcpy(vectors, shot->pieces.items[light->piece].frame->parameters.items + light->offset,
               sizeof vectors);
        vectors[0] = frame_point(move, vectors[0]);
        vectors[1] = glms_mat4_mulv3(move, vectors[1], 0);
        memcpy(copies[light->piece].parameters + light->offset, vectors, sizeof vectors);
    }
}

static uint8_t *copy_of(FramePose *pose, const uint8_t *bytes, size_t size) {
    if (!size)
        return NULL;
    pose->bytes.count += size;
    return memcpy(pose->bytes.items + pose->bytes.count - size, bytes, size);
}

void frame_pose(FramePose *pose, const FrameShot *shot, float phase, const mat4s *head,
                bool tracks) {
    bool deforms = false, relights = false;
    size_t room = 0;
    phase = shot->cut ? 1 : phase;
    array_each(entry, &shot->draws) {
        deforms |= entry->earlier_vertices && phase != 1;
    }
    array_each(light, &shot->lights) {
        relights |= head && light->follows;
    }
    bool changes = phase != 1 || relights;
    array_each(piece, &shot->pieces) {
        room += (changes + tracks) * piece->frame->parameters.count +
                deforms * piece->frame->vertices.count;
    }
    pose->pieces.count = pose->bytes.count = 0;
    array_reserve(&pose->bytes, room);
    Copies *copies = alloc_zeroed(shot->pieces.count + 1, sizeof *copies);
    for (size_t i = 0; i < shot->pieces.count; i++) {
        FramePiece piece = shot->pieces.items[i];
        const Frame *frame = piece.frame;
        size_t size = frame->parameters.count;
        if (i && frame == shot->pieces.items[i - 1].frame)
            copies[i] = copies[i - 1];
        else if (i + shot->has_scan_out < shot->pieces.count)
            copies[i] =
                (Copies){copy_of(pose, frame->parameters.items, changes * size),
                         copy_of(pose, frame->parameters.items, tracks * size),
                         copy_of(pose, frame->vertices.items, deforms * frame->vertices.count)};
        piece.parameters = copies[i].parameters;
        piece.earlier = copies[i].earlier;
        piece.vertices = copies[i].vertices;
        array_push(&pose->pieces, piece);
    }
    pose_matrices(shot, copies, phase);
    if (deforms)
        pose_vertices(shot, copies, phase);
    if (relights)
        pose_lights(shot, copies, *head);
    free(copies);
}

void frame_pose_release(FramePose *pose) {
    free(pose->pieces.items);
    free(pose->bytes.items);
}
