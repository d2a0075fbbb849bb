/* The simulator refuses what the specification forbids, with the result that it names. */
#include "rig.h"

#define assert_refused(call, result)                                                               \
    do {                                                                                           \
        assert_int_equal(call, result);                                                            \
        assert_int_equal(((SimulatorRecord *)rig.record)->faults--, 1);                            \
    } while (0)

TEST(calls_out_of_order_and_wrong_handles_are_refused) {
    rig_start("", "simulator.device=plain");
    rig_run_until(0.05);
    Runtime *runtime = &rig.headset->runtime;
    Session *session = &rig.headset->session;
    XrSwapchain swapchain = rig.headset->eyes.screen->shown.swapchain;
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    XrActionStateFloat value = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    XrActionStateGetInfo aim = {XR_TYPE_ACTION_STATE_GET_INFO,
                                .action = rig.headset->actions.all[ACTION_AIM]};
    XrPath path;
    assert_refused(runtime->BeginFrame(session->handle, NULL), XR_ERROR_CALL_ORDER_INVALID);
    assert_refused(runtime->EndSession(session->handle), XR_ERROR_SESSION_NOT_STOPPING);
    assert_refused(runtime->ReleaseSwapchainImage(swapchain, NULL), XR_ERROR_CALL_ORDER_INVALID);
    assert_refused(runtime->WaitFrame(session->handle, NULL, &(XrFrameState){0}),
                   XR_ERROR_VALIDATION_FAILURE);
    assert_refused(runtime->LocateSpace((XrSpace)swapchain, session->room, 1, &location),
                   XR_ERROR_HANDLE_INVALID);
    assert_refused(runtime->LocateSpace(session->view, session->room, 0, &location),
                   XR_ERROR_TIME_INVALID);
    assert_refused(runtime->GetActionStateFloat(session->handle, &aim, &value),
                   XR_ERROR_ACTION_TYPE_MISMATCH);
    assert_refused(runtime->StringToPath(runtime->instance, "/User", &path),
                   XR_ERROR_PATH_FORMAT_INVALID);
    PFN_xrVoidFunction function;
    assert_int_equal(simulator_entry(runtime->instance, "xrCreatePassthroughFB", &function),
                     XR_ERROR_FUNCTION_UNSUPPORTED);
}

static XrResult end_with(const XrCompositionLayerQuad *quad, XrEnvironmentBlendMode mode) {
    XrFrameEndInfo info = {XR_TYPE_FRAME_END_INFO, NULL, rig.headset->session.time, mode, 1,
                           (const void *)&quad};
    return rig.headset->runtime.EndFrame(rig.headset->session.handle, &info);
}

TEST(wrong_layers_are_refused) {
    const XrEnvironmentBlendMode opaque = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    rig_start("", "simulator.device=plain");
    rig_run_until(0.05);
    const XrCompositionLayerQuad good = rig.headset->layers.all[1].quad;
    assert_true(session_begin_frame(&rig.headset->session, &rig.error));
    XrCompositionLayerQuad quads[] = {good, good, good};
    quads[0].subImage.imageRect.offset.x = 4096;
    quads[1].pose.orientation.w = 0;
    quads[2].next = &(XrCompositionLayerSettingsFB){XR_TYPE_COMPOSITION_LAYER_SETTINGS_FB, NULL, 2};
    assert_refused(end_with(&quads[0], opaque), XR_ERROR_SWAPCHAIN_RECT_INVALID);
    assert_refused(end_with(&quads[1], opaque), XR_ERROR_POSE_INVALID);
    assert_refused(end_with(&quads[2], opaque), XR_ERROR_VALIDATION_FAILURE);
    assert_refused(end_with(NULL, opaque), XR_ERROR_LAYER_INVALID);
    assert_refused(end_with(&good, XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND),
                   XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    assert_int_equal(end_with(&good, opaque), XR_SUCCESS);
    assert_refused(end_with(&good, opaque), XR_ERROR_CALL_ORDER_INVALID);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
