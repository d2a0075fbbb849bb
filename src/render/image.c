/* The GPU's copies of a frame's images. */
#include "render/renderer.h"

enum { IDLE_BATCHES = 32 }; /* After which a surface that no lane needs is freed. */

static VkImageSubresourceRange whole(const RenderSurface *surface) {
    return (VkImageSubresourceRange){render_aspect(surface->format), 0, VK_REMAINING_MIP_LEVELS, 0,
                                     1};
}

static bool create(Renderer *renderer, const FrameImage *source, RenderSurface *surface,
                   Error *error) {
    static const VkImageUsageFlags uses[] = {
        [FRAME_IMAGE_COLOR] =
            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT,
        [FRAME_IMAGE_DEPTH] = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
    };
    surface->format = source->kind == FRAME_IMAGE_DEPTH ? RENDER_DEPTH_FORMAT : RENDER_COLOR_FORMAT;
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = surface->format,
        .extent = {surface->shape.width, surface->shape.height, 1},
        .mipLevels = source->levels,
        .arrayLayers = 1,
        .samples = surface->shape.samples,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT | uses[source->kind],
    };
    return render_image_create(renderer, &info, &surface->image, &surface->memory, &surface->view,
                               error);
}

static void destroy_surface(Renderer *renderer, RenderSurface *surface) {
    VkDevice device = renderer->device;
    renderer->views_destroyed++;
    vkDestroyImageView(device, surface->view, NULL);
    vkDestroyImage(device, surface->image, NULL);
    vkFreeMemory(device, surface->memory, NULL);
    free(surface);
}

static RenderSurface *add_surface(Renderer *renderer, RenderImage *image, RenderShape shape,
                                  Error *error) {
    RenderSurface *surface = alloc_zeroed(1, sizeof *surface);
    surface->shape = shape;
    if (!create(renderer, image->source, surface, error)) {
        destroy_surface(renderer, surface);
        return NULL;
    }
    array_push(&image->surfaces, surface);
    return surface;
}

static void upload(RenderBatch *batch, const FrameImage *source, const RenderSurface *surface,
                   size_t *offset) {
    memcpy(batch->buffer.bytes + *offset, source->pixels, source->size);
    for (uint32_t level = 0; level < source->levels; level++) {
        VkBufferImageCopy region = {
            .bufferOffset = *offset,
            .imageSubresource = {render_aspect(surface->format), level, 0, 1},
            .imageExtent = {frame_level_size(source->width, level),
                            frame_level_size(source->height, level), 1},
        };
        vkCmdCopyBufferToImage(batch->commands, batch->buffer.buffer, surface->image,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        *offset += (size_t)4 * region.imageExtent.width * region.imageExtent.height;
    }
}

/* With what the image starts as. Pixels go through the batch's buffer, at *offset. */
static void fill(RenderBatch *batch, const FrameImage *source, const RenderSurface *surface,
                 size_t *offset) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceRange range = whole(surface);
    render_transition(batch->commands, surface->image, range.aspectMask, VK_IMAGE_LAYOUT_UNDEFINED,
                      layout);
    if (offset)
        upload(batch, source, surface, offset);
    else if (source->kind == FRAME_IMAGE_DEPTH)
        vkCmdClearDepthStencilImage(batch->commands, surface->image, layout,
                                    &(VkClearDepthStencilValue){.depth = 1}, 1, &range);
    else
        vkCmdClearColorImage(batch->commands, surface->image, layout, &(VkClearColorValue){{0}}, 1,
                             &range);
    render_transition(batch->commands, surface->image, range.aspectMask, layout, RENDER_AT_REST);
}

bool render_image_prepare(Renderer *renderer, RenderBatch *batch, FrameImage *source,
                          size_t *offset, Error *error) {
    RenderImage *image = map_get(&renderer->images, source->id);
    if (!image) {
        image = alloc_zeroed(1, sizeof *image);
        image->source = source;
        render_keep(&source->references);
        map_put(&renderer->images, source->id, image);
    }
    image->used = renderer->serial;
    if (!source->size || image->surfaces.count)
        return true;
    RenderSurface *surface =
        add_surface(renderer, image, (RenderShape){source->width, source->height, 1}, error);
    if (surface)
        fill(batch, source, surface, offset);
    return surface;
}

/* How many lanes need a version. Pixels that an image starts with cannot be made again. */
static unsigned keepers(const RenderImage *image, uint64_t version) {
    if (!version)
        return image->source->size ? RENDER_LANES : 0;
    unsigned count = 0;
    for (unsigned lane = 0; lane < RENDER_LANES; lane++)
        count += image->versions[lane] == version;
    return count;
}

static bool has_shape(const RenderSurface *surface, RenderShape shape) {
    return !memcmp(&surface->shape, &shape, sizeof shape);
}

/* Of those that hold a version, the one with this shape, or else the one with the most detail. */
static RenderSurface *holder(const RenderImage *image, uint64_t version, RenderShape shape) {
    RenderSurface *best = NULL;
    array_each(each, &image->surfaces) {
        RenderSurface *surface = *each;
        if (surface->version != version)
            continue;
        if (has_shape(surface, shape))
            return surface;
        if (!best || surface->shape.width > best->shape.width ||
            (surface->shape.width == best->shape.width && surface->shape.samples == 1))
            best = surface;
    }
    return best;
}

