/* The GPU's copies of a frame's images. */
#include "render/renderer.h"

#include <string.h>

static VkImageSubresourceRange whole(const FrameImage *source) {
    return (VkImageSubresourceRange){render_aspect(source), 0, source->levels, 0, 1};
}

static bool create(Renderer *renderer, RenderImage *image, Error *error) {
    static const VkImageUsageFlags uses[] = {
        [FRAME_IMAGE_COLOR] = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        [FRAME_IMAGE_DEPTH] = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
    };
    const FrameImage *source = image->source;
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = source->kind == FRAME_IMAGE_DEPTH ? RENDER_DEPTH_FORMAT : RENDER_COLOR_FORMAT,
        .extent = {source->width, source->height, 1},
        .mipLevels = source->levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT | uses[source->kind],
    };
    VK_TRY(vkCreateImage, renderer->device, &info, NULL, &image->image);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(renderer->device, image->image, &needs);
    if (!render_allocate(renderer, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory,
                         error))
        return false;
    VK_TRY(vkBindImageMemory, renderer->device, image->image, image->memory, 0);
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = info.format,
                                  .subresourceRange = whole(source)};
    VK_TRY(vkCreateImageView, renderer->device, &view, NULL, &image->view);
    return true;
}

static void upload(RenderBatch *batch, const RenderImage *image, size_t *offset) {
    const FrameImage *source = image->source;
    memcpy(batch->buffer.bytes + *offset, source->pixels, source->size);
    for (uint32_t level = 0; level < source->levels; level++) {
        VkBufferImageCopy region = {
            .bufferOffset = *offset,
            .imageSubresource = {render_aspect(source), level, 0, 1},
            .imageExtent = {frame_level_size(source->width, level),
                            frame_level_size(source->height, level), 1},
        };
        vkCmdCopyBufferToImage(batch->commands, batch->buffer.buffer, image->image,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        *offset += (size_t)4 * region.imageExtent.width * region.imageExtent.height;
    }
}

static void fill(RenderBatch *batch, const RenderImage *image, size_t *offset) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageSubresourceRange range = whole(image->source);
    render_transition(batch->commands, image->image, range.aspectMask, VK_IMAGE_LAYOUT_UNDEFINED,
                      layout);
    if (image->source->size)
        upload(batch, image, offset);
    else if (image->source->kind == FRAME_IMAGE_COLOR)
        vkCmdClearColorImage(batch->commands, image->image, layout, &(VkClearColorValue){{0}}, 1,
                             &range);
    else
        vkCmdClearDepthStencilImage(batch->commands, image->image, layout,
                                    &(VkClearDepthStencilValue){.depth = 1}, 1, &range);
    render_transition(batch->commands, image->image, range.aspectMask, layout, RENDER_AT_REST);
}

bool render_image_prepare(Renderer *renderer, RenderBatch *batch, FrameImage *source,
                          size_t *offset, Error *error) {
    RenderImage *image = map_get(&renderer->images, source->id);
    if (!image) {
        image = alloc_zeroed(1, sizeof *image);
        image->source = frame_image_retain(source);
        map_put(&renderer->images, source->id, image);
        if (!create(renderer, image, error))
            return false;
        fill(batch, image, offset);
    }
    image->used = renderer->serial;
    return true;
}

static bool destroy_image(void *context, void *value) {
    VkDevice device = ((Renderer *)context)->device;
    RenderImage *image = value;
    vkDestroyImageView(device, image->view, NULL);
    vkDestroyImage(device, image->image, NULL);
    vkFreeMemory(device, image->memory, NULL);
    frame_image_release(image->source);
    free(image);
    return true;
}

static bool destroy_if_orphaned(void *context, void *value) {
    RenderImage *image = value;
    return image->source->references == 1 && render_batch_retired(context, image->used) &&
           destroy_image(context, value);
}

void render_images_sweep(Renderer *renderer) {
    map_sweep(&renderer->images, destroy_if_orphaned, renderer);
}

void render_images_destroy(Renderer *renderer) {
    map_sweep(&renderer->images, destroy_image, renderer);
    map_clear(&renderer->images, NULL);
}
