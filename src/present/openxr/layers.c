#include "present/openxr/layers.h"

#include <assert.h>

static Layer *add(Layers *layers, XrStructureType type, bool blends) {
    assert(layers->count < COUNT_OF(layers->all));
    Layer *layer = &layers->all[layers->count++];
    memset(layer, 0, sizeof *layer);
    layer->header = (XrCompositionLayerBaseHeader){
        type, NULL, blends ? XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT : 0,
        layers->session->room};
    return layer;
}

Layer *layers_add_quad(Layers *layers, const Chain *chain, VrQuad quad, bool blends) {
    Layer *layer = add(layers, XR_TYPE_COMPOSITION_LAYER_QUAD, blends);
    layer->quad.subImage = chain->shown;
    layer->quad.pose = openxr_from_pose(quad.pose);
    layer->quad.size = (XrExtent2Df){quad.width, quad.height};
    layer->chains[VR_LEFT] = chain;
    return layer;
}

Layer *layers_add_projection(Layers *layers, const Chain *left, const Chain *right,
                             const VrEye eyes[VR_SIDES], bool blends) {
    Layer *layer = add(layers, XR_TYPE_COMPOSITION_LAYER_PROJECTION, blends);
    layer->projection.viewCount = VR_SIDES;
    layer->projection.views = layer->views;
    for (int side = 0; side < VR_SIDES; side++) {
        layer->chains[side] = side ? right : left;
        layer->views[side] = (XrCompositionLayerProjectionView){
            XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, NULL, openxr_from_pose(eyes[side].pose),
            openxr_from_field(eyes[side].field), layer->chains[side]->shown};
    }
    return layer;
}

void layers_add_passthrough(Layers *layers, XrPassthroughLayerFB passthrough) {
    Layer *layer = add(layers, XR_TYPE_COMPOSITION_LAYER_PASSTHROUGH_FB, true);
    layer->passthrough.space = XR_NULL_HANDLE;
    layer->passthrough.layerHandle = passthrough;
}

void layers_filter(const Layers *layers, Layer *layer, XrFlags64 filters) {
    layer->settings =
        (XrCompositionLayerSettingsFB){XR_TYPE_COMPOSITION_LAYER_SETTINGS_FB, NULL, filters};
    if (layers->session->runtime->has[OPENXR_LAYER_SETTINGS])
        layer->header.next = &layer->settings;
}

bool layers_submit(const Layers *layers, Error *error) {
    const XrCompositionLayerBaseHeader *headers[COUNT_OF(layers->all)];
    for (uint32_t i = 0; i < layers->count; i++)
        headers[i] = &layers->all[i].header;
    return session_end_frame(layers->session, headers, layers->count,
                             layers->blends ? XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND
                                            : XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                             error);
}

static const FrameImage *copy_of(void *context, XrSwapchain swapchain) {
    for (const Layer *layer = ((const Layers *)context)->all;; layer++)
        for (int side = 0; side < VR_SIDES; side++)
            if (layer->chains[side] && layer->chains[side]->shown.swapchain == swapchain)
                return layer->chains[side]->copy;
}

FrameImage *layers_picture(const Layers *layers) {
    Composition composition = {.shows_room = layers->blends};
    for (uint32_t i = 0; i < layers->count; i++)
        composition_add(&composition, &layers->all[i].header, VR_POSE_ORIGIN);
    return composition_draw(&composition, layers->session->eyes, layers->session->runtime->eye_size,
                            copy_of, (void *)layers);
}
