#include "render/hosted.h"

#include "render/renderer.h"

#define AT_REST VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
#define COLOR VK_IMAGE_ASPECT_COLOR_BIT

RenderDevice render_device(const Renderer *renderer) {
    return (RenderDevice){renderer->instance, renderer->physical, renderer->device,
                          renderer->family};
}

static size_t size_of(const RenderOutput *output) {
    return (size_t)4 * output->size.width * output->size.height;
}

static void copy_pixels(const RenderOutput *output, uint8_t *to, const uint8_t *from) {
    memcpy(to, from, size_of(output));
    for (size_t at = 0; output->format == VK_FORMAT_B8G8R8A8_SRGB && at < size_of(output);
         at += 4) {
        to[at] = from[at + 2];
        to[at + 2] = from[at];
    }
}

/* From the start of the batch's buffer. */
static bool upload(Renderer *renderer, RenderBatch *batch, VkImage image, VkExtent2D size,
                   VkImageLayout after, Error *error) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkBufferImageCopy region = {.imageSubresource = {COLOR, 0, 0, 1},
                                .imageExtent = {size.width, size.height, 1}};
    render_transition(batch->commands, image, COLOR, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    vkCmdCopyBufferToImage(batch->commands, batch->buffer.buffer, image, layout, 1, &region);
    render_transition(batch->commands, image, COLOR, layout, after);
    return render_batch_submit(renderer, batch, VK_NULL_HANDLE, error);
}

bool render_output_write(Renderer *renderer, const RenderOutput *output, const uint8_t *pixels,
                         Error *error) {
    RenderBatch *batch;
    if (!render_batch_begin(renderer, size_of(output), &batch, error))
        return false;
    copy_pixels(output, batch->buffer.bytes, pixels);
    return upload(renderer, batch, output->image, output->size, AT_REST, error);
}

FrameImage *render_output_read(Renderer *renderer, const RenderOutput *output, Error *error) {
    RenderBatch *batch;
    if (!render_batch_begin(renderer, size_of(output), &batch, error) ||
        !render_batch_download(renderer, batch, output->image, COLOR, AT_REST, output->size, error))
        return NULL;
    FrameImage *image =
        frame_image_create(FRAME_IMAGE_PIXELS, output->size.width, output->size.height, 1);
    copy_pixels(output, image->pixels, batch->buffer.bytes);
    return image;
}

static bool create_image(Renderer *renderer, RenderOwnOutput *own, VkImageUsageFlags usage,
                         Error *error) {
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = own->output.format,
        .extent = {own->output.size.width, own->output.size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage,
    };
    return render_image_create(renderer, &info, &own->output.image, &own->memory, &own->view,
                               error);
}

bool render_output_create(Renderer *renderer, RenderOwnOutput *own, VkImageUsageFlags usage,
                          Error *error) {
    RenderBatch *batch;
    if (!create_image(renderer, own, usage, error) ||
        !render_batch_begin(renderer, 0, &batch, error))
        return false;
    VkImageAspectFlags aspect = render_aspect(own->output.format);
    render_transition(batch->commands, own->output.image, aspect, VK_IMAGE_LAYOUT_UNDEFINED,
                      aspect == COLOR ? AT_REST : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    return render_batch_submit(renderer, batch, VK_NULL_HANDLE, error);
}

void render_output_destroy(Renderer *renderer, RenderOwnOutput *own) {
    renderer->views_destroyed++;
    vkDestroyImageView(renderer->device, own->view, NULL);
    vkDestroyImage(renderer->device, own->output.image, NULL);
    vkFreeMemory(renderer->device, own->memory, NULL);
    *own = (RenderOwnOutput){0};
}

void render_outputs_forget(Renderer *renderer) {
    vkDeviceWaitIdle(renderer->device);
    for (size_t i = 0; i < COUNT_OF(renderer->batches); i++)
        render_scraps_reset(renderer, &renderer->batches[i].scraps);
}

/* Density maps */

VkExtent2D render_density_size(const Renderer *renderer, VkExtent2D picture) {
    VkExtent2D texel = renderer->density_texel;
    if (!texel.width)
        return texel;
    return (VkExtent2D){(picture.width + texel.width - 1) / texel.width,
                        (picture.height + texel.height - 1) / texel.height};
}

bool render_density_create(Renderer *renderer, RenderDensity *density, VkExtent2D size,
                           const uint8_t *texels, Error *error) {
    density->own.output = (RenderOutput){.format = VK_FORMAT_R8G8_UNORM, .size = size};
    RenderBatch *batch;
    size_t bytes = (size_t)2 * size.width * size.height;
    if (!create_image(renderer, &density->own,
                      VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                      error) ||
        !render_batch_begin(renderer, bytes, &batch, error))
        return false;
    memcpy(batch->buffer.bytes, texels, bytes);
    density->uploaded = density->used = renderer->serial;
    return upload(renderer, batch, density->own.output.image, size,
                  VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT, error);
}

VkImageView render_density_use(Renderer *renderer, RenderDensity *density) {
    density->used = renderer->serial + renderer->batch_count; /* The views may take several. */
    return render_batch_retired(renderer, density->uploaded) ? density->own.view : VK_NULL_HANDLE;
}

void render_density_destroy(Renderer *renderer, RenderDensity *density) {
    if (density->own.output.image && !render_batch_retired(renderer, density->used))
        render_outputs_forget(renderer);
    render_output_destroy(renderer, &density->own);
    *density = (RenderDensity){0};
}
