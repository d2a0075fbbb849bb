#include "present/openxr/extras.h"

#include "vr/pacing.h"

enum { MOST_RATES = 64 };

static bool granted(Session *session, const char *what, XrResult result) {
    if (result < 0)
        runtime_log(session->runtime, "%s: refused with %s", what, openxr_result_name(result));
    return result >= 0;
}

static void ask_for_rate(Extras *extras, Session *session) {
    Runtime *runtime = session->runtime;
    float rates[MOST_RATES];
    uint32_t count;
    if (!granted(
            session, "refresh rates",
            runtime->EnumerateDisplayRefreshRatesFB(session->handle, MOST_RATES, &count, rates)))
        return;
    char list[16 * MOST_RATES] = "";
    for (uint32_t i = 0; i < count; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), " %g", rates[i]);
    runtime->GetDisplayRefreshRateFB(session->handle, &session->display_rate);
    runtime_log(runtime, "refresh rate: %g Hz, of%s", session->display_rate, list);
    bool own = extras->asked_rate == HEADSET_RATE_OWN;
    double wanted = extras->asked_rate == HEADSET_RATE_AUTO ? 0 : extras->asked_rate;
    float rate = own ? 0 : vr_pacing_choose_rate(rates, count, wanted, extras->retrace_rate);
    if (rate == 0 && wanted > 0)
        runtime_log(runtime, "refresh rate: %g Hz refused, as it is not on offer", wanted);
    /* Asking for no rate gives the choice back to the runtime. */
    if ((rate > 0 || extras->changed_rate) &&
        granted(session, "refresh rate",
                runtime->RequestDisplayRefreshRateFB(session->handle, rate)))
        runtime_log(runtime, "refresh rate: %g Hz requested", rate);
    extras->changed_rate = rate > 0;
}

static void ask_for_level(const Extras *extras, Session *session) {
    for (XrPerfSettingsDomainEXT domain = XR_PERF_SETTINGS_DOMAIN_CPU_EXT;
         domain <= XR_PERF_SETTINGS_DOMAIN_GPU_EXT; domain++)
        if (granted(session, "performance level",
                    session->runtime->PerfSettingsSetPerformanceLevelEXT(session->handle, domain,
                                                                         extras->asked_level)))
            runtime_log(session->runtime, "performance level: %u of 75 for the %s",
                        extras->asked_level,
                        domain == XR_PERF_SETTINGS_DOMAIN_CPU_EXT ? "CPU" : "GPU");
}

static void start_counters(Extras *extras, Session *session) {
    static const char *const paths[COUNTERS] = {
        [COUNTER_OWN_GPU] = "/perfmetrics_meta/app/gpu_frametime",
        [COUNTER_COMPOSITOR_GPU] = "/perfmetrics_meta/compositor/gpu_frametime",
        [COUNTER_UTILIZATION] = "/perfmetrics_meta/device/gpu_utilization",
    };
    XrPerformanceMetricsStateMETA state = {XR_TYPE_PERFORMANCE_METRICS_STATE_META, .enabled = true};
    if (granted(session, "counters",
                session->runtime->SetPerformanceMetricsStateMETA(session->handle, &state)))
        for (Counter counter = 0; counter < COUNTERS; counter++)
            extras->counters[counter] = runtime_path(session->runtime, paths[counter]);
}

static void read_mask(Extras *extras, Session *session, int side) {
    const XrVisibilityMaskTypeKHR hidden = XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR;
    PFN_xrGetVisibilityMaskKHR get = session->runtime->GetVisibilityMaskKHR;
    XrVisibilityMaskKHR mask = {.type = XR_TYPE_VISIBILITY_MASK_KHR};
    extras->masks[side].count = 0;
    if (!granted(session, "visibility mask",
                 get(session->handle, OPENXR_STEREO, side, hidden, &mask)))
        return;
    mask.vertexCapacityInput = mask.vertexCountOutput;
    mask.indexCapacityInput = mask.indexCountOutput;
    mask.vertices = alloc_zeroed(mask.vertexCapacityInput + 1, sizeof *mask.vertices);
    mask.indices = alloc_zeroed(mask.indexCapacityInput + 1, sizeof *mask.indices);
    bool done = granted(session, "visibility mask",
                        get(session->handle, OPENXR_STEREO, side, hidden, &mask));
    for (uint32_t i = 0; done && i < MIN(mask.indexCountOutput, mask.indexCapacityInput); i++) {
        XrVector2f vertex = mask.vertices[MIN(mask.indices[i], mask.vertexCapacityInput)];
        array_push(&extras->masks[side], (vec2s){{vertex.x, vertex.y}});
    }
    runtime_log(session->runtime, "visibility mask: %zu triangles", extras->masks[side].count / 3);
    free(mask.vertices);
    free(mask.indices);
}

