/* One of a session's swapchains, made when it is first drawn into. */
#pragma once

#include "present/openxr/session.h"
#include "render/hosted.h"

typedef enum ChainKind { CHAIN_COLOR, CHAIN_MOTION, CHAIN_DEPTH, CHAIN_KINDS } ChainKind;

/* Zero has no swapchain. */
typedef struct Chain {
    XrSwapchainSubImage shown; /* The swapchain, and the part of it that was last drawn. */
    VkExtent2D size;
    VkFormat format;
    ARRAY(XrSwapchainImageVulkan2KHR) images;
    RenderOutput output; /* Between chain_begin and chain_end. */
    FrameImage *copy;    /* Of what was last drawn, if one was asked for. */
} Chain;

/* VK_FORMAT_UNDEFINED if the runtime has no format that serves. */
VkFormat chain_format(Session *session, ChainKind kind);

/* Takes the next image of a swapchain of `size`, of which the top left part is to be `used`. */
bool chain_begin(Chain *chain, Session *session, ChainKind kind, VkExtent2D size, VkExtent2D used,
                 Error *error);
bool chain_end(Chain *chain, Session *session, bool copies, Error *error);

/* Both, with pixels from the host. It takes over the caller's reference, and keeps it as the copy.
 */
bool chain_show(Chain *chain, Session *session, FrameImage *image, Error *error);

/* The swapchain itself ends with its session. */
void chain_free(Chain *chain);
