#include "frame/recorder.h"

#include <string.h>

void frame_record_start(FrameRecorder *recorder) {
    *recorder = (FrameRecorder){.frame = frame_create()};
}

Frame *frame_record_finish(FrameRecorder *recorder, FrameImage *picture) {
    Frame *done = recorder->frame;
    done->picture = frame_image_retain(picture);
    FrameMarks marks = recorder->marks;
    frame_record_start(recorder);
    recorder->marks = marks;
    /* A frame is much like the one before. */
    Frame *next = recorder->frame;
    array_reserve(&next->draws, done->draws.count);
    array_reserve(&next->vertices, done->vertices.count);
    array_reserve(&next->indices, done->indices.count);
    array_reserve(&next->parameters, done->parameters.count);
    return done;
}

uint32_t frame_record_open_block(FrameRecorder *recorder, size_t size) {
    Frame *frame = recorder->frame;
    size_t offset = frame->parameters.count;
    size_t padded = (size + FRAME_BLOCK_ALIGN - 1) & -(size_t)FRAME_BLOCK_ALIGN;
    array_reserve(&frame->parameters, padded);
    memset(frame->parameters.items + offset, 0, padded);
    frame->parameters.count += padded;
    return offset;
}

uint32_t frame_record_block(FrameRecorder *recorder, unsigned slot, const void *data, size_t size) {
    Frame *frame = recorder->frame;
    uint32_t *latest = &recorder->blocks[slot];
    if (size == recorder->block_sizes[slot] &&
        !memcmp(frame->parameters.items + *latest, data, size))
        return *latest;
    *latest = frame_record_open_block(recorder, size);
    recorder->block_sizes[slot] = size;
    memcpy(frame->parameters.items + *latest, data, size);
    return *latest;
}

void frame_record_expect(FrameRecorder *recorder, const FrameShader *shader) {
    array_push(&recorder->frame->expected, frame_shader_retain(shader->general));
}

static FramePass *pass_into(Frame *frame, FrameImage *color, FrameImage *depth) {
    FramePass *last = frame->passes.count ? &frame->passes.items[frame->passes.count - 1] : NULL;
    if (!last || last->color != color || last->depth != depth)
        array_push(&frame->passes, (FramePass){frame_image_retain(color), frame_image_retain(depth),
                                               frame->draws.count, 0});
    return &frame->passes.items[frame->passes.count - 1];
}

static bool can_merge(const FrameDraw *last, const FrameDraw *draw, FrameMarks marks) {
    return !memcmp(last, draw, offsetof(FrameDraw, marks)) &&
           !memcmp(&last->marks, &marks, sizeof marks);
}

/* A batch that begins at a multiple of its stride needs no binding of its own. */
static void align_vertices(Frame *frame, size_t stride) {
    size_t gap = stride ? (stride - frame->vertices.count % stride) % stride : 0;
    array_reserve(&frame->vertices, gap);
    memset(frame->vertices.items + frame->vertices.count, 0, gap);
    frame->vertices.count += gap;
}

void frame_record_draw(FrameRecorder *recorder, FrameImage *color, FrameImage *depth,
                       const FrameDraw *draw) {
    Frame *frame = recorder->frame;
    FramePass *pass = pass_into(frame, color, depth);
    if (pass->draw_count && !recorder->apart &&
        can_merge(&frame->draws.items[frame->draws.count - 1], draw, recorder->marks))
        return;
    recorder->apart = false;
    frame_material_retain(&draw->material);
    align_vertices(frame, draw->material.shader->layout.stride);
    array_push(&frame->draws, (FrameDraw){draw->material, draw->view, draw->rigging, draw->role,
                                          draw->note, recorder->marks, frame->vertices.count,
                                          .first_index = frame->indices.count});
    pass->draw_count++;
}

void frame_record_matrix(FrameRecorder *recorder, uint32_t offset, uint64_t key) {
    Frame *frame = recorder->frame;
    FrameMatrix matrix = {key, offset, frame->draws.count - 1};
    const FrameMatrix *last =
        frame->matrices.count ? &frame->matrices.items[frame->matrices.count - 1] : NULL;
    if (!last || last->offset != offset || last->draw != matrix.draw)
        array_push(&frame->matrices, matrix);
}

FrameSpace frame_record_space(FrameRecorder *recorder, uint32_t vertices, uint32_t indices) {
    Frame *frame = recorder->frame;
    FrameDraw *draw = &frame->draws.items[frame->draws.count - 1];
    size_t size = (size_t)vertices * draw->material.shader->layout.stride;
    array_reserve(&frame->vertices, size);
    array_reserve(&frame->indices, indices);
    FrameSpace space = {frame->vertices.items + frame->vertices.count,
                        frame->indices.items + frame->indices.count, draw->vertex_count};
    frame->vertices.count += size;
    frame->indices.count += indices;
    draw->vertex_count += vertices;
    draw->index_count += indices;
    return space;
}

void frame_record_mark(FrameRecorder *recorder, uint32_t word) {
    enum { STILL = (1 << FRAME_TAG_BITS) - 1, CUT = 15 };
    uint32_t kind = word >> FRAME_TAG_BITS & CUT, tag = word & STILL;
    if (kind == CUT)
        recorder->frame->facts.flags |= FRAME_CUT;
    else if (kind < FRAME_KINDS)
        recorder->marks = (FrameMarks){kind, tag == STILL ? FRAME_TAG_STILL : tag};
}
