#include "console/gamecube/gx/recorder.h"

#include "base/log.h"
#include "console/gamecube/gx/notes.h"
#include "frame/flat.h"
#include "frame/images.h"
#include "frame/region.h"

#include <string.h>

enum { WORK_LIMIT = 256 << 20, TOOL_COST = 32 << 10, FILL_COST = 256 };

static bool is_in_use(void *context, const FrameImage *target) {
    const Gx *gx = context;
    const GxRecorder *recorder = gx->recorder;
    array_each(copy, &gx->copies) {
        if ((*copy)->image == target)
            return true;
    }
    return target == recorder->color || target == recorder->depth ||
           map_get(&recorder->textures.derived, target->id);
}

GxRecorder *gx_recorder_create(Gx *gx) {
    GxRecorder *recorder = alloc_zeroed(1, sizeof *recorder);
    frame_record_start(&recorder->frames);
    recorder->history = frame_history_create(&recorder->frames, is_in_use, gx);
    frame_history_set_reader(recorder->history, gx->reader);
    recorder->color = frame_image_create(FRAME_IMAGE_COLOR, GX_EFB_WIDTH, GX_EFB_HEIGHT, 1);
    recorder->depth = frame_image_create(FRAME_IMAGE_DEPTH, GX_EFB_WIDTH, GX_EFB_HEIGHT, 1);
    return recorder;
}

void gx_recorder_destroy(GxRecorder *recorder) {
    gx_bounds_restart(recorder);
    free((void *)recorder->bounds.frames.items);
    frame_history_destroy(recorder->history);
    frame_destroy(recorder->frames.frame);
    frame_image_release(recorder->color);
    frame_image_release(recorder->depth);
    frame_image_release(recorder->regrouped);
    frame_image_release(recorder->screen.picture);
    frame_shaders_trim(&recorder->shaders, 0);
    gx_meshes_release(&recorder->meshes);
    gx_textures_release(&recorder->textures);
    for (size_t i = 0; i < COUNT_OF(recorder->snapshots); i++) {
        free(recorder->snapshots[i].pixels);
        free(recorder->snapshots[i].poked);
    }
    free(recorder->kept.items);
    free(recorder->loaded.items);
    free(recorder);
}

Frame *gx_recorder_finish(Gx *gx, FrameImage *picture) {
    GxRecorder *recorder = gx->recorder;
    if (recorder->retraces++ == 0)
        gx_shaders_announce(gx);
    recorder->work = 0;
    gx_textures_trim(gx);
    gx_meshes_trim(recorder);
    frame_shaders_trim(&recorder->shaders, FRAME_SHADERS_KEPT);
    gx->changed = GX_CHANGED_ALL;
    gx_normals_follow(recorder);
    gx_depth_follow(recorder);
    recorder->depth_followed = 0;
    gx_bounds_end_frame(gx);
    frame_history_end_frame(recorder->history);
    return frame_record_finish(&recorder->frames, picture);
}

bool gx_may_record(Gx *gx, size_t cost) {
    gx->recorder->work += cost;
    if (gx->recorder->work > WORK_LIMIT)
        log_guest("One frame drew over %d MiB of vertices, textures and state; the rest is skipped",
                  WORK_LIMIT >> 20);
    return gx->recorder->work <= WORK_LIMIT;
}

/* Draws a rectangle whose corners are in pixels, and whose depth is from 0 to 1. The draw
 * brings its scissor box. */
static void record_rectangle(Gx *gx, FrameImage *color, FrameImage *depth, FrameDraw *draw,
                             FrameRect area, uint32_t argb, float z) {
    FrameRect scissor = draw->view.scissor;
    draw->view = frame_flat_view(color->width, color->height);
    draw->view.scissor = scissor;
    frame_record_draw(&gx->recorder->frames, color, depth, draw);
    FrameSpace space = frame_record_space(&gx->recorder->frames, 4, GX_QUAD_INDICES);
    for (int corner = 0; corner < 4; corner++) {
        const GxToolVertex vertex = {
            {area.x + (corner & 1) * area.width, area.y + (corner >> 1) * area.height, z},
            {argb >> 16, argb >> 8, argb, argb >> 24},
        };
        memcpy(space.vertices + corner * sizeof vertex, &vertex, sizeof vertex);
    }
    gx_index_corners(space.indices, space.first_vertex);
    gx->changed |= GX_CHANGED_STATE;
}

