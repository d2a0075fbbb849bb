/* The layers of one frame, from the back to the front. */
#pragma once

#include "present/openxr/chain.h"
#include "present/openxr/composition.h"

typedef struct Layer {
    union {
        XrCompositionLayerBaseHeader header;
        XrCompositionLayerQuad quad;
        XrCompositionLayerProjection projection;
        XrCompositionLayerPassthroughFB passthrough;
    };
    XrCompositionLayerSettingsFB settings;
    XrCompositionLayerProjectionView views[VR_SIDES];
    XrCompositionLayerSpaceWarpInfoFB warps[VR_SIDES];
    const Chain *chains[VR_SIDES];
} Layer;

/* Set the session; the rest starts as zero. */
typedef struct Layers {
    Session *session;
    Layer all[COMPOSITION_LAYERS];
    uint32_t count;
    bool blends; /* With the room. */
} Layers;

/* Images that blend have premultiplied alpha. */
Layer *layers_add_quad(Layers *layers, const Chain *chain, VrQuad quad, bool blends);
Layer *layers_add_projection(Layers *layers, const Chain *left, const Chain *right,
                             const VrEye eyes[VR_SIDES], bool blends);
void layers_add_passthrough(Layers *layers, XrPassthroughLayerFB passthrough);

/* Asks for the runtime's own filters, if it has any. */
void layers_filter(const Layers *layers, Layer *layer, XrFlags64 filters);

/* Ends the session's frame. */
bool layers_submit(const Layers *layers, Error *error);

/* What the eyes see of them, from their chains' copies. The caller releases it. */
FrameImage *layers_picture(const Layers *layers);
