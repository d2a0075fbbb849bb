/* Every primitive becomes indexed triangles, so that any run of them can share a batch. */
#include "console/gamecube/gx/recorder.h"

#include <math.h>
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

void gx_primitive_index(const GxPrimitive *primitive, uint32_t first, uint32_t *out) {
    index_triangles(primitive->kind, primitive->index_count / 3, first, out);
}

static void load(Gx *gx, const GxVertexLoader *loader, const GxPrimitive *primitive, uint8_t *out) {
    gx_vertices_load(loader, primitive->vertices, out, primitive->count);
    gx_matrices_name(gx, loader, primitive->vertices, out, primitive->count);
}

static void record_triangles(Gx *gx, const GxVertexLoader *loader, const GxPrimitive *primitive) {
    FrameSpace space =
        frame_record_space(&gx->recorder->frames, primitive->count, primitive->index_count);
    load(gx, loader, primitive, space.vertices);
    gx_primitive_index(primitive, space.first_vertex, space.indices);
}

/* A corner of a line or point is its vertex, then INPUT_FAR_END: the position of the line's other
 * end, and the corner's number plus four times that end's matrix slot. */
static uint8_t *write_corner(const GxVertexLoader *loader, uint8_t *out, const uint8_t *vertex,
                             const uint8_t *far_end, unsigned corner) {
    const FrameLayout *layout = &loader->layout;
    float extra[4];
    memcpy(extra, far_end + layout->attributes[INPUT_POSITION].offset, 3 * sizeof(float));
    extra[3] = corner + 4 * far_end[layout->attributes[INPUT_MATRICES].offset];
    return mempcpy(mempcpy(out, vertex, layout->stride), extra, sizeof extra);
}

/* Widths are in pixels, so the vertex shader moves the corners apart after projection. */
static void record_widened(Gx *gx, const GxVertexLoader *loader, const GxPrimitive *primitive) {
    GxRecorder *recorder = gx->recorder;
    size_t stride = loader->layout.stride;
    array_reserve(&recorder->loaded, primitive->count * stride);
    load(gx, loader, primitive, recorder->loaded.items);
    uint32_t length = primitive->kind != DRAW_POINTS, step = primitive->kind == DRAW_LINES ? 2 : 1;
    for (uint32_t i = 0; i + length < primitive->count; i += step) {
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

GxPrimitive gx_primitive_take(GxRecorder *recorder, const GxVertexLoader *loader, Bytes *commands) {
    GxPrimitive primitive = {field_get(*commands->data, DRAW_PRIMITIVE),
                             load_be16(commands->data + 1),
                             .vertices = commands->data + GX_DRAW_HEADER};
    size_t size = GX_DRAW_HEADER + primitive.count * loader->in_stride;
    *commands = (Bytes){commands->data + size, commands->size - size};
    if (gx_vertices_have_holes(loader, primitive.vertices, primitive.count)) {
        primitive.count = close_holes(recorder, loader, primitive.count, primitive.vertices);
        primitive.vertices = recorder->kept.items;
    }
    primitive.index_count = 3 * count_triangles(primitive.kind, primitive.count);
    return primitive;
}

/* Whether a flat rectangle reaches across nearly all of its viewport. */
static bool spans_view(Gx *gx, const GxVertexLoader *loader, const GxPrimitive *primitive) {
    enum { MOST_CORNERS = 6 };
    if (primitive->count > MOST_CORNERS || loader->given_matrices & 1)
        return false;
    uint8_t vertices[MOST_CORNERS * UINT8_MAX];
    const GxVertexStep *step = &loader->steps[loader->position_step];
    gx_step_load(loader, step, primitive->vertices, vertices, primitive->count);
    const uint32_t *xf = gx->registers.xf;
    const uint32_t *row = xf + XF_MATRICES + 4 * field_get(xf[XF_MATRIX_INDEX], MATRIX_INDEX);
    float least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < primitive->count; i++) {
        float at[3];
        memcpy(at, vertices + i * loader->layout.stride + step->out_offset, sizeof at);
        float x = gx_float(row[0]) * at[0] + gx_float(row[1]) * at[1] + gx_float(row[2]) * at[2];
        least = MIN(least, x);
        most = MAX(most, x);
    }
    return (most - least) * fabsf(gx->recorder->draw.view.projection[0][0]) >= 2 * 0.9F;
}

/* Widescreen stretches a fade or a bar, but not the panels on it, so those get a batch of their
 * own. A long run of sprites is no fade, and is not looked at. */
static void part_fade(Gx *gx, const GxVertexLoader *loader, const GxPrimitive *primitive) {
    enum { LONG_RUN = 64 };
    GxRecorder *recorder = gx->recorder;
    const Frame *frame = recorder->frames.frame;
    uint32_t before = frame->draws.items[frame->draws.count - 1].vertex_count;
    bool spans = (recorder->spanned || before <= LONG_RUN) && spans_view(gx, loader, primitive);
    if (before && spans != recorder->spanned && gx_may_record(gx, sizeof(FrameDraw))) {
        recorder->frames.apart = true;
        frame_record_draw(&recorder->frames, recorder->color, recorder->depth, &recorder->draw);
    }
    recorder->spanned = spans;
}

/* NULL if such a draw cannot show. */
static const GxVertexLoader *prepare(Gx *gx, const uint8_t *command, bool in_list) {
    GxRecorder *recorder = gx->recorder;
    unsigned format = field_get(*command, DRAW_FORMAT), shape = gx_shape_of(*command);
    if (gx->changed || format != recorder->format || shape != recorder->shape)
        gx_prepare_draw(gx, format, shape);
    recorder->list_place = in_list ? command - machine_ram(gx->machine, 0, 1) + 1 : 0;
    return recorder->visible ? &recorder->loaders[format] : NULL;
}

size_t gx_record_known_draws(Gx *gx, Bytes list) {
    const GxVertexLoader *loader = prepare(gx, list.data, true);
    return loader ? gx_mesh_draw(gx, loader, list) : 0;
}

bool gx_record_draws(Gx *gx, Bytes commands, bool in_list) {
    GxRecorder *recorder = gx->recorder;
    unsigned settled = gx->settled;
    const GxVertexLoader *loader = prepare(gx, commands.data, in_list);
    if (!loader || gx->settled != settled)
        return gx->settled == settled;
    bool widened = recorder->shape != SHAPE_TRIANGLE;
    if (in_list && !widened)
        gx_mesh_note(recorder, loader, commands);
    size_t cost = recorder->draw.material.shader->layout.stride + 3 * sizeof(uint32_t);
    while (commands.size) {
        GxPrimitive primitive = gx_primitive_take(recorder, loader, &commands);
        if (!gx_may_record(gx, primitive.count * cost * (widened ? 4 : 1)))
            break;
        if (!widened && recorder->draw.role == FRAME_ROLE_ORTHOGRAPHIC)
            part_fade(gx, loader, &primitive);
        gx_matrices_place(gx, loader, primitive.vertices, primitive.count);
        (widened ? record_widened : record_triangles)(gx, loader, &primitive);
    }
    return true;
}
