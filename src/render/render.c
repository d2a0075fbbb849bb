#include "render/renderer.h"

#include <string.h>

Renderer *render_create(const RenderWindow *window, Error *error) {
    Renderer *renderer = alloc_zeroed(1, sizeof *renderer);
    renderer->blank = frame_image_create(FRAME_IMAGE_COLOR, 1, 1, 1);
    renderer->shown->size = (VkExtent2D){640, 480};
    render_booth_create(renderer);
    renderer->window.vsync = window && window->vsync;
    renderer->window.wide = window && window->wide;
    if (render_device_create(renderer, window, error) && render_batches_create(renderer, error) &&
        render_layouts_create(renderer, error) && render_pipelines_create(renderer, error)) {
        renderer->limits = render_device_properties(renderer).limits;
        return renderer;
    }
    render_destroy(renderer);
    return NULL;
}

void render_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    if (renderer->device) {
        vkDeviceWaitIdle(renderer->device);
        render_batches_destroy(renderer);
        render_swapchain_destroy(renderer);
        render_pipelines_destroy(renderer);
        render_images_destroy(renderer);
        render_passes_destroy(renderer);
        render_layouts_destroy(renderer);
    }
    render_device_destroy(renderer);
    frame_image_release(renderer->blank);
    for (size_t i = 0; i < COUNT_OF(renderer->shown); i++)
        frame_image_release(renderer->shown[i].image);
    render_booth_destroy(renderer);
    frame_image_release(renderer->cover);
    free(renderer);
}

bool render_read_back(Renderer *renderer, FrameImage *source, RenderLane lane, RenderShape shape,
                      uint8_t *pixels, Error *error) {
    size_t size = (size_t)4 * shape.width * shape.height, unseen = size;
    RenderBatch *batch;
    if (!render_batch_begin(renderer, size + source->size, &batch, error) ||
        !render_image_prepare(renderer, batch, source, &unseen, error))
        return false;
    const RenderSurface *surface = render_image_shaped(renderer, batch, source, lane, shape, error);
    if (!surface ||
        !render_batch_download(renderer, batch, surface->image, render_aspect(surface->format),
                               RENDER_AT_REST, (VkExtent2D){shape.width, shape.height}, error))
        return false;
    memcpy(pixels, batch->buffer.bytes, size);
    return true;
}

bool render_read_image(Renderer *renderer, FrameImage *source, uint8_t *pixels, Error *error) {
    RenderLane lane;
    bool done = render_booth_catch_up(renderer, &lane, error) &&
                render_read_back(renderer, source, lane,
                                 (RenderShape){source->width, source->height, 1}, pixels, error);
    render_lane_fork(renderer, RENDER_LANE_AHEAD, RENDER_LANE_NONE);
    return done;
}

bool render_read_picture(Renderer *renderer, RenderPicture *picture, Error *error) {
    if (!render_booth_update(renderer, error))
        return false;
    VkExtent2D extent = renderer->shown->size;
    size_t size = (size_t)4 * extent.width * extent.height;
    uint8_t *pixels = alloc_zeroed(size, 1);
    if (renderer->shown->image &&
        !render_read_back(renderer, renderer->shown->image, renderer->shown->lane,
                          (RenderShape){extent.width, extent.height, 1}, pixels, error)) {
        free(pixels);
        return false;
    }
    for (size_t alpha = 3; alpha < size; alpha += 4)
        pixels[alpha] = 255;
    *picture = (RenderPicture){extent.width, extent.height, pixels};
    return true;
}
