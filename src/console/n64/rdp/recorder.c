#include "console/n64/rdp/recorder.h"

#include "base/log.h"
#include "frame/flat.h"

#include <string.h>

enum { WORK_LIMIT = 256 << 20, TOOL_COST = 4 << 10 };

/* As shaders/tool.frag declares it. */
typedef struct ToolBlock {
    FrameRect shown;
    int32_t size[2];
} ToolBlock;

void rdp_recorder_create(Rdp *rdp) {
    RdpRecorder *recorder = rdp->recorder = alloc_zeroed(1, sizeof *recorder);
    frame_record_start(&recorder->frames);
    recorder->history = frame_history_create(&recorder->frames, rdp_targets_hold, rdp);
    frame_history_set_reader(recorder->history, rdp->host.reader);
    rdp->changed = RDP_CHANGED_ALL;
}

void rdp_recorder_destroy(Rdp *rdp) {
    RdpRecorder *recorder = rdp->recorder;
    rdp_targets_clear(rdp);
    frame_history_destroy(recorder->history);
    frame_destroy(recorder->frames.frame);
    frame_image_release(recorder->screen.picture);
    frame_shaders_trim(&recorder->shaders, 0);
    frame_textures_clear(&recorder->textures);
    free(recorder);
}

Frame *rdp_recorder_finish(Rdp *rdp, FrameImage *picture) {
    RdpRecorder *recorder = rdp->recorder;
    frame_textures_end_frame(&recorder->textures);
    frame_shaders_trim(&recorder->shaders, FRAME_SHADERS_KEPT);
    rdp_targets_end_frame(rdp);
    frame_history_end_frame(recorder->history);
    recorder->work = recorder->matrices.free = 0;
    rdp->changed = RDP_CHANGED_ALL;
    return frame_record_finish(&recorder->frames, picture);
}

/* The pictures are in RAM, from which the targets are made again as they are needed. */
void rdp_recorder_state(Rdp *rdp, State *state) {
    if (rdp->recorder && state_pass(state) == STATE_SAVING)
        rdp_targets_settle(rdp);
    if (rdp->recorder && state_pass(state) == STATE_LOADING) {
        rdp_recorder_destroy(rdp);
        rdp_recorder_create(rdp);
    }
    if (state_number(state, "rdp.recorded", rdp->recorder != NULL, 1) && rdp->recorder)
        state_memory(state, "rdp.tmem", rdp->recorder->tmem, RDP_TMEM_SIZE);
}

bool rdp_may_record(Rdp *rdp, size_t cost) {
    rdp->recorder->work += cost;
    if (rdp->recorder->work > WORK_LIMIT)
        log_guest("One frame drew over %d MiB of vertices, textures and state; the rest is skipped",
                  WORK_LIMIT >> 20);
    return rdp->recorder->work <= WORK_LIMIT;
}

FrameSpace rdp_record_space(Rdp *rdp, uint32_t vertices, uint32_t indices) {
    rdp->recorder->work += vertices * sizeof(RdpFlatVertex) + indices * sizeof(uint32_t);
    return frame_record_space(&rdp->recorder->frames, vertices, indices);
}

FrameSpace rdp_record_fan(Rdp *rdp, uint32_t corners) {
    FrameSpace space = rdp_record_space(rdp, corners, 3 * (corners - 2));
    for (uint32_t i = 0; i + 2 < corners; i++)
        for (uint32_t corner = 0; corner < 3; corner++)
            space.indices[3 * i + corner] = space.first_vertex + (corner ? i + corner : 0);
    return space;
}

void rdp_record_quad(Rdp *rdp, FrameRect area, const float coords[4][2], RdpFlatVertex like) {
    FrameSpace space = rdp_record_fan(rdp, 4);
    for (unsigned corner = 0; corner < 4; corner++) {
        like.position[0] = (float)(area.x + (corner == 1 || corner == 2 ? area.width : 0));
        like.position[1] = (float)(area.y + (corner >= 2 ? area.height : 0));
        memcpy(like.coords, coords[corner], sizeof like.coords);
        memcpy(space.vertices + corner * sizeof like, &like, sizeof like);
    }
}

void rdp_record_tool(Rdp *rdp, const RdpTool *tool) {
    RdpRecorder *recorder = rdp->recorder;
    /* What has been drawn is shown even when the frame was cut short. */
    if (tool->role != FRAME_ROLE_SCAN_OUT && !rdp_may_record(rdp, TOOL_COST))
        return;
    FrameDraw draw = {
        .material = {rdp_tool_shader(rdp, tool->variant), .textures = {tool->source, tool->mask},
                     .state = {.depth_write = tool->depth,
                               .keep_color = tool->depth,
                               .keep_alpha = tool->depth}},
        .view = frame_flat_view(tool->color->width, tool->color->height),
        .role = tool->role,
    };
    draw.view.scissor = tool->area;
    ToolBlock block = {tool->shown, {(int32_t)tool->source->width, (int32_t)tool->source->height}};
    draw.material.blocks[RDP_BLOCK_PIXEL] =
        frame_record_block(&recorder->frames, RDP_BLOCK_PIXEL, &block, sizeof block);
    frame_record_draw(&recorder->frames, tool->color, tool->depth, &draw);
    float left = (float)tool->from[0], right = left + (float)tool->area.width;
    float top = (float)tool->from[1], bottom = top + (float)tool->area.height;
    rdp_record_quad(rdp, tool->area,
                    (const float[4][2]){{left, top}, {right, top}, {right, bottom}, {left, bottom}},
                    (RdpFlatVertex){0});
    if (!tool->mask)
        frame_history_covered(recorder->history);
    rdp->changed |= RDP_CHANGED_STATE;
}
