/* Shows the picture in a window. */
#include "render/renderer.h"

enum { MAX_LISTED = 256 };

void render_swapchain_destroy(Renderer *renderer) {
    RenderSwapchain *window = &renderer->window;
    array_each(semaphore, &window->drawn) {
        vkDestroySemaphore(renderer->device, *semaphore, NULL);
    }
    if (window->swapchain)
        vkDestroySwapchainKHR(renderer->device, window->swapchain, NULL);
    free(window->drawn.items);
    free(window->images.items);
    *window =
        (RenderSwapchain){.surface = window->surface, .vsync = window->vsync, .wide = window->wide};
}

/* The picture is already encoded for a display, so the format must not encode it again. */
static bool choose_format(Renderer *renderer, VkSurfaceFormatKHR *format, Error *error) {
    VkSurfaceFormatKHR formats[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    VK_TRY(vkGetPhysicalDeviceSurfaceFormatsKHR, renderer->physical, renderer->window.surface,
           &count, formats);
    *format = formats[0];
    while (count--)
        if (formats[count].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (formats[count].format == VK_FORMAT_B8G8R8A8_UNORM ||
             formats[count].format == VK_FORMAT_R8G8B8A8_UNORM))
            *format = formats[count];
    return true;
}

/* Without vsync, the best of the modes that never wait. */
static bool choose_mode(Renderer *renderer, VkPresentModeKHR *mode, Error *error) {
    VkPresentModeKHR modes[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    VK_TRY(vkGetPhysicalDeviceSurfacePresentModesKHR, renderer->physical, renderer->window.surface,
           &count, modes);
    *mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; i < count && !renderer->window.vsync; i++)
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR ||
            (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR && *mode == VK_PRESENT_MODE_FIFO_KHR))
            *mode = modes[i];
    return true;
}

static bool list_images(Renderer *renderer, Error *error) {
    RenderSwapchain *window = &renderer->window;
    uint32_t count;
    VK_TRY(vkGetSwapchainImagesKHR, renderer->device, window->swapchain, &count, NULL);
    array_reserve(&window->images, count);
    VK_TRY(vkGetSwapchainImagesKHR, renderer->device, window->swapchain, &count,
           window->images.items);
    window->images.count = count;
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (VkSemaphore semaphore; count--;) {
        VK_TRY(vkCreateSemaphore, renderer->device, &info, NULL, &semaphore);
        array_push(&window->drawn, semaphore);
    }
    return true;
}

/* Leaves no swapchain if the window has just been minimised. */
static bool recreate(Renderer *renderer, VkExtent2D wanted, Error *error) {
    RenderSwapchain *window = &renderer->window;
    VK_TRY(vkDeviceWaitIdle, renderer->device);
    render_swapchain_destroy(renderer);
    VkSurfaceCapabilitiesKHR can;
    VkSurfaceFormatKHR format;
    VkPresentModeKHR mode;
    VK_TRY(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, renderer->physical, window->surface, &can);
    if (!choose_format(renderer, &format, error) || !choose_mode(renderer, &mode, error))
        return false;
    window->wanted = wanted;
    window->extent = (VkExtent2D){
        MIN(MAX(wanted.width, can.minImageExtent.width), can.maxImageExtent.width),
        MIN(MAX(wanted.height, can.minImageExtent.height), can.maxImageExtent.height),
    };
    if (!window->extent.width || !window->extent.height)
        return true;
    VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = window->surface,
        .minImageCount = MIN(MAX(can.minImageCount, 3), can.maxImageCount ?: UINT32_MAX),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = window->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform =
            can.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR ?: can.currentTransform,
        /* The lowest bit, which is "opaque" wherever that is offered. */
        .compositeAlpha = can.supportedCompositeAlpha & -can.supportedCompositeAlpha,
        .presentMode = mode,
        .clipped = true,
    };
    VK_TRY(vkCreateSwapchainKHR, renderer->device, &info, NULL, &window->swapchain);
    return list_images(renderer, error);
}

/* The largest rectangle of that shape in the window. */
static VkExtent2D fit(VkExtent2D whole, VkExtent2D shape) {
    return (VkExtent2D){MAX(MIN(whole.width, whole.height * shape.width / shape.height), 1U),
                        MAX(MIN(whole.height, whole.width * shape.height / shape.width), 1U)};
}

