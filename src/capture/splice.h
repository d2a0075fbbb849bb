/* Makes a frame from chosen draws of others, with other images in place of their targets. */
#pragma once

#include "base/map.h"
#include "frame/frame.h"

/* A draw, by where it lies. */
typedef struct SpliceDraw {
    const Frame *frame;
    const FramePass *pass;
    const FrameDraw *draw;
} SpliceDraw;

typedef ARRAY(SpliceDraw) SpliceDraws;

/* Appends all of a frame's draws. */
void splice_list(SpliceDraws *draws, const Frame *frame);

/* `targets` maps a target's id to the image that stands for it, and holds a reference to that. One
 * that it lacks is added as a new image that starts alike. The draws must be in their order. */
Frame *splice(const SpliceDraw *draws, size_t count, Map *targets, FrameImage *picture);
void splice_targets_clear(Map *targets);

/* Calls `visit` for each target that the frame draws into, reads or shows, until it fails. */
typedef bool SpliceVisitor(void *context, FrameImage *target);
bool splice_each_target(const Frame *frame, SpliceVisitor *visit, void *context);

static inline bool splice_reads(const FrameDraw *draw, const FrameImage *image) {
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
        if (draw->material.textures[slot] == image)
            return true;
    return false;
}
