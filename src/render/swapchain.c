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

static void draw(Renderer *renderer, RenderBatch *batch, const RenderSurface *picture,
                 VkImage target) {
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    render_transition(batch->commands, target, color, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    vkCmdClearColorImage(batch->commands, target, layout, &(VkClearColorValue){{0, 0, 0, 1}}, 1,
                         &(VkImageSubresourceRange){color, 0, 1, 0, 1});
    if (picture) {
        VkExtent2D whole = renderer->window.extent, size = renderer->picture_size;
        VkExtent2D shape = renderer->window.wide ? (VkExtent2D){16, 9} : (VkExtent2D){4, 3};
        uint32_t width = MIN(whole.width, whole.height * shape.width / shape.height);
        uint32_t height = MIN(whole.height, whole.width * shape.height / shape.width);
        VkOffset3D corner = {(whole.width - width) / 2, (whole.height - height) / 2, 0};
        VkImageBlit region = {
            .srcSubresource = {color, 0, 0, 1},
            .srcOffsets[1] = {size.width, size.height, 1},
            .dstSubresource = {color, 0, 0, 1},
            .dstOffsets = {corner, {corner.x + width, corner.y + MAX(height, 1), 1}},
        };
        render_transition(batch->commands, target, color, layout, layout);
        render_transition(batch->commands, picture->image, color, RENDER_AT_REST,
                          VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        vkCmdBlitImage(batch->commands, picture->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                       target, layout, 1, &region, VK_FILTER_LINEAR);
        render_transition(batch->commands, picture->image, color,
                          VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, RENDER_AT_REST);
    }
    render_transition(batch->commands, target, color, layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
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
    if (!render_batch_begin(renderer, 0, &batch, error))
        return false;
    uint32_t index;
    VkResult result =
        vkAcquireNextImageKHR(renderer->device, window->swapchain, ACQUIRE_NANOSECONDS,
                              batch->acquired, VK_NULL_HANDLE, &index);
    if (!check(window, "vkAcquireNextImageKHR", result, error))
        return false;
    if (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR)
        return true;
    const RenderSurface *picture = NULL;
    if (renderer->picture &&
        !(picture = render_image_read(renderer, batch, renderer->picture, RENDER_LANE_MAIN, error)))
        return false;
    draw(renderer, batch, picture, window->images.items[index]);
    if (!render_batch_submit(renderer, batch, window->drawn.items[index], error))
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
