#include "present/openxr/session.h"

#include "base/seconds.h"
#include "render/hosted.h"

#include <openxr/openxr_reflection.h>

/* After a headset wakes, its tracking may settle with a jump. */
static const XrDuration settling_time = 5000000000;
static const float jump_metres = 0.3F;

static bool create_space(Session *session, XrReferenceSpaceType type, VrPose pose, XrSpace *space,
                         Error *error) {
    XrReferenceSpaceCreateInfo info = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       .referenceSpaceType = type,
                                       .poseInReferenceSpace = openxr_from_pose(pose)};
    OPENXR_TRY(session->runtime, CreateReferenceSpace, session->handle, &info, space);
    return true;
}

bool session_open(Session *session, Runtime *runtime, Renderer *renderer, Error *error) {
    *session = (Session){.runtime = runtime, .renderer = renderer, .head = VR_POSE_ORIGIN};
    RenderDevice device = render_device(renderer);
    XrGraphicsBindingVulkan2KHR binding = {
        XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR, .instance = device.instance,
        .physicalDevice = device.physical, .device = device.device,
        .queueFamilyIndex = device.family};
    XrSessionCreateInfo info = {XR_TYPE_SESSION_CREATE_INFO, &binding, .systemId = runtime->system};
    OPENXR_TRY(runtime, CreateSession, runtime->instance, &info, &session->handle);
    return create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, VR_POSE_ORIGIN, &session->local,
                        error) &&
           create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, VR_POSE_ORIGIN, &session->room,
                        error) &&
           create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, VR_POSE_ORIGIN, &session->view,
                        error);
}

/* A runtime may need frames to get to the end, and is given a second. */
static void ask_to_exit(Session *session) {
    Error ignored;
    double deadline = seconds_now() + 1;
    bool working = session->running && !session->runtime->lost &&
                   session->runtime->RequestExitSession(session->handle) >= 0;
    while (working && seconds_now() < deadline)
        working = session_poll(session, &ignored) && session->running &&
                  session_begin_frame(session, &ignored) &&
                  session_end_frame(session, NULL, 0, XR_ENVIRONMENT_BLEND_MODE_OPAQUE, &ignored);
}

void session_close(Session *session) {
    if (!session->handle)
        return;
    ask_to_exit(session);
    render_outputs_forget(session->renderer);
    session->runtime->DestroySession(session->handle);
    *session = (Session){0};
}

void session_recentre(Session *session) {
    session->recentre_time = 1;
}

/* Events */

static const char *state_name(XrSessionState state) {
#define NAME_IF(name, value) state == (value) ? #name:
    const char *name = XR_LIST_ENUM_XrSessionState(NAME_IF) "XR_SESSION_STATE_UNKNOWN";
    return name + strlen("XR_SESSION_STATE_");
}

static bool enter_state(Session *session, XrSessionState state, Error *error) {
    Runtime *runtime = session->runtime;
    runtime_log(runtime, "session: %s", state_name(state));
    session->state = state;
    session->refocused = state == XR_SESSION_STATE_FOCUSED;
    runtime->lost |= state == XR_SESSION_STATE_LOSS_PENDING;
    if (state == XR_SESSION_STATE_READY) {
        XrSessionBeginInfo info = {XR_TYPE_SESSION_BEGIN_INFO,
                                   .primaryViewConfigurationType = OPENXR_STEREO};
        OPENXR_TRY(runtime, BeginSession, session->handle, &info);
        session->running = session->begun = session->masks_changed = true;
        session->time = session->first_time = 0;
        session_recentre(session);
    } else if (state == XR_SESSION_STATE_STOPPING) {
        session->running = false;
        OPENXR_TRY(runtime, EndSession, session->handle);
    }
    return true;
}

typedef union Event {
    XrEventDataBuffer buffer;
    XrEventDataSessionStateChanged state;
    XrEventDataReferenceSpaceChangePending space;
    XrEventDataDisplayRefreshRateChangedFB rate;
    XrEventDataPerfSettingsEXT performance;
} Event;

static bool handle_event(Session *session, const Event *event, Error *error) {
    XrStructureType type = event->buffer.type;
    session->runtime->lost |= type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING;
    session->controllers_changed |= type == XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED;
    session->masks_changed |= type == XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR;
    if (type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING &&
        event->space.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL)
        session->recentre_time = MAX(event->space.changeTime, 1);
    if (type == XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB) {
        session->display_rate = event->rate.toDisplayRefreshRate;
        runtime_log(session->runtime, "refresh rate: now %g Hz", session->display_rate);
    }
    if (type == XR_TYPE_EVENT_DATA_PERF_SETTINGS_EXT)
        runtime_log(session->runtime, "performance: the %s's warning level is %d of 75",
                    event->performance.domain == XR_PERF_SETTINGS_DOMAIN_CPU_EXT ? "CPU" : "GPU",
                    event->performance.toLevel);
    return type != XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED ||
           enter_state(session, event->state.state, error);
}