static bool transfer(Renderer *renderer, RenderBatch *batch, RenderSurface *from,
                     const RenderSurface *to, Error *error) {
    static const RenderTool tools[2][2] = {{RENDER_TOOL_COLOR, RENDER_TOOL_RESOLVE_COLOR},
                                           {RENDER_TOOL_DEPTH, RENDER_TOOL_RESOLVE_DEPTH}};
    bool depth = to->format == RENDER_DEPTH_FORMAT;
    RenderTargets targets = {.clears = true};
    from->used = renderer->serial;
    if (!render_pass_begin(renderer, batch, depth ? NULL : to, depth ? to : NULL, &targets,
                           error) ||
        !render_tool(renderer, batch, tools[depth][from->shape.samples > 1], targets,
                     (VkRect2D){.extent = {to->shape.width, to->shape.height}}, from,
                     &(RenderConstants){0}, error))
        return false;
    vkCmdEndRenderPass(batch->commands);
    return true;
}

/* Another surface with a version: one that nothing needs any more, if there is one. */
static RenderSurface *duplicate(Renderer *renderer, RenderBatch *batch, RenderImage *image,
                                uint64_t version, RenderShape shape, Error *error) {
    RenderSurface *from = holder(image, version, shape), *to = NULL;
    array_each(spare, &image->surfaces) {
        if (has_shape(*spare, shape) && !keepers(image, (*spare)->version))
            to = *spare;
    }
    to = to ? to : add_surface(renderer, image, shape, error);
    if (!to)
        return NULL;
    to->version = version;
    if (keepers(image, version))
        return transfer(renderer, batch, from, to, error) ? to : NULL;
    fill(batch, image->source, to, NULL);
    return to;
}

static RenderSurface *use(Renderer *renderer, RenderImage *image, RenderSurface *surface) {
    image->used = renderer->serial;
    if (surface)
        surface->used = renderer->serial;
    return surface;
}

RenderSurface *render_image_shaped(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                   RenderLane lane, RenderShape shape, Error *error) {
    RenderImage *image = map_get(&renderer->images, source->id);
    RenderSurface *surface = holder(image, image->versions[lane], shape);
    if (!surface || !has_shape(surface, shape))
        surface = duplicate(renderer, batch, image, image->versions[lane], shape, error);
    return use(renderer, image, surface);
}

RenderSurface *render_image_read(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                 RenderLane lane, Error *error) {
    RenderImage *image = map_get(&renderer->images, source->id);
    RenderSurface *best = holder(image, image->versions[lane], (RenderShape){0});
    if (best && best->shape.samples == 1)
        return use(renderer, image, best);
    RenderShape shape = {best ? best->shape.width : source->width,
                         best ? best->shape.height : source->height, 1};
    return render_image_shaped(renderer, batch, source, lane, shape, error);
}

RenderSurface *render_image_write(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                  RenderLane lane, RenderShape shape, Error *error) {
    RenderImage *image = map_get(&renderer->images, source->id);
    uint64_t version = image->versions[lane];
    RenderSurface *surface =
        keepers(image, version) > 1
            ? use(renderer, image, duplicate(renderer, batch, image, version, shape, error))
            : render_image_shaped(renderer, batch, source, lane, shape, error);
    if (surface)
        surface->version = image->versions[lane] = ++renderer->version;
    return surface;
}

static bool fork_image(void *context, void *value) {
    const RenderLane *lanes = context;
    RenderImage *image = value;
    image->versions[lanes[0]] = image->versions[lanes[1]];
    return false;
}

void render_lane_fork(Renderer *renderer, RenderLane to, RenderLane from) {
    map_sweep(&renderer->images, fork_image, (RenderLane[]){to, from});
}

static bool destroy_image(void *context, void *value) {
    RenderImage *image = value;
    array_each(surface, &image->surfaces) {
        destroy_surface(context, *surface);
    }
    render_unkeep(&image->source->references);
    frame_image_release(image->source);
    free(image->surfaces.items);
    free(image);
    return true;
}

static bool sweep_image(void *context, void *value) {
    Renderer *renderer = context;
    RenderImage *image = value;
    if (render_is_orphan(image->source->references) && render_batch_retired(renderer, image->used))
        return destroy_image(context, value);
    for (size_t i = image->surfaces.count; i--;) {
        RenderSurface *surface = image->surfaces.items[i];
        if (surface->used + IDLE_BATCHES > renderer->serial || keepers(image, surface->version))
            continue;
        destroy_surface(renderer, surface);
        image->surfaces.items[i] = image->surfaces.items[--image->surfaces.count];
    }
    return false;
}

void render_images_sweep(Renderer *renderer) {
    map_sweep(&renderer->images, sweep_image, renderer);
}

void render_images_destroy(Renderer *renderer) {
    map_sweep(&renderer->images, destroy_image, renderer);
    map_clear(&renderer->images, NULL);
}
