/* The mipmaps and targets that devices, captures and packs all make in the same way. */
#pragma once

#include "frame/frame.h"

/* How many levels reach down to one pixel. */
static inline uint32_t frame_most_levels(uint32_t width, uint32_t height) {
    return 32 - __builtin_clz(width | height | 1);
}

/* In bytes. */
static inline size_t frame_levels_size(uint32_t width, uint32_t height, uint32_t levels) {
    size_t size = 0;
    for (uint32_t level = 0; level < levels; level++)
        size += (size_t)4 * frame_level_size(width, level) * frame_level_size(height, level);
    return size;
}

/* A target whose first pixels the caller fills in. */
static inline FrameImage *frame_target_with_pixels(FrameImageKind kind, uint32_t width,
                                                   uint32_t height) {
    FrameImage *target = frame_image_create(FRAME_IMAGE_PIXELS, width, height, 1);
    target->kind = kind;
    return target;
}

/* Replaces `*target`, which may be NULL, by a new colour target unless it has this size. */
static inline void frame_target_fit(FrameImage **target, uint32_t width, uint32_t height) {
    if (*target && (*target)->width == width && (*target)->height == height)
        return;
    frame_image_release(*target);
    *target = frame_image_create(FRAME_IMAGE_COLOR, width, height, 1);
}