void extras_follow(Extras *extras, Session *session, const HeadsetSettings *settings,
                   double retrace_rate) {
    const bool *has = session->runtime->has;
    bool new_rate = settings->refresh_rate != extras->asked_rate ||
                    fabs(retrace_rate - extras->retrace_rate) > 1;
    bool new_level = settings->performance_level != extras->asked_level;
    extras->asked_rate = settings->refresh_rate;
    extras->asked_level = settings->performance_level;
    extras->retrace_rate = retrace_rate;
    if (has[OPENXR_REFRESH_RATE] && (session->begun || new_rate))
        ask_for_rate(extras, session);
    if (has[OPENXR_LEVELS] && (session->begun || new_level))
        ask_for_level(extras, session);
    if (has[OPENXR_METRICS] && session->begun)
        start_counters(extras, session);
    for (int side = 0; side < VR_SIDES && has[OPENXR_MASK] && session->masks_changed; side++)
        read_mask(extras, session, side);
    session->begun = session->masks_changed = false;
}

void extras_free(Extras *extras) {
    for (int side = 0; side < VR_SIDES; side++)
        free(extras->masks[side].items);
}

static bool create_passthrough(Extras *extras, Session *session) {
    Runtime *runtime = session->runtime;
    XrPassthroughCreateInfoFB cameras = {XR_TYPE_PASSTHROUGH_CREATE_INFO_FB,
                                         .flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB};
    if (!granted(session, "passthrough",
                 runtime->CreatePassthroughFB(session->handle, &cameras, &extras->passthrough)))
        return false;
    XrPassthroughLayerCreateInfoFB layer = {
        XR_TYPE_PASSTHROUGH_LAYER_CREATE_INFO_FB, .passthrough = extras->passthrough,
        .flags = XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB,
        .purpose = XR_PASSTHROUGH_LAYER_PURPOSE_RECONSTRUCTION_FB};
    return granted(
        session, "passthrough",
        runtime->CreatePassthroughLayerFB(session->handle, &layer, &extras->passthrough_layer));
}

bool extras_show_room(Extras *extras, Session *session, bool wanted) {
    Runtime *runtime = session->runtime;
    bool *has = &runtime->has[OPENXR_PASSTHROUGH];
    if (*has && wanted != extras->passthrough_runs) {
        PFN_xrPassthroughStartFB change =
            wanted ? runtime->PassthroughStartFB : runtime->PassthroughPauseFB;
        *has = extras->passthrough ? granted(session, "passthrough", change(extras->passthrough))
                                   : create_passthrough(extras, session);
        extras->passthrough_runs = wanted && *has;
    }
    return wanted && (*has || runtime->blends);
}

/* Times are in milliseconds and the rest in percent. 0 stands for no value. */
static double read_counter(const Extras *extras, Session *session, Counter which) {
    XrPerformanceMetricsCounterMETA counter = {.type = XR_TYPE_PERFORMANCE_METRICS_COUNTER_META};
    if (!extras->counters[which] || session->runtime->QueryPerformanceMetricsCounterMETA(
                                        session->handle, extras->counters[which], &counter) < 0)
        return 0;
    if (counter.counterFlags & XR_PERFORMANCE_METRICS_COUNTER_FLOAT_VALUE_VALID_BIT_META)
        return counter.floatValue;
    return counter.counterFlags & XR_PERFORMANCE_METRICS_COUNTER_UINT_VALUE_VALID_BIT_META
               ? counter.uintValue
               : 0;
}

bool extras_measure(const Extras *extras, Session *session, VrLoad *load) {
    double own = read_counter(extras, session, COUNTER_OWN_GPU) / 1000;
    if (own <= 0)
        return false;
    load->gpu_seconds = own;
    load->budget = fmax(load->budget - read_counter(extras, session, COUNTER_COMPOSITOR_GPU) / 1000,
                        load->budget / 2);
    load->utilization = (float)read_counter(extras, session, COUNTER_UTILIZATION) / 100;
    return true;
}
