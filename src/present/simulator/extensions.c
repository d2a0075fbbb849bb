/* The simulator's refresh rates, masks, performance levels, counters and passthrough. */
#include "present/simulator/private.h"

/* One with no list offers the rate that it has. */
static size_t list_rates(const float **rates) {
    const Simulator *simulator = simulator_current;
    size_t count = 0;
    while (simulator->device->rates[count] > 0)
        count++;
    *rates = count ? simulator->device->rates : &simulator->record.refresh_rate;
    return MAX(count, 1U);
}

XrResult simulator_EnumerateDisplayRefreshRatesFB(XrSession session, uint32_t capacity,
                                                  uint32_t *count, float *rates) {
    LIVE(session, SESSION);
    const float *offered;
    size_t items = list_rates(&offered);
    return simulator_list(capacity, count, rates, offered, items, sizeof *rates);
}

XrResult simulator_GetDisplayRefreshRateFB(XrSession session, float *rate) {
    LIVE(session, SESSION);
    VALID(rate);
    *rate = simulator_current->record.refresh_rate;
    return XR_SUCCESS;
}

/* A rate that the script sets stands whatever is asked, as when a headset is hot. */
XrResult simulator_RequestDisplayRefreshRateFB(XrSession session, float rate) {
    LIVE(session, SESSION);
    const float *offered;
    size_t left = list_rates(&offered);
    while (left && offered[left - 1] != rate)
        left--;
    REQUIRE(left || rate == 0, XR_ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB);
    if (simulator_current->scripted_rate == 0)
        simulator_set_rate(left ? rate : simulator_current->device->rate);
    return XR_SUCCESS;
}

