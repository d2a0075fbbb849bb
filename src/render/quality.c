/* The sizes at which targets are drawn, and frames replayed as they come. */
#include "render/replay.h"

#include <math.h>

/* Consoles' sizes are nearly all multiples of this, so copies keep to whole pixels. */
enum { SCALE_STEPS = 16 };
/* No device records a viewport that reaches further from its target's corner. */
enum { LARGEST_VIEWPORT = 2048 };

void render_set_quality(Renderer *renderer, const RenderQuality *quality) {
    renderer->quality = *quality;
}

/* The fewest that the device has which are at least those wanted, or else its most. */
static unsigned fit_samples(const VkPhysicalDeviceLimits *limits, unsigned wanted) {
    unsigned offered = limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts &
                       limits->sampledImageColorSampleCounts &
                       limits->sampledImageDepthSampleCounts;
    unsigned best = 1;
    for (unsigned samples = 2; samples <= offered && best < wanted; samples *= 2)
        if (offered & samples)
            best = samples;
    return best;
}

static float fit_scale(const VkPhysicalDeviceLimits *limits, float scale) {
    float most = (float)MIN(limits->maxImageDimension2D, limits->maxViewportDimensions[0]);
    return fminf(fmaxf(roundf(scale * SCALE_STEPS), 1) / SCALE_STEPS, most / LARGEST_VIEWPORT);
}

RenderJob render_job(const Renderer *renderer, RenderLane lane, float scale_x, float scale_y) {
    const VkPhysicalDeviceLimits *limits = &renderer->limits;
    return (RenderJob){lane,
                       RENDER_ENHANCED,
                       {fit_scale(limits, scale_x), fit_scale(limits, scale_y)},
                       .samples = fit_samples(limits, renderer->quality.samples)};
}

RenderShape render_job_shape(const Renderer *renderer, const RenderJob *job,
                             const FrameImage *target, bool has_depth) {
    if (!job->options)
        return (RenderShape){target->width, target->height, 1};
    uint32_t most = renderer->limits.maxImageDimension2D;
    return (RenderShape){MIN((uint32_t)ceilf((float)target->width * job->scale[0]), most),
                         MIN((uint32_t)ceilf((float)target->height * job->scale[1]), most),
                         has_depth ? job->samples : 1};
}

static bool replay_frame(Renderer *renderer, const Frame *frame, const RenderJob *job,
                         Error *error) {
    Replay replay = {.renderer = renderer};
    FramePiece whole = {(Frame *)frame, .pass_count = frame->passes.count};
    bool done =
        render_replay_begin(&replay, &whole, 1, (FrameImage *[]){frame->picture, NULL}, error) &&
        render_replay_passes(&replay, job, error);
    return render_replay_end(&replay, done, error);
}

bool render_replay(Renderer *renderer, const Frame *frame, Error *error) {
    const RenderQuality *quality = &renderer->quality;
    float scale = quality->scale ? quality->scale : 1;
    RenderJob job = {.lane = RENDER_LANE_MAIN};
    if (scale != 1 || quality->samples > 1 || quality->anisotropy > 1 || quality->replaces)
        job = render_job(renderer, job.lane, scale, scale);
    if (!replay_frame(renderer, frame, &job, error))
        return false;
    frame_image_release(renderer->picture);
    renderer->picture = frame_image_retain(frame->picture);
    if (frame->picture) {
        RenderShape shape = render_job_shape(renderer, &job, frame->picture, false);
        renderer->picture_size = (VkExtent2D){shape.width, shape.height};
    }
    return true;
}