static const FrameRect whole_efb = {0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT};

static bool record_fill(Gx *gx, FrameRect scissor, FrameRect area, uint32_t argb, uint32_t depth,
                        FrameState state) {
    GxRecorder *recorder = gx->recorder;
    if (scissor.width <= 0 || scissor.height <= 0 || !gx_may_record(gx, FILL_COST))
        return false;
    FrameDraw draw = {.material = {gx_tool_shader(gx, (GxTool){GX_TOOL_FILL, 0}), .state = state},
                      .view.scissor = scissor,
                      .role = FRAME_ROLE_CLEAR};
    /* The furthest depth is the far plane itself. */
    depth %= GX_DEPTH_RANGE;
    float z = depth == GX_DEPTH_RANGE - 1 ? 1 : (float)depth / GX_DEPTH_RANGE;
    record_rectangle(gx, recorder->color, recorder->depth, &draw, area, argb, z);
    return true;
}

void gx_record_fill(Gx *gx, FrameRect area, uint32_t argb, uint32_t depth, FrameState state) {
    if (record_fill(gx, frame_rect_common(area, whole_efb), area, argb, depth, state))
        frame_history_covered(gx->recorder->history);
}

void gx_record_pixel(Gx *gx, int32_t x, int32_t y, uint32_t argb, uint32_t depth,
                     FrameState state) {
    record_fill(gx, whole_efb, (FrameRect){x, y, 1, 1}, argb, depth, state);
}

static bool record_tool(Gx *gx, GxTool tool, FrameImage *target, FrameRect area,
                        FrameImage *const textures[2], Bytes parameters) {
    GxRecorder *recorder = gx->recorder;
    /* What has been drawn is shown even when the frame was cut short. */
    if (tool.kind != GX_TOOL_SCAN_OUT && !gx_may_record(gx, TOOL_COST))
        return false;
    FrameDraw draw = {
        .material = {gx_tool_shader(gx, tool), .textures = {textures[0], textures[1]}},
        .view.scissor = {0, 0, target->width, target->height},
        .role = tool.kind == GX_TOOL_SCAN_OUT ? FRAME_ROLE_SCAN_OUT : FRAME_ROLE_COPY,
        .note = tool.kind == GX_TOOL_COPY && frame_notes_wanted() ? gx_note_copy(gx) : 0,
    };
    draw.material.blocks[BLOCK_PIXEL] =
        frame_record_block(&recorder->frames, BLOCK_PIXEL, parameters.data, parameters.size);
    record_rectangle(gx, target, NULL, &draw, area, 0, 0);
    return true;
}

void gx_record_tool_in(Gx *gx, GxTool tool, FrameImage *target, FrameRect area, FrameImage *texture,
                       Bytes parameters) {
    record_tool(gx, tool, target, area, (FrameImage *[]){texture, NULL}, parameters);
}

void gx_record_tool(Gx *gx, GxTool tool, FrameImage *target, FrameImage *first, FrameImage *second,
                    Bytes parameters) {
    if (record_tool(gx, tool, target, (FrameRect){0, 0, target->width, target->height},
                    (FrameImage *[]){first, second}, parameters) &&
        !(tool.kind == GX_TOOL_SCAN_OUT && tool.variant & SCAN_OVER_OTHERS))
        frame_history_covered(gx->recorder->history);
}

void gx_record_regroup(Gx *gx, unsigned variant, uint32_t width, uint32_t height) {
    GxRecorder *recorder = gx->recorder;
    FrameImage **spare = &recorder->regrouped;
    frame_target_fit(spare, width, height);
    static const uint32_t no_parameters;
    gx_record_tool(gx, (GxTool){GX_TOOL_REGROUP, variant}, *spare, recorder->color, NULL,
                   (Bytes){(const uint8_t *)&no_parameters, sizeof no_parameters});
    if (!gx_may_record(gx, TOOL_COST))
        return;
    FrameDraw draw = {
        .material = {gx_tool_shader(gx, (GxTool){GX_TOOL_REGROUP, REGROUP_NOT}),
                     .textures = {*spare}},
        .view.scissor = {0, 0, (int32_t)width, (int32_t)height},
        .role = FRAME_ROLE_COPY,
    };
    record_rectangle(gx, recorder->color, recorder->depth, &draw, draw.view.scissor, 0, 0);
    frame_history_covered(recorder->history);
}