static void put_in_middle(RenderBatch *batch, const RenderSurface *source, VkImage target,
                          VkExtent2D whole, VkExtent2D size) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    VkOffset3D corner = {(whole.width - size.width) / 2, (whole.height - size.height) / 2, 0};
    VkImageBlit region = {
        .srcSubresource = {color, 0, 0, 1},
        .srcOffsets[1] = {source->shape.width, source->shape.height, 1},
        .dstSubresource = {color, 0, 0, 1},
        .dstOffsets = {corner, {corner.x + size.width, corner.y + size.height, 1}},
    };
    render_transition(batch->commands, target, color, layout, layout);
    render_transition(batch->commands, source->image, color, RENDER_AT_REST, read);
    vkCmdBlitImage(batch->commands, source->image, read, target, layout, 1, &region,
                   VK_FILTER_LINEAR);
    render_transition(batch->commands, source->image, color, read, RENDER_AT_REST);
}

void render_set_cover(Renderer *renderer, FrameImage *cover, bool alone) {
    frame_image_release(renderer->cover);
    renderer->cover = cover ? frame_image_retain(cover) : NULL;
    renderer->cover_alone = cover && alone;
}

static bool draw_cover(Renderer *renderer, RenderBatch *batch, VkImage target, Error *error) {
    size_t offset = 0;
    if (!render_image_prepare(renderer, batch, renderer->cover, &offset, error))
        return false;
    const RenderSurface *cover =
        render_image_read(renderer, batch, renderer->cover, RENDER_LANE_MAIN, error);
    VkExtent2D own = {renderer->cover->width, renderer->cover->height},
               most = fit(renderer->window.extent, own);
    bool fits = own.width <= most.width && own.height <= most.height;
    if (cover)
        put_in_middle(batch, cover, target, renderer->window.extent,
                      fits && !renderer->cover_alone ? own : most);
    render_images_sweep(renderer); /* No frame need come between one cover and the next. */
    return cover;
}

static bool draw(Renderer *renderer, RenderBatch *batch, VkImage target, Error *error) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    render_transition(batch->commands, target, color, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    vkCmdClearColorImage(batch->commands, target, layout, &(VkClearColorValue){{0, 0, 0, 1}}, 1,
                         &(VkImageSubresourceRange){color, 0, 1, 0, 1});
    if (renderer->picture && !renderer->cover_alone) {
        const RenderSurface *picture =
            render_image_read(renderer, batch, renderer->picture, RENDER_LANE_MAIN, error);
        VkExtent2D whole = renderer->window.extent;
        VkExtent2D shape = renderer->window.wide ? (VkExtent2D){16, 9} : (VkExtent2D){4, 3};
        if (!picture)
            return false;
        put_in_middle(batch, picture, target, whole, fit(whole, shape));
    }
    if (renderer->cover && !draw_cover(renderer, batch, target, error))
        return false;
    render_transition(batch->commands, target, color, layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    return true;
}

/* A swapchain that no longer fits its window is no failure: it is made again for the next picture.
 */
static bool check(RenderSwapchain *window, const char *function, VkResult result, Error *error) {
    window->stale |= result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    return result >= 0 || result == VK_ERROR_OUT_OF_DATE_KHR ||
           render_failed(error, function, result);
}

bool render_present(Renderer *renderer, uint32_t width, uint32_t height, Error *error) {
    enum { ACQUIRE_NANOSECONDS = 100000000 }; /* A hidden window may never give an image back. */
    RenderSwapchain *window = &renderer->window;
    if (!width || !height)
        return true;
    if ((!window->swapchain || window->stale || window->wanted.width != width ||
         window->wanted.height != height) &&
        !recreate(renderer, (VkExtent2D){width, height}, error))
        return false;
    if (!window->swapchain)
        return true;

    RenderBatch *batch;
    if (!render_batch_begin(renderer, renderer->cover ? renderer->cover->size : 0, &batch, error))
        return false;
    uint32_t index;
    VkResult result =
        vkAcquireNextImageKHR(renderer->device, window->swapchain, ACQUIRE_NANOSECONDS,
                              batch->acquired, VK_NULL_HANDLE, &index);
    if (!check(window, "vkAcquireNextImageKHR", result, error))
        return false;
    if (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR)
        return true;
    if (!draw(renderer, batch, window->images.items[index], error) ||
        !render_batch_submit(renderer, batch, window->drawn.items[index], error))
        return false;
    VkPresentInfoKHR info = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &window->drawn.items[index],
        .swapchainCount = 1,
        .pSwapchains = &window->swapchain,
        .pImageIndices = &index,
    };
    return check(window, "vkQueuePresentKHR", vkQueuePresentKHR(renderer->queue, &info), error);
}
