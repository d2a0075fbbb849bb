/* A set of pixels, as a few rectangles. One that grows too intricate holds more than it should. */
#pragma once

#include "frame/frame.h"

/* Zero is empty. */
typedef struct FrameRegion {
    FrameRect rects[24];
    unsigned count;
} FrameRegion;

/* The pixels that are in both; its width or height is not positive if there are none. */
FrameRect frame_rect_common(FrameRect a, FrameRect b);

bool frame_region_meets(const FrameRegion *region, FrameRect rect);
void frame_region_add(FrameRegion *region, FrameRect rect);
void frame_region_remove(FrameRegion *region, FrameRect rect);
