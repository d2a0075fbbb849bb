/* Every primitive becomes indexed triangles, so that any run of them can share a batch. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>

void gx_index_corners(uint32_t *indices, uint32_t first) {
    static const uint8_t corners[GX_QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    for (unsigned i = 0; i < GX_QUAD_INDICES; i++)
        indices[i] = first + corners[i];
}

/* Three vertices left over from a list of quads still make a triangle. */
static uint32_t count_triangles(unsigned primitive, uint32_t vertices) {
    if (primitive == DRAW_TRIANGLES)
        return vertices / 3;
    if (primitive <= DRAW_QUADS_TOO)
        return vertices / 4 * 2 + (vertices % 4 == 3);
    return MAX(vertices, 2) - 2;
}

static void index_triangles(unsigned primitive, uint32_t triangles, uint32_t first, uint32_t *out) {
    for (uint32_t i = 0; i < triangles; i++, out += 3) {
        uint32_t odd = i & 1;
        if (primitive == DRAW_TRIANGLE_STRIP) {
            out[0] = first + i, out[1] = first + i + 1 + odd, out[2] = first + i + 2 - odd;
        } else if (primitive == DRAW_TRIANGLES) {
            out[0] = first + 3 * i, out[1] = out[0] + 1, out[2] = out[0] + 2;
        } else if (primitive == DRAW_TRIANGLE_FAN) {
            out[0] = first, out[1] = first + i + 1, out[2] = first + i + 2;
        } else {
            out[0] = first + i / 2 * 4, out[1] = out[0] + 1 + odd, out[2] = out[0] + 2 + odd;
        }
    }
}

static void record_triangles(GxRecorder *recorder, const GxVertexLoader *loader, unsigned primitive,
                             uint32_t count, const uint8_t *in) {
    uint32_t triangles = count_triangles(primitive, count);
    FrameSpace space = frame_record_space(&recorder->frames, count, 3 * triangles);
    gx_vertices_load(loader, in, space.vertices, count);
    index_triangles(primitive, triangles, space.first_vertex, space.indices);
}

/* A corner of a line or point is its vertex, then INPUT_FAR_END: the position of the line's other
 * end, and the corner's number plus four times that end's matrix index. */
static uint8_t *write_corner(const GxVertexLoader *loader, uint8_t *out, const uint8_t *vertex,
                             const uint8_t *far_end, unsigned corner) {
    const FrameLayout *layout = &loader->layout;
    float extra[4];
    memcpy(extra, far_end + layout->attributes[INPUT_POSITION].offset, 3 * sizeof(float));
    extra[3] = corner;
    if (loader->inputs.matrices & 1)
        extra[3] += 4 * far_end[layout->attributes[INPUT_MATRICES].offset];
    return mempcpy(mempcpy(out, vertex, layout->stride), extra, sizeof extra);
}

/* Widths are in pixels, so the vertex shader moves the corners apart after projection. */
static void record_widened(GxRecorder *recorder, const GxVertexLoader *loader, unsigned primitive,
                           uint32_t count, const uint8_t *in) {
    size_t stride = loader->layout.stride;
    array_reserve(&recorder->loaded, count * stride);
    gx_vertices_load(loader, in, recorder->loaded.items, count);
    uint32_t length = primitive != DRAW_POINTS, step = primitive == DRAW_LINES ? 2 : 1;
    for (uint32_t i = 0; i + length < count; i += step) {
        const uint8_t *ends[2] = {recorder->loaded.items + i * stride,
                                  recorder->loaded.items + (i + length) * stride};
        FrameSpace space = frame_record_space(&recorder->frames, 4, GX_QUAD_INDICES);
        for (unsigned corner = 0; corner < 4; corner++)
            space.vertices =
                write_corner(loader, space.vertices, ends[corner & 1], ends[~corner & 1], corner);
        gx_index_corners(space.indices, space.first_vertex);
    }
}

/* Copies the vertices that are not left out to recorder->kept, and returns their number. */
static uint32_t close_holes(GxRecorder *recorder, const GxVertexLoader *loader, uint32_t count,
                            const uint8_t *in) {
    size_t stride = loader->in_stride;
    array_reserve(&recorder->kept, count * stride);
    uint32_t kept = 0;
    for (; count; count--, in += stride)
        if (!gx_vertices_have_holes(loader, in, 1))
            memcpy(recorder->kept.items + kept++ * stride, in, stride);
    return kept;
}

static void record_primitive(Gx *gx, unsigned primitive, uint32_t count, const uint8_t *vertices) {
    GxRecorder *recorder = gx->recorder;
    const GxVertexLoader *loader = &recorder->loaders[recorder->format];
    bool widened = recorder->shape != SHAPE_TRIANGLE;
    size_t size = recorder->draw.material.shader->layout.stride + 3 * sizeof(uint32_t);
    if (!gx_may_record(gx, count * size * (widened ? 4 : 1)))
        return;
    if (gx_vertices_have_holes(loader, vertices, count)) {
        count = close_holes(recorder, loader, count, vertices);
        vertices = recorder->kept.items;
    }
    if (widened)
        record_widened(recorder, loader, primitive, count, vertices);
    else
        record_triangles(recorder, loader, primitive, count, vertices);
}

void gx_record_draws(Gx *gx, Bytes commands) {
    GxRecorder *recorder = gx->recorder;
    unsigned primitive = field_get(*commands.data, DRAW_PRIMITIVE);
    unsigned format = field_get(*commands.data, DRAW_FORMAT);
    unsigned shape = primitive < DRAW_LINES    ? SHAPE_TRIANGLE
                     : primitive < DRAW_POINTS ? SHAPE_LINE
                                               : SHAPE_POINT;
    if (gx->changed || format != recorder->format || shape != recorder->shape)
        gx_prepare_draw(gx, format, shape);
    for (const uint8_t *at = commands.data;
         recorder->visible && at < commands.data + commands.size;) {
        uint32_t count = load_be16(at + 1);
        record_primitive(gx, primitive, count, at + GX_DRAW_HEADER);
        at += GX_DRAW_HEADER + count * recorder->loaders[format].in_stride;
    }
}
