/* The simulator's session: its states, and the clock of its frames. */
#include "present/simulator/private.h"

#include "base/seconds.h"

static const XrTime script_start = 1000000000;

TimelineValue simulator_value(const char *name, XrTime time) {
    return timeline_value(simulator_current->timeline, name,
                          fmax((double)(time - script_start) * 1e-9, 0));
}

float simulator_level(const char *name) {
    return simulator_value(name, simulator_current->time).numbers[0];
}

bool simulator_is_over(const Simulator *simulator) {
    return (double)(simulator->time - script_start) * 1e-9 > timeline_end(simulator->timeline);
}

static XrDuration refresh_period(void) {
    return llround(1e9 / simulator_current->record.refresh_rate);
}

static XrTime host_time(void) {
    return script_start + llround((seconds_now() - simulator_current->started) * 1e9);
}

/* States */

static void enter(XrSessionState state) {
    Simulator *simulator = simulator_current;
    simulator->state = state;
    XrEventDataSessionStateChanged event = {XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL,
                                            simulator->session, state, simulator->time};
    simulator_post(&event, sizeof event);
}

/* One step along the specification's diagram, towards what the script wants. */
static XrSessionState next_state(const Simulator *simulator) {
    bool stops = simulator->exits || simulator_level("asleep") > 0,
         focused = !stops && simulator_level("unfocused") == 0;
    if (simulator->lost)
        return XR_SESSION_STATE_LOSS_PENDING;
    switch (simulator->state) {
    case XR_SESSION_STATE_IDLE:
        return simulator->exits ? XR_SESSION_STATE_EXITING
               : stops          ? simulator->state
                                : XR_SESSION_STATE_READY;
    case XR_SESSION_STATE_SYNCHRONIZED:
        return stops ? XR_SESSION_STATE_STOPPING : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_VISIBLE:
    case XR_SESSION_STATE_FOCUSED:
        return focused ? XR_SESSION_STATE_FOCUSED
               : stops && simulator->state == XR_SESSION_STATE_VISIBLE
                   ? XR_SESSION_STATE_SYNCHRONIZED
                   : XR_SESSION_STATE_VISIBLE;
    default: return simulator->state;
    }
}

void simulator_set_rate(float rate) {
    Simulator *simulator = simulator_current;
    XrEventDataDisplayRefreshRateChangedFB event = {
        XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB, NULL, simulator->record.refresh_rate,
        rate};
    if (rate != simulator->record.refresh_rate && simulator_has(OPENXR_REFRESH_RATE))
        simulator_post(&event, sizeof event);
    simulator->record.refresh_rate = rate;
}

static void follow_recentring(Simulator *simulator) {
    bool wanted = simulator_level("recentre") > 0;
    if (wanted && !simulator->recentring) {
        simulator->local = vr_pose_level(simulator_pose("head", simulator->time));
        XrEventDataReferenceSpaceChangePending event = {
            XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING, .session = simulator->session,
            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL, .changeTime = simulator->time + 1,
            .poseInPreviousSpace.orientation.w = 1};
        simulator_post(&event, sizeof event);
    }
    simulator->recentring = wanted;
}

/* With no frames to move the clock, asking for events does. */
void simulator_follow_script(void) {
    Simulator *simulator = simulator_current;
    if (simulator->state == XR_SESSION_STATE_IDLE && simulator_level("asleep") > 0)
        simulator->time = simulator->real_time ? MAX(host_time(), simulator->time)
                                               : simulator->time + refresh_period();
    simulator->exits |= simulator_level("exit") > 0;
    simulator->lost |= simulator_level("lost") > 0;
    float rate = simulator_level("refresh");
    if (rate >= 30 && rate != simulator->scripted_rate)
        simulator_set_rate(simulator->scripted_rate = rate);
    follow_recentring(simulator);
    XrSessionState next = next_state(simulator);
    if (next != simulator->state)
        enter(next);
}

