/* The part of OpenXR 1.0 that ferry uses, and what Debian 12's headers lack of it. */
#pragma once

#include "vr/pose.h"

#include <vulkan/vulkan_core.h>

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#ifndef XR_FB_composition_layer_settings
#define XR_FB_COMPOSITION_LAYER_SETTINGS_EXTENSION_NAME "XR_FB_composition_layer_settings"
#define XR_TYPE_COMPOSITION_LAYER_SETTINGS_FB ((XrStructureType)1000204000)
#define XR_COMPOSITION_LAYER_SETTINGS_QUALITY_SUPER_SAMPLING_BIT_FB 2
#define XR_COMPOSITION_LAYER_SETTINGS_QUALITY_SHARPENING_BIT_FB 8
typedef struct XrCompositionLayerSettingsFB {
    XrStructureType type;
    const void *next;
    XrFlags64 layerFlags;
} XrCompositionLayerSettingsFB;
#endif

#ifndef XR_META_performance_metrics
#define XR_META_PERFORMANCE_METRICS_EXTENSION_NAME "XR_META_performance_metrics"
#define XR_TYPE_PERFORMANCE_METRICS_STATE_META ((XrStructureType)1000232001)
#define XR_TYPE_PERFORMANCE_METRICS_COUNTER_META ((XrStructureType)1000232002)
#define XR_PERFORMANCE_METRICS_COUNTER_ANY_VALUE_VALID_BIT_META 1
#define XR_PERFORMANCE_METRICS_COUNTER_UINT_VALUE_VALID_BIT_META 2
#define XR_PERFORMANCE_METRICS_COUNTER_FLOAT_VALUE_VALID_BIT_META 4
typedef enum XrPerformanceMetricsCounterUnitMETA {
    XR_PERFORMANCE_METRICS_COUNTER_UNIT_PERCENTAGE_META = 1,
    XR_PERFORMANCE_METRICS_COUNTER_UNIT_MILLISECONDS_META = 2,
} XrPerformanceMetricsCounterUnitMETA;
typedef struct XrPerformanceMetricsStateMETA {
    XrStructureType type;
    const void *next;
    XrBool32 enabled;
} XrPerformanceMetricsStateMETA;
typedef struct XrPerformanceMetricsCounterMETA {
    XrStructureType type;
    const void *next;
    XrFlags64 counterFlags;
    XrPerformanceMetricsCounterUnitMETA counterUnit;
    uint32_t uintValue;
    float floatValue;
} XrPerformanceMetricsCounterMETA;
typedef XrResult (*PFN_xrSetPerformanceMetricsStateMETA)(XrSession,
                                                         const XrPerformanceMetricsStateMETA *);
typedef XrResult (*PFN_xrQueryPerformanceMetricsCounterMETA)(XrSession, XrPath,
                                                             XrPerformanceMetricsCounterMETA *);
#endif

#if XR_FB_space_warp_SPEC_VERSION < 2
#define XR_COMPOSITION_LAYER_SPACE_WARP_INFO_FRAME_SKIP_BIT_FB 1
#endif

#ifndef XR_VALVE_frame_controller_interaction
#define XR_VALVE_FRAME_CONTROLLER_INTERACTION_EXTENSION_NAME "XR_VALVE_frame_controller_interaction"
#endif

typedef enum OpenxrExtension {
    OPENXR_CORE, /* No extension. */
    OPENXR_VULKAN,
    OPENXR_REFRESH_RATE,
    OPENXR_SPACE_WARP,
    OPENXR_MASK,
    OPENXR_LEVELS,
    OPENXR_METRICS,
    OPENXR_LAYER_SETTINGS,
    OPENXR_PASSTHROUGH,
    OPENXR_GAZE,
    OPENXR_HANDS,
    OPENXR_FRAME_CONTROLLER,
    OPENXR_EXTENSIONS,
} OpenxrExtension;

extern const char *const openxr_extension_names[OPENXR_EXTENSIONS];

