/* The end of the simulator's frame, where the layers are checked and taken. */
#include "present/simulator/private.h"

typedef enum Content { CONTENT_COLOR, CONTENT_MOTION, CONTENT_DEPTH } Content;

static XrResult check_part(XrSwapchainSubImage part, Content content) {
    HANDLE(part.swapchain, SWAPCHAIN);
    const Object *swapchain = simulator_object(part.swapchain, OBJECT_SWAPCHAIN);
    RenderOutput whole = swapchain->images->output;
    XrRect2Di rect = part.imageRect;
    REQUIRE(swapchain->released, XR_ERROR_LAYER_INVALID);
    REQUIRE(content == (whole.format >= VK_FORMAT_D16_UNORM             ? CONTENT_DEPTH
                        : whole.format == VK_FORMAT_R16G16B16A16_SFLOAT ? CONTENT_MOTION
                                                                        : CONTENT_COLOR),
            XR_ERROR_LAYER_INVALID);
    REQUIRE(rect.offset.x >= 0 && rect.offset.y >= 0 && rect.extent.width > 0 &&
                rect.extent.height > 0 &&
                (int64_t)rect.offset.x + rect.extent.width <= whole.size.width &&
                (int64_t)rect.offset.y + rect.extent.height <= whole.size.height,
            XR_ERROR_SWAPCHAIN_RECT_INVALID);
    VALID(part.imageArrayIndex == 0);
    return XR_SUCCESS;
}

static XrResult take_view(const XrCompositionLayerProjectionView *view, SimulatorRecord *record) {
    TYPED(view, COMPOSITION_LAYER_PROJECTION_VIEW);
    REQUIRE(simulator_is_pose(view->pose), XR_ERROR_POSE_INVALID);
    XrFovf fov = view->fov;
    VALID(-GLM_PI_2 < fov.angleLeft && fov.angleLeft < fov.angleRight && fov.angleRight < GLM_PI_2);
    VALID(-GLM_PI_2 < fov.angleDown && fov.angleDown < fov.angleUp && fov.angleUp < GLM_PI_2);
    const XrCompositionLayerSpaceWarpInfoFB *warp =
        simulator_find(view, XR_TYPE_COMPOSITION_LAYER_SPACE_WARP_INFO_FB);
    if (warp) {
        VALID(simulator_has(OPENXR_SPACE_WARP) &&
              warp->layerFlags <= XR_COMPOSITION_LAYER_SPACE_WARP_INFO_FRAME_SKIP_BIT_FB);
        REQUIRE(simulator_is_pose(warp->appSpaceDeltaPose), XR_ERROR_POSE_INVALID);
        PASS_ON(check_part(warp->motionVectorSubImage, CONTENT_MOTION));
        PASS_ON(check_part(warp->depthSubImage, CONTENT_DEPTH));
        VALID(0 <= warp->minDepth && warp->minDepth <= warp->maxDepth && warp->maxDepth <= 1);
        VALID(warp->nearZ > 0 && warp->farZ > 0 && warp->nearZ != warp->farZ);
        record->has_motion = true;
        record->skips_motion = warp->layerFlags;
    }
    return check_part(view->subImage, CONTENT_COLOR);
}

static XrResult take_projection(const XrCompositionLayerProjection *projection,
                                SimulatorRecord *record) {
    VALID(projection->viewCount == VR_SIDES && projection->views);
    PASS_ON(take_view(&projection->views[VR_LEFT], record));
    return take_view(&projection->views[VR_RIGHT], record);
}

static XrResult check_quad(const XrCompositionLayerQuad *quad) {
    VALID(quad->eyeVisibility <= XR_EYE_VISIBILITY_RIGHT && quad->size.width >= 0 &&
          quad->size.height >= 0);
    REQUIRE(simulator_is_pose(quad->pose), XR_ERROR_POSE_INVALID);
    return check_part(quad->subImage, CONTENT_COLOR);
}

static XrResult take_passthrough(const XrCompositionLayerPassthroughFB *layer,
                                 SimulatorRecord *record) {
    HANDLE(layer->layerHandle, PASSTHROUGH_LAYER);
    array_each(object, &simulator_current->objects) {
        record->composition.shows_room |= object->kind == OBJECT_PASSTHROUGH && object->runs;
    }
    return XR_SUCCESS;
}

static XrResult take_layer(const XrCompositionLayerBaseHeader *layer, SimulatorRecord *record) {
    REQUIRE(layer, XR_ERROR_LAYER_INVALID);
    if (layer->type == XR_TYPE_COMPOSITION_LAYER_PASSTHROUGH_FB)
        return take_passthrough((const void *)layer, record);
    REQUIRE(layer->type == XR_TYPE_COMPOSITION_LAYER_PROJECTION ||
                layer->type == XR_TYPE_COMPOSITION_LAYER_QUAD,
            XR_ERROR_LAYER_INVALID);
    HANDLE(layer->space, SPACE);
    const XrCompositionLayerSettingsFB *settings =
        simulator_find(layer, XR_TYPE_COMPOSITION_LAYER_SETTINGS_FB);
    VALID(layer->layerFlags < 8 &&
          (!settings || (simulator_has(OPENXR_LAYER_SETTINGS) && settings->layerFlags)));
    record->filters |= settings ? settings->layerFlags : 0;
    PASS_ON(layer->type == XR_TYPE_COMPOSITION_LAYER_QUAD
                ? check_quad((const void *)layer)
                : take_projection((const void *)layer, record));
    VrPose space;
    simulator_locate(simulator_object(layer->space, OBJECT_SPACE), simulator_current->time, &space);
    composition_add(&record->composition, layer, space);
    return XR_SUCCESS;
}

/* The script gives the GPU's time for a million pixels of the largest layer, in each eye. */
static double gpu_seconds(const Composition *composition) {
    double most = 0;
    for (const Sheet *sheet = composition->sheets[VR_LEFT];
         sheet < composition->sheets[VR_LEFT] + composition->counts[VR_LEFT]; sheet++)
        most = fmax(most, (double)sheet->part.imageRect.extent.width *
                              sheet->part.imageRect.extent.height);
    return simulator_level("gpu") * 1e-3 * most * 1e-6;
}

XrResult simulator_EndFrame(XrSession session, const XrFrameEndInfo *info) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED(info, FRAME_END_INFO);
    REQUIRE(simulator->running, XR_ERROR_SESSION_NOT_RUNNING);
    REQUIRE(simulator->begun, XR_ERROR_CALL_ORDER_INVALID);
    REQUIRE(info->displayTime == simulator->begun_time, XR_ERROR_TIME_INVALID);
    bool blends = info->environmentBlendMode == XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND;
    REQUIRE(blends ? simulator->device->blends
                   : info->environmentBlendMode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
            XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    REQUIRE(info->layerCount <= COMPOSITION_LAYERS, XR_ERROR_LAYER_LIMIT_EXCEEDED);
    VALID(info->layers || !info->layerCount);
    SimulatorRecord record = simulator->record;
    record.composition = (Composition){.shows_room = blends};
    record.has_motion = record.skips_motion = record.filters = 0;
    for (uint32_t i = 0; i < info->layerCount; i++)
        PASS_ON(take_layer(info->layers[i], &record));
    simulator->record = record;
    simulator->gpu_seconds = gpu_seconds(&record.composition);
    simulator->begun = false;
    return XR_SUCCESS;
}
