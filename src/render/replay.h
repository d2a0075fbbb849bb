/* Turns parts of frames into one batch of Vulkan commands, for one view or several. */
#pragma once

#include "render/renderer.h"
#include "render/views.h"

/* Consoles' sizes are nearly all multiples of this, so copies keep to whole pixels. */
enum { RENDER_SCALE_STEPS = 16 };

/* One pass through the pieces. */
typedef struct RenderJob {
    RenderLane lane;
    unsigned options; /* Of RenderVariant. With none, the rest is zero and the replay is exact. */
    float scale[2];
    unsigned samples;
    const FrameChange *changes; /* One for each draw of the pieces, or NULL. */
    /* For the draws that are seen from an eye. */
    FrameCutaway cutaway;
    RenderLens lens;
    const FrameEye *eye;
    FrameRect area;
} RenderJob;

/* Where a piece's frame lies in the batch's buffer. */
typedef struct RenderUpload {
    FramePiece piece;
    size_t parameters, earlier, vertices, indices;
} RenderUpload;

typedef struct Replay {
    Renderer *renderer;
    RenderBatch *batch;
    ARRAY(RenderUpload) uploads;
    VkDescriptorSet blocks;
    const RenderJob *job;

    /* Of the pass that has been begun. */
    RenderTargets targets;
    RenderShape shape;
    float scale[2], origin[2]; /* From the console's pixels to the pass's. */
    bool masked;
    const RenderSurface *color;
    const RenderSurface *fed_back; /* What shaders would read as the target, from any pass. */
    VkPipeline pipeline;
    const RenderUpload *upload;
    size_t vertices; /* Where the bound ones begin. */
    const FrameDraw *last;
    FrameChange last_change;
} Replay;

/* Begins a batch with all that the pieces bring, and with the `others`. */
bool render_replay_begin(Replay *replay, const FramePiece *pieces, size_t count,
                         FrameImage *const others[2], Error *error);
/* Draws each pass into its own targets. */
bool render_replay_passes(Replay *replay, const RenderJob *job, Error *error);
/* Clears the surfaces and draws all that the job's changes do not skip into them instead, so that
 * `area` of the draws' own target fills them. */
bool render_replay_into(Replay *replay, const RenderJob *job, const RenderSurface *color,
                        const RenderSurface *depth, FrameRect area, Error *error);
/* Submits the batch if all has been `done`, and frees the replay in any case. */
bool render_replay_end(Replay *replay, bool done, Error *error);

/* The job for the renderer's quality, at `scale`. */
RenderJob render_job(const Renderer *renderer, RenderLane lane, float scale_x, float scale_y);
/* The size at which a job draws a target. */
RenderShape render_job_shape(const Renderer *renderer, const RenderJob *job,
                             const FrameImage *target, bool has_depth);