bool session_poll(Session *session, Error *error) {
    Runtime *runtime = session->runtime;
    while (!runtime->lost) {
        Event event = {.buffer.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = runtime->PollEvent(runtime->instance, &event.buffer);
        if (result == XR_EVENT_UNAVAILABLE)
            return true;
        if (result < 0)
            runtime_describe_failure(runtime, error, "PollEvent", result);
        if (result < 0 || !handle_event(session, &event, error))
            return false;
    }
    return error_set(error, ERROR_SYSTEM, "the OpenXR runtime has gone");
}

/* Frames */

/* A headset that does not track positions is recentred by its heading alone. */
static bool follow_head(Session *session, Error *error) {
    XrSpaceLocation head = {.type = XR_TYPE_SPACE_LOCATION};
    OPENXR_TRY(session->runtime, LocateSpace, session->view, session->local, session->time, &head);
    if (!(head.locationFlags & XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT))
        return true;
    VrPose pose = openxr_to_pose(head.pose);
    if (!(head.locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT))
        pose.place = GLMS_VEC3_ZERO;
    bool jumped = session->time - session->first_time < settling_time &&
                  glms_vec3_distance(pose.place, session->local_head) > jump_metres;
    session->local_head = pose.place;
    session->recentred =
        jumped || (session->recentre_time && session->time >= session->recentre_time);
    if (!session->recentred)
        return true;
    session->recentre_time = 0;
    runtime_log(session->runtime, "recentred at %.2f, %.2f, %.2f", pose.place.x, pose.place.y,
                pose.place.z);
    OPENXR_TRY(session->runtime, DestroySpace, session->room);
    return create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, vr_pose_level(pose), &session->room,
                        error);
}

static bool locate_eyes(Session *session, Error *error) {
    XrViewLocateInfo info = {XR_TYPE_VIEW_LOCATE_INFO, .viewConfigurationType = OPENXR_STEREO,
                             .displayTime = session->time, .space = session->room};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    XrView views[VR_SIDES] = {{.type = XR_TYPE_VIEW}, {.type = XR_TYPE_VIEW}};
    uint32_t count;
    OPENXR_TRY(session->runtime, LocateViews, session->handle, &info, &state, VR_SIDES, &count,
               views);
    if (!(state.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT)) {
        session->visible = false;
        return true;
    }
    for (int side = 0; side < VR_SIDES; side++) {
        VrEye eye = {openxr_to_pose(views[side].pose), openxr_to_field(views[side].fov)};
        if (!(state.viewStateFlags & XR_VIEW_STATE_POSITION_VALID_BIT))
            eye.pose.place = session->eyes[side].pose.place;
        session->eyes[side] = eye;
    }
    VrPose left = session->eyes[VR_LEFT].pose, right = session->eyes[VR_RIGHT].pose;
    session->head = (VrPose){glms_quat_nlerp(left.turn, right.turn, 0.5F),
                             glms_vec3_center(left.place, right.place)};
    return true;
}

/* The rate that a runtime reports counts only if its frames bear it out. */
static double find_refresh(const Session *session) {
    double known = session->display_rate > 0 ? 1 / session->display_rate : session->refresh;
    double refreshes = known > 0 ? session->period / known : 1, whole = fmax(round(refreshes), 1);
    return session->period / (fabs(refreshes / whole - 1) < 0.01 ? whole : 1);
}

bool session_begin_frame(Session *session, Error *error) {
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    OPENXR_TRY(session->runtime, WaitFrame, session->handle, NULL, &frame);
    OPENXR_TRY(session->runtime, BeginFrame, session->handle, NULL);
    session->period = fmax((double)frame.predictedDisplayPeriod * 1e-9, 1e-3);
    session->elapsed = session->time ? (double)(frame.predictedDisplayTime - session->time) * 1e-9
                                     : session->period;
    session->refresh = find_refresh(session);
    session->time = frame.predictedDisplayTime;
    session->first_time = session->first_time ?: session->time;
    session->visible = frame.shouldRender;
    session->recentred = false;
    return follow_head(session, error) && locate_eyes(session, error);
}

bool session_end_frame(Session *session, const XrCompositionLayerBaseHeader *const *layers,
                       uint32_t count, XrEnvironmentBlendMode mode, Error *error) {
    XrFrameEndInfo info = {XR_TYPE_FRAME_END_INFO, .displayTime = session->time,
                           .environmentBlendMode = mode, .layerCount = count, .layers = layers};
    OPENXR_TRY(session->runtime, EndFrame, session->handle, &info);
    return true;
}
