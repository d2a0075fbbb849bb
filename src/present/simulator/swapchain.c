/* The simulator's swapchains, and the picture that it makes of them. */
#include "present/simulator/private.h"

static size_t count_formats(const Device *device) {
    size_t count = 0;
    while (device->formats[count])
        count++;
    return count;
}

XrResult simulator_EnumerateSwapchainFormats(XrSession session, uint32_t capacity, uint32_t *count,
                                             int64_t *formats) {
    const Device *device = simulator_current->device;
    LIVE(session, SESSION);
    PASS_ON(simulator_list(capacity, count, formats, NULL, count_formats(device), 0));
    for (uint32_t i = 0; capacity && i < *count; i++)
        formats[i] = device->formats[i];
    return XR_SUCCESS;
}

static VkImageUsageFlags vulkan_usage(XrSwapchainUsageFlags wanted) {
    /* In the order of OpenXR's bits. */
    static const VkImageUsageFlags uses[] = {
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
        VK_IMAGE_USAGE_STORAGE_BIT,          VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        VK_IMAGE_USAGE_TRANSFER_DST_BIT,     VK_IMAGE_USAGE_SAMPLED_BIT};
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    for (size_t bit = 0; bit < COUNT_OF(uses); bit++)
        usage |= wanted >> bit & 1 ? uses[bit] : 0;
    return usage;
}

void simulator_free_swapchain(Object *swapchain) {
    for (int i = 0; i < SIMULATOR_IMAGES; i++)
        render_output_destroy(simulator_current->renderer, &swapchain->images[i]);
    swapchain->kind = OBJECT_GONE;
}

