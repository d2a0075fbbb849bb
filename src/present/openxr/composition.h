/* What two eyes see of a frame's layers, worked out on the CPU as a runtime's compositor would. */
#pragma once

#include "frame/frame.h"
#include "present/openxr/api.h"

enum { COMPOSITION_LAYERS = XR_MIN_COMPOSITION_LAYERS_SUPPORTED };

/* A layer as one eye has it: a quad, or a projection, which is infinitely far away. */
typedef struct Sheet {
    XrSwapchainSubImage part;
    VrPose pose;
    VrField edges; /* On the pose's plane, or for a projection on the plane a metre ahead. */
    bool projects, blends;
} Sheet;

/* Zero has no layers. */
typedef struct Composition {
    Sheet sheets[VR_SIDES][COMPOSITION_LAYERS];
    unsigned counts[VR_SIDES];
    bool shows_room; /* Behind the layers. A flat grey-green stands for it. */
} Composition;

/* `space` is where the layer's own space lies. */
void composition_add(Composition *composition, const XrCompositionLayerBaseHeader *layer,
                     VrPose space);

/* The image that a swapchain shows, as sRGB with premultiplied alpha. */
typedef const FrameImage *CompositionSource(void *context, XrSwapchain swapchain);

/* Both eyes side by side, each of `size`. The caller releases it. */
FrameImage *composition_draw(const Composition *composition, const VrEye eyes[VR_SIDES],
                             VkExtent2D size, CompositionSource *source, void *context);

/* From light, between 0 and 1, to its sRGB byte. */
uint8_t composition_encode(float light);