XrResult simulator_CreateSession(XrInstance instance, const XrSessionCreateInfo *info,
                                 XrSession *session) {
    Simulator *simulator = simulator_current;
    HANDLE(instance, INSTANCE);
    TYPED(info, SESSION_CREATE_INFO);
    VALID(session && !info->createFlags);
    REQUIRE(info->systemId == SIMULATOR_SYSTEM, XR_ERROR_SYSTEM_INVALID);
    REQUIRE(!simulator->session, XR_ERROR_LIMIT_REACHED);
    REQUIRE(simulator->gave_requirements, XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    const XrGraphicsBindingVulkan2KHR *binding =
        simulator_find(info, XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR);
    REQUIRE(binding && binding->instance == simulator->vulkan &&
                binding->physicalDevice == simulator->physical && binding->device &&
                binding->device == simulator->vulkan_device,
            XR_ERROR_GRAPHICS_DEVICE_INVALID);
    *session = simulator->session = simulator_add((Object){.kind = OBJECT_SESSION});
    simulator->time = script_start;
    simulator->started = seconds_now();
    enter(XR_SESSION_STATE_IDLE);
    return XR_SUCCESS;
}

XrResult simulator_DestroySession(XrSession session) {
    Simulator *simulator = simulator_current;
    HANDLE(session, SESSION);
    array_each(object, &simulator->objects) {
        if (object->kind == OBJECT_SWAPCHAIN)
            simulator_free_swapchain(object);
        if (object->kind >= OBJECT_SESSION)
            object->kind = OBJECT_GONE;
    }
    simulator->session = XR_NULL_HANDLE;
    simulator->events.count = 0;
    simulator->running = simulator->attached = false;
    simulator->record.composition = (Composition){0};
    return XR_SUCCESS;
}

XrResult simulator_BeginSession(XrSession session, const XrSessionBeginInfo *info) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED(info, SESSION_BEGIN_INFO);
    REQUIRE(info->primaryViewConfigurationType == OPENXR_STEREO,
            XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    REQUIRE(!simulator->running, XR_ERROR_SESSION_RUNNING);
    REQUIRE(simulator->state == XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY);
    simulator->running = true;
    simulator->waited = simulator->begun = false;
    return XR_SUCCESS;
}

XrResult simulator_EndSession(XrSession session) {
    LIVE(session, SESSION);
    REQUIRE(simulator_current->running, XR_ERROR_SESSION_NOT_RUNNING);
    REQUIRE(simulator_current->state == XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING);
    simulator_current->running = false;
    enter(XR_SESSION_STATE_IDLE);
    return XR_SUCCESS;
}

XrResult simulator_RequestExitSession(XrSession session) {
    LIVE(session, SESSION);
    REQUIRE(simulator_current->running, XR_ERROR_SESSION_NOT_RUNNING);
    simulator_current->exits = true;
    return XR_SUCCESS;
}

/* Frames */

/* Space warp makes every second refresh. A frame that the GPU is late with waits for the next. */
XrResult simulator_WaitFrame(XrSession session, const XrFrameWaitInfo *info, XrFrameState *state) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED_OR_NULL(info, FRAME_WAIT_INFO);
    TYPED(state, FRAME_STATE);
    REQUIRE(simulator->running, XR_ERROR_SESSION_NOT_RUNNING);
    REQUIRE(!simulator->waited,
            XR_ERROR_CALL_ORDER_INVALID); /* A real runtime would block for ever. */
    XrDuration refresh = refresh_period(), period = refresh << simulator->record.has_motion;
    XrDuration busy = (llround(simulator->gpu_seconds * 1e9) / refresh + 1) * refresh;
    simulator->time += MAX(period, busy) + lrintf(simulator_level("late")) * refresh;
    if (simulator->real_time) {
        simulator->time += MAX(host_time() - simulator->time, 0) / refresh * refresh;
        seconds_sleep_until(simulator->started + (double)(simulator->time - script_start) * 1e-9);
    }
    simulator->record.seconds = (double)(simulator->time - script_start) * 1e-9;
    simulator->waited = true;
    state->predictedDisplayTime = simulator->time;
    state->predictedDisplayPeriod = period;
    state->shouldRender = simulator->state == XR_SESSION_STATE_VISIBLE ||
                          simulator->state == XR_SESSION_STATE_FOCUSED;
    return XR_SUCCESS;
}

XrResult simulator_BeginFrame(XrSession session, const XrFrameBeginInfo *info) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED_OR_NULL(info, FRAME_BEGIN_INFO);
    REQUIRE(simulator->running, XR_ERROR_SESSION_NOT_RUNNING);
    REQUIRE(simulator->waited, XR_ERROR_CALL_ORDER_INVALID);
    XrResult result = simulator->begun ? XR_FRAME_DISCARDED : XR_SUCCESS;
    simulator->waited = false;
    simulator->begun = true;
    simulator->begun_time = simulator->time;
    if (simulator->state == XR_SESSION_STATE_READY)
        enter(XR_SESSION_STATE_SYNCHRONIZED);
    return result;
}