XrResult simulator_CreateSwapchain(XrSession session, const XrSwapchainCreateInfo *info,
                                   XrSwapchain *swapchain) {
    const Device *device = simulator_current->device;
    LIVE(session, SESSION);
    TYPED(info, SWAPCHAIN_CREATE_INFO);
    VALID(swapchain && info->width - 1 < SIMULATOR_LARGEST && info->height - 1 < SIMULATOR_LARGEST);
    VALID(info->faceCount && info->arraySize && info->mipCount && info->sampleCount);
    REQUIRE(!info->createFlags && info->faceCount == 1 && info->arraySize == 1 &&
                info->mipCount == 1 && info->sampleCount == 1,
            XR_ERROR_FEATURE_UNSUPPORTED);
    size_t format = 0;
    while (device->formats[format] && device->formats[format] != info->format)
        format++;
    REQUIRE(device->formats[format], XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    Object object = {.kind = OBJECT_SWAPCHAIN};
    for (int i = 0; i < SIMULATOR_IMAGES; i++) {
        Error ignored;
        object.images[i].output =
            (RenderOutput){.format = device->formats[format], .size = {info->width, info->height}};
        if (!render_output_create(simulator_current->renderer, &object.images[i],
                                  vulkan_usage(info->usageFlags), &ignored)) {
            simulator_free_swapchain(&object);
            return XR_ERROR_OUT_OF_MEMORY;
        }
    }
    *swapchain = simulator_add(object);
    return XR_SUCCESS;
}

/* What the display showed of it is gone too. */
XrResult simulator_DestroySwapchain(XrSwapchain swapchain) {
    HANDLE(swapchain, SWAPCHAIN);
    simulator_free_swapchain(simulator_object(swapchain, OBJECT_SWAPCHAIN));
    simulator_current->record.composition = (Composition){0};
    return XR_SUCCESS;
}

XrResult simulator_EnumerateSwapchainImages(XrSwapchain swapchain, uint32_t capacity,
                                            uint32_t *count, XrSwapchainImageBaseHeader *headers) {
    XrSwapchainImageVulkan2KHR *images = (void *)headers;
    LIVE(swapchain, SWAPCHAIN);
    PASS_ON(simulator_list(capacity, count, images, NULL, SIMULATOR_IMAGES, 0));
    for (int i = 0; capacity && i < SIMULATOR_IMAGES; i++) {
        TYPED(&images[i], SWAPCHAIN_IMAGE_VULKAN2_KHR);
        images[i].image = simulator_object(swapchain, OBJECT_SWAPCHAIN)->images[i].output.image;
    }
    return XR_SUCCESS;
}

XrResult simulator_AcquireSwapchainImage(XrSwapchain swapchain,
                                         const XrSwapchainImageAcquireInfo *info, uint32_t *index) {
    LIVE(swapchain, SWAPCHAIN);
    TYPED_OR_NULL(info, SWAPCHAIN_IMAGE_ACQUIRE_INFO);
    VALID(index);
    Object *object = simulator_object(swapchain, OBJECT_SWAPCHAIN);
    REQUIRE(object->acquired - object->released < SIMULATOR_IMAGES, XR_ERROR_CALL_ORDER_INVALID);
    *index = object->acquired++ % SIMULATOR_IMAGES;
    return XR_SUCCESS;
}

XrResult simulator_WaitSwapchainImage(XrSwapchain swapchain, const XrSwapchainImageWaitInfo *info) {
    LIVE(swapchain, SWAPCHAIN);
    TYPED(info, SWAPCHAIN_IMAGE_WAIT_INFO);
    Object *object = simulator_object(swapchain, OBJECT_SWAPCHAIN);
    REQUIRE(object->waited < object->acquired && object->waited == object->released,
            XR_ERROR_CALL_ORDER_INVALID);
    object->waited++;
    return XR_SUCCESS;
}

XrResult simulator_ReleaseSwapchainImage(XrSwapchain swapchain,
                                         const XrSwapchainImageReleaseInfo *info) {
    LIVE(swapchain, SWAPCHAIN);
    TYPED_OR_NULL(info, SWAPCHAIN_IMAGE_RELEASE_INFO);
    Object *object = simulator_object(swapchain, OBJECT_SWAPCHAIN);
    REQUIRE(object->released < object->waited, XR_ERROR_CALL_ORDER_INVALID);
    object->released++;
    return XR_SUCCESS;
}

/* The picture */

static const FrameImage *pixels_of(void *context, XrSwapchain swapchain) {
    (void)context;
    return simulator_object(swapchain, OBJECT_SWAPCHAIN)->pixels;
}

static bool read_sheet(Simulator *simulator, const Sheet *sheet, Error *error) {
    Object *object = simulator_object(sheet->part.swapchain, OBJECT_SWAPCHAIN);
    RenderOutput output = object->images[(object->released - 1) % SIMULATOR_IMAGES].output;
    XrRect2Di part = sheet->part.imageRect;
    VkExtent2D needed = {part.offset.x + part.extent.width, part.offset.y + part.extent.height};
    const FrameImage *had = object->pixels;
    if (!had || had->width < needed.width || had->height < needed.height) {
        output.size = had ? output.size : needed;
        frame_image_release(object->pixels);
        object->pixels = render_output_read(simulator->renderer, &output, error);
    }
    return object->pixels;
}

FrameImage *simulator_picture(Simulator *simulator, Error *error) {
    Composition composition = simulator->record.composition;
    VrEye eyes[VR_SIDES];
    bool done = true;
    for (int side = 0; side < VR_SIDES; side++) {
        eyes[side] = simulator_eye(side, simulator->time);
        for (Sheet *sheet = composition.sheets[side];
             sheet < composition.sheets[side] + composition.counts[side]; sheet++) {
            done = done && read_sheet(simulator, sheet, error);
            if (sheet->projects && !simulator->device->reprojects)
                sheet->pose = eyes[side].pose;
        }
    }
    VkExtent2D size = {simulator->eye_size, simulator->eye_size};
    FrameImage *image = done ? composition_draw(&composition, eyes, size, pixels_of, NULL) : NULL;
    array_each(object, &simulator->objects) {
        frame_image_release(object->pixels);
        object->pixels = NULL;
    }
    return image;
}
