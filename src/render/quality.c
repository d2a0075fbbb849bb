/* The sizes at which targets are drawn, and frames replayed as they come. */
#include "render/booth.h"

#include <math.h>

/* No device records a viewport that reaches further from its target's corner. */
enum { LARGEST_VIEWPORT = 2048 };

void render_set_quality(Renderer *renderer, const RenderQuality *quality) {
    renderer->quality = *quality;
    renderer->booth->stale = true;
}

float render_scale(const Renderer *renderer, const FrameImage *picture) {
    const RenderSwapchain *window = &renderer->window;
    if (!renderer->quality.fits_window || !picture)
        return renderer->quality.scale ? renderer->quality.scale : 1;
    float aspect = window->wide ? 16.F / 9 : 4.F / 3;
    float lines = fminf((float)window->extent.height, (float)window->extent.width / aspect);
    return fmaxf(ceilf(lines / (float)picture->height * RENDER_SCALE_STEPS) / RENDER_SCALE_STEPS,
                 1);
}

void render_show(Renderer *renderer, RenderShown *shown, FrameImage *image, RenderLane lane,
                 const RenderJob *job) {
    frame_image_retain(image);
    frame_image_release(shown->image);
    *shown = (RenderShown){
        image, lane, shown->size, {1, 1}, .aspect = renderer->window.wide ? 16.F / 9 : 4.F / 3};
    if (image) {
        RenderShape shape = render_job_shape(renderer, job, image, false);
        shown->size = (VkExtent2D){shape.width, shape.height};
    }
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
    return fminf(fmaxf(roundf(scale * RENDER_SCALE_STEPS), 1) / RENDER_SCALE_STEPS,
                 most / LARGEST_VIEWPORT);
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

static bool has_replacement(const Frame *frame) {
    array_each(draw, &frame->draws) {
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
            if (draw->material.textures[slot] && draw->material.textures[slot]->replacement)
                return true;
    }
    return false;
}

bool render_replay(Renderer *renderer, const Frame *frame, Error *error) {
    const RenderQuality *quality = &renderer->quality;
    RenderBooth *booth = renderer->booth;
    if (booth->for_eyes || render_needs_shots(*quality))
        return render_booth_add(renderer, frame, error);
    if (booth->rolling && !render_booth_stop(renderer, error))
        return false;
    float scale = render_scale(renderer, frame->picture ? frame->picture : renderer->shown->image);
    RenderJob job = {.lane = RENDER_LANE_MAIN};
    booth->replaced = quality->replaces && (booth->replaced || has_replacement(frame));
    if (scale != 1 || quality->samples > 1 || quality->anisotropy > 1 || booth->replaced)
        job = render_job(renderer, job.lane, scale, scale);
    if (!replay_frame(renderer, frame, &job, error))
        return false;
    render_show(renderer, renderer->shown, frame->picture, job.lane, &job);
    return true;
}