/* Those that need an instance, each with its extension. */
// clang-format off
#define OPENXR_FUNCTIONS(_) \
    _(CORE, DestroyInstance) _(CORE, GetInstanceProperties) _(CORE, PollEvent) \
    _(CORE, StringToPath) _(CORE, PathToString) _(CORE, GetSystem) _(CORE, GetSystemProperties) \
    _(CORE, EnumerateViewConfigurationViews) _(CORE, EnumerateEnvironmentBlendModes) \
    _(CORE, CreateSession) _(CORE, DestroySession) _(CORE, BeginSession) _(CORE, EndSession) \
    _(CORE, RequestExitSession) _(CORE, WaitFrame) _(CORE, BeginFrame) _(CORE, EndFrame) \
    _(CORE, CreateReferenceSpace) _(CORE, CreateActionSpace) _(CORE, DestroySpace) \
    _(CORE, LocateSpace) _(CORE, LocateViews) \
    _(CORE, EnumerateSwapchainFormats) _(CORE, CreateSwapchain) _(CORE, DestroySwapchain) \
    _(CORE, EnumerateSwapchainImages) _(CORE, AcquireSwapchainImage) \
    _(CORE, WaitSwapchainImage) _(CORE, ReleaseSwapchainImage) \
    _(CORE, CreateActionSet) _(CORE, CreateAction) _(CORE, SuggestInteractionProfileBindings) \
    _(CORE, AttachSessionActionSets) _(CORE, GetCurrentInteractionProfile) _(CORE, SyncActions) \
    _(CORE, GetActionStateFloat) _(CORE, GetActionStateVector2f) _(CORE, GetActionStatePose) \
    _(CORE, ApplyHapticFeedback) _(CORE, StopHapticFeedback) \
    _(VULKAN, GetVulkanGraphicsRequirements2KHR) _(VULKAN, CreateVulkanInstanceKHR) \
    _(VULKAN, GetVulkanGraphicsDevice2KHR) _(VULKAN, CreateVulkanDeviceKHR) \
    _(REFRESH_RATE, EnumerateDisplayRefreshRatesFB) _(REFRESH_RATE, GetDisplayRefreshRateFB) \
    _(REFRESH_RATE, RequestDisplayRefreshRateFB) \
    _(MASK, GetVisibilityMaskKHR) _(LEVELS, PerfSettingsSetPerformanceLevelEXT) \
    _(METRICS, SetPerformanceMetricsStateMETA) _(METRICS, QueryPerformanceMetricsCounterMETA) \
    _(PASSTHROUGH, CreatePassthroughFB) _(PASSTHROUGH, CreatePassthroughLayerFB) \
    _(PASSTHROUGH, PassthroughStartFB) _(PASSTHROUGH, PassthroughPauseFB) \
    _(HANDS, CreateHandTrackerEXT) _(HANDS, LocateHandJointsEXT)
// clang-format on

#define OPENXR_STEREO XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO

const char *openxr_result_name(XrResult result);

static inline vec3s openxr_to_vector(XrVector3f vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

static inline XrVector3f openxr_from_vector(vec3s vector) {
    return (XrVector3f){vector.x, vector.y, vector.z};
}

static inline VrPose openxr_to_pose(XrPosef pose) {
    XrQuaternionf turn = pose.orientation;
    return (VrPose){{{turn.x, turn.y, turn.z, turn.w}}, openxr_to_vector(pose.position)};
}

static inline XrPosef openxr_from_pose(VrPose pose) {
    return (XrPosef){{pose.turn.x, pose.turn.y, pose.turn.z, pose.turn.w},
                     openxr_from_vector(pose.place)};
}

static inline VrField openxr_to_field(XrFovf fov) {
    return (VrField){tanf(fov.angleLeft), tanf(fov.angleRight), tanf(fov.angleUp),
                     tanf(fov.angleDown)};
}

static inline XrFovf openxr_from_field(VrField field) {
    return (XrFovf){atanf(field.left), atanf(field.right), atanf(field.up), atanf(field.down)};
}
