/* A device's decoded textures, by a hash of their content. */
#pragma once

#include "base/map.h"
#include "frame/frame.h"

typedef struct FrameCachedTexture {
    FrameImage *image;
    uint64_t used; /* The cache's `frames` when it last was. */
} FrameCachedTexture;

/* Zero is empty. */
typedef struct FrameTextureCache {
    Map by_content;
    size_t size;
    uint64_t frames;
} FrameTextureCache;

/* Roughly, the bytes that an image takes. */
size_t frame_image_cost(const FrameImage *image);

/* NULL if it is not there. What these two return lasts until the frame ends. */
FrameCachedTexture *frame_textures_find(FrameTextureCache *cache, uint64_t content);
/* Takes over the caller's reference. */
FrameCachedTexture *frame_textures_add(FrameTextureCache *cache, uint64_t content,
                                       FrameImage *image);

/* Frees targets, and textures that have been idle, or all that it takes to get back under the
 * limits. */
void frame_textures_end_frame(FrameTextureCache *cache);
void frame_textures_clear(FrameTextureCache *cache);
