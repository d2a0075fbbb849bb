/* For what a device draws in a target's own pixels. */
#pragma once

#include "frame/frame.h"

/* x and y are pixels of a target of this size, and z is the depth itself. */
static inline FrameView frame_flat_view(uint32_t width, uint32_t height) {
    return (FrameView){
        .projection = {{2.0F / (float)width, 0, 0, -1},
                       {0, 2.0F / (float)height, 0, -1},
                       {0, 0, 1, 0},
                       {0, 0, 0, 1}},
        .width = (float)width,
        .height = (float)height,
        .near_depth = 1,
        .scissor = {0, 0, (int32_t)width, (int32_t)height},
    };
}
