#include "present/openxr/chain.h"

enum { MOST_FORMATS = 256 };

/* Long enough for a software driver, and short enough that a runtime that hangs is noticed. */
static const XrDuration longest_wait = 20000000000;

static const struct {
    VkFormat formats[3]; /* The best first. */
    XrSwapchainUsageFlags usage;
} kinds[CHAIN_KINDS] = {
    [CHAIN_COLOR] = {{VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB},
                     XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT |
                         XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT},
    [CHAIN_MOTION] = {{VK_FORMAT_R16G16B16A16_SFLOAT}, XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT},
    [CHAIN_DEPTH] = {{VK_FORMAT_D32_SFLOAT, VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D16_UNORM},
                     XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
};

VkFormat chain_format(Session *session, ChainKind kind) {
    int64_t offered[MOST_FORMATS];
    uint32_t count;
    if (session->runtime->EnumerateSwapchainFormats(session->handle, MOST_FORMATS, &count,
                                                    offered) < 0)
        return VK_FORMAT_UNDEFINED;
    for (size_t wish = 0; wish < COUNT_OF(kinds[kind].formats); wish++)
        for (uint32_t i = 0; i < count; i++)
            if (offered[i] == kinds[kind].formats[wish])
                return kinds[kind].formats[wish];
    return VK_FORMAT_UNDEFINED;
}

static bool create(Chain *chain, Session *session, ChainKind kind, VkExtent2D size, Error *error) {
    Runtime *runtime = session->runtime;
    if (chain->shown.swapchain) {
        render_outputs_forget(session->renderer);
        OPENXR_TRY(runtime, DestroySwapchain, chain->shown.swapchain);
    }
    chain_free(chain);
    chain->format = chain_format(session, kind);
    if (!chain->format)
        return error_set(error, ERROR_SYSTEM, "the OpenXR runtime takes no 8-bit sRGB pictures");
    XrSwapchainCreateInfo info = {XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                  .usageFlags = XR_SWAPCHAIN_USAGE_SAMPLED_BIT | kinds[kind].usage,
                                  .format = chain->format,
                                  .sampleCount = 1,
                                  .width = size.width,
                                  .height = size.height,
                                  .faceCount = 1,
                                  .arraySize = 1,
                                  .mipCount = 1};
    OPENXR_TRY(runtime, CreateSwapchain, session->handle, &info, &chain->shown.swapchain);
    chain->size = size;
    uint32_t count;
    OPENXR_TRY(runtime, EnumerateSwapchainImages, chain->shown.swapchain, 0, &count, NULL);
    while (chain->images.count < count)
        array_push(&chain->images,
                   (XrSwapchainImageVulkan2KHR){.type = XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR});
    OPENXR_TRY(runtime, EnumerateSwapchainImages, chain->shown.swapchain, count, &count,
               (XrSwapchainImageBaseHeader *)chain->images.items);
    return true;
}

bool chain_begin(Chain *chain, Session *session, ChainKind kind, VkExtent2D size, VkExtent2D used,
                 Error *error) {
    Runtime *runtime = session->runtime;
    if ((size.width != chain->size.width || size.height != chain->size.height) &&
        !create(chain, session, kind, size, error))
        return false;
    uint32_t index;
    OPENXR_TRY(runtime, AcquireSwapchainImage, chain->shown.swapchain, NULL, &index);
    XrSwapchainImageWaitInfo wait = {XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, .timeout = longest_wait};
    XrResult result = runtime->WaitSwapchainImage(chain->shown.swapchain, &wait);
    if (result < 0 || result == XR_TIMEOUT_EXPIRED) {
        runtime_describe_failure(runtime, error, "WaitSwapchainImage", result);
        return false;
    }
    used = (VkExtent2D){MIN(used.width, size.width), MIN(used.height, size.height)};
    chain->output = (RenderOutput){chain->images.items[index].image, chain->format, used};
    return true;
}

bool chain_end(Chain *chain, Session *session, bool copies, Error *error) {
    frame_image_release(chain->copy);
    chain->copy = copies ? render_output_read(session->renderer, &chain->output, error) : NULL;
    if (copies && !chain->copy)
        return false;
    OPENXR_TRY(session->runtime, ReleaseSwapchainImage, chain->shown.swapchain, NULL);
    chain->shown.imageRect.extent =
        (XrExtent2Di){chain->output.size.width, chain->output.size.height};
    return true;
}

bool chain_show(Chain *chain, Session *session, FrameImage *image, Error *error) {
    VkExtent2D size = {image->width, image->height};
    bool done = chain_begin(chain, session, CHAIN_COLOR, size, size, error) &&
                render_output_write(session->renderer, &chain->output, image->pixels, error) &&
                chain_end(chain, session, false, error);
    frame_image_release(chain->copy);
    chain->copy = image;
    return done;
}

void chain_free(Chain *chain) {
    free(chain->images.items);
    frame_image_release(chain->copy);
    *chain = (Chain){0};
}