/* The lenses hide a triangle in each corner. */
XrResult simulator_GetVisibilityMaskKHR(XrSession session, XrViewConfigurationType type,
                                        uint32_t side, XrVisibilityMaskTypeKHR kind,
                                        XrVisibilityMaskKHR *mask) {
    enum { CORNERS = 4, POINTS = 3 * CORNERS };
    const float reach = 0.8F;
    LIVE(session, SESSION);
    TYPED(mask, VISIBILITY_MASK_KHR);
    VALID(side < VR_SIDES && kind >= XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR &&
          kind <= XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR);
    REQUIRE(type == OPENXR_STEREO, XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    VrField field = simulator_eye((int)side, simulator_current->time).field;
    const XrVector2f corners[CORNERS] = {{field.right, field.up},
                                         {field.left, field.up},
                                         {field.left, field.down},
                                         {field.right, field.down}};
    XrVector2f vertices[POINTS];
    uint32_t indices[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        vertices[i] = corners[i / 3];
        if (i % 3)
            *((i % 3 + i / 3) % 2 ? &vertices[i].x : &vertices[i].y) *= reach;
        indices[i] = i;
    }
    size_t count = kind == XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR ? POINTS : 0;
    bool fills = mask->vertexCapacityInput && mask->indexCapacityInput;
    PASS_ON(simulator_list(fills * mask->vertexCapacityInput, &mask->vertexCountOutput,
                           mask->vertices, vertices, count, sizeof *vertices));
    return simulator_list(fills * mask->indexCapacityInput, &mask->indexCountOutput, mask->indices,
                          indices, count, sizeof *indices);
}

XrResult simulator_PerfSettingsSetPerformanceLevelEXT(XrSession session,
                                                      XrPerfSettingsDomainEXT domain,
                                                      XrPerfSettingsLevelEXT level) {
    LIVE(session, SESSION);
    VALID(domain == XR_PERF_SETTINGS_DOMAIN_CPU_EXT || domain == XR_PERF_SETTINGS_DOMAIN_GPU_EXT);
    VALID(level % XR_PERF_SETTINGS_LEVEL_SUSTAINED_LOW_EXT == 0 &&
          level <= XR_PERF_SETTINGS_LEVEL_BOOST_EXT);
    simulator_current->record.levels[domain == XR_PERF_SETTINGS_DOMAIN_GPU_EXT] = level;
    return XR_SUCCESS;
}

XrResult simulator_SetPerformanceMetricsStateMETA(XrSession session,
                                                  const XrPerformanceMetricsStateMETA *state) {
    LIVE(session, SESSION);
    TYPED(state, PERFORMANCE_METRICS_STATE_META);
    simulator_current->counts = state->enabled;
    return XR_SUCCESS;
}

/* There are no values unless the script gives the GPU's speed. */
XrResult simulator_QueryPerformanceMetricsCounterMETA(XrSession session, XrPath path,
                                                      XrPerformanceMetricsCounterMETA *counter) {
    const Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED(counter, PERFORMANCE_METRICS_COUNTER_META);
    VALID(simulator->counts);
    const float own = (float)simulator->gpu_seconds * 1000, compositor = 1.5F;
    const float frame_rate =
        simulator->record.refresh_rate / (simulator->record.has_motion ? 2.F : 1.F);
    bool is_share = path == simulator_path("/perfmetrics_meta/device/gpu_utilization");
    bool is_own = path == simulator_path("/perfmetrics_meta/app/gpu_frametime");
    REQUIRE(is_share || is_own ||
                path == simulator_path("/perfmetrics_meta/compositor/gpu_frametime"),
            XR_ERROR_PATH_UNSUPPORTED);
    counter->counterFlags = own > 0 ? XR_PERFORMANCE_METRICS_COUNTER_ANY_VALUE_VALID_BIT_META |
                                          XR_PERFORMANCE_METRICS_COUNTER_FLOAT_VALUE_VALID_BIT_META
                                    : 0;
    counter->counterUnit = is_share ? XR_PERFORMANCE_METRICS_COUNTER_UNIT_PERCENTAGE_META
                                    : XR_PERFORMANCE_METRICS_COUNTER_UNIT_MILLISECONDS_META;
    counter->floatValue = is_share ? fminf((own + compositor) * frame_rate / 10, 100)
                          : is_own ? own
                                   : compositor;
    return XR_SUCCESS;
}

XrResult simulator_CreatePassthroughFB(XrSession session, const XrPassthroughCreateInfoFB *info,
                                       XrPassthroughFB *passthrough) {
    LIVE(session, SESSION);
    TYPED(info, PASSTHROUGH_CREATE_INFO_FB);
    VALID(passthrough);
    array_each(other, &simulator_current->objects) {
        REQUIRE(other->kind != OBJECT_PASSTHROUGH, XR_ERROR_FEATURE_ALREADY_CREATED_PASSTHROUGH_FB);
    }
    *passthrough = simulator_add((Object){
        OBJECT_PASSTHROUGH, .runs = info->flags & XR_PASSTHROUGH_IS_RUNNING_AT_CREATION_BIT_FB});
    return XR_SUCCESS;
}

XrResult simulator_CreatePassthroughLayerFB(XrSession session,
                                            const XrPassthroughLayerCreateInfoFB *info,
                                            XrPassthroughLayerFB *layer) {
    LIVE(session, SESSION);
    TYPED(info, PASSTHROUGH_LAYER_CREATE_INFO_FB);
    HANDLE(info->passthrough, PASSTHROUGH);
    VALID(layer && info->purpose == XR_PASSTHROUGH_LAYER_PURPOSE_RECONSTRUCTION_FB);
    *layer = simulator_add((Object){.kind = OBJECT_PASSTHROUGH_LAYER});
    return XR_SUCCESS;
}

static XrResult run_cameras(XrPassthroughFB passthrough, bool runs) {
    LIVE(passthrough, PASSTHROUGH);
    Object *object = simulator_object(passthrough, OBJECT_PASSTHROUGH);
    REQUIRE(object->runs != runs, XR_ERROR_UNEXPECTED_STATE_PASSTHROUGH_FB);
    object->runs = runs;
    return XR_SUCCESS;
}

XrResult simulator_PassthroughStartFB(XrPassthroughFB passthrough) {
    return run_cameras(passthrough, true);
}

XrResult simulator_PassthroughPauseFB(XrPassthroughFB passthrough) {
    return run_cameras(passthrough, false);
}
