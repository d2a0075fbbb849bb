/* Finds the draws that decide no pixel that anyone will see. From the newest draw back, each target
 * has the pixels that something later needs. */
#pragma once

#include "base/map.h"
#include "frame/frame.h"

/* Whether a target's pixels are needed after the newest draw. */
typedef bool FrameTargetTest(void *context, const FrameImage *target);

/* With no test, all targets are. */
typedef struct FrameNeeds {
    FrameTargetTest *in_use;
    void *context;
    Map targets;
} FrameNeeds;

/* Says that all of a target is needed at this point. */
void frame_needs_add(FrameNeeds *needs, const FrameImage *target);

/* Whether the draw is needed, as it may be known to be; if so, what it reads is too, and what it
 * covers no longer is. */
bool frame_needs_visit(FrameNeeds *needs, const FramePass *pass, const FrameDraw *draw,
                       bool needed);

void frame_needs_release(FrameNeeds *needs);
