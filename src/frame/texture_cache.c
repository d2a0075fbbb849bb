#include "frame/texture_cache.h"

enum { IDLE_FRAMES = 64, SIZE_LIMIT = 256 << 20, COUNT_LIMIT = 2048 };

size_t frame_image_cost(const FrameImage *image) {
    return image->size ? image->size : (size_t)4 * image->width * image->height;
}

FrameCachedTexture *frame_textures_find(FrameTextureCache *cache, uint64_t content) {
    FrameCachedTexture *cached = map_get(&cache->by_content, content);
    if (cached)
        cached->used = cache->frames;
    return cached;
}

FrameCachedTexture *frame_textures_add(FrameTextureCache *cache, uint64_t content,
                                       FrameImage *image) {
    FrameCachedTexture *cached = alloc_zeroed(1, sizeof *cached);
    *cached = (FrameCachedTexture){image, cache->frames};
    cache->size += frame_image_cost(image);
    map_put(&cache->by_content, content, cached);
    return cached;
}

static void release(void *value) {
    FrameCachedTexture *cached = value;
    frame_image_release(cached->image);
    free(cached);
}

static bool drop_if_idle(void *context, void *value) {
    FrameTextureCache *cache = context;
    FrameCachedTexture *cached = value;
    if (cached->image->kind == FRAME_IMAGE_PIXELS && cache->frames - cached->used <= IDLE_FRAMES &&
        cache->size <= SIZE_LIMIT && cache->by_content.count <= COUNT_LIMIT)
        return false;
    cache->size -= frame_image_cost(cached->image);
    release(cached);
    return true;
}

void frame_textures_end_frame(FrameTextureCache *cache) {
    cache->frames++;
    map_sweep(&cache->by_content, drop_if_idle, cache);
}

void frame_textures_clear(FrameTextureCache *cache) {
    map_clear(&cache->by_content, release);
    cache->size = 0;
}
