/* The simulator's instance: devices, handles, paths, events and Vulkan. */
#include "present/simulator/private.h"

#include "base/file.h"
#include "base/log.h"

enum { SCRIPT_SIZE_LIMIT = 16 << 20 };

#define HAS(extension) (1U << OPENXR_##extension)
#define EVERYDAY (HAS(VULKAN) | HAS(REFRESH_RATE) | HAS(MASK) | HAS(HANDS))
#define STANDALONE (EVERYDAY | HAS(SPACE_WARP) | HAS(LEVELS) | HAS(METRICS))

static const Device devices[] = {
    [SIMULATOR_QUEST] = {"ferry's simulator of a Quest",
                         "/interaction_profiles/oculus/touch_controller",
                         STANDALONE | HAS(LAYER_SETTINGS) | HAS(PASSTHROUGH),
                         72,
                         {72, 80, 90, 120},
                         .reprojects = true,
                         .formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT,
                                     VK_FORMAT_D32_SFLOAT}},
    /* It offers no rate but the one that it has. */
    [SIMULATOR_FRAME] = {"ferry's simulator of SteamVR on a Frame",
                         "/interaction_profiles/valve/frame_controller_valve",
                         STANDALONE | HAS(GAZE) | HAS(FRAME_CONTROLLER), 120, .blends = true,
                         .formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT,
                                     VK_FORMAT_D32_SFLOAT}},
    [SIMULATOR_INDEX] = {"ferry's simulator of an Index",
                         "/interaction_profiles/valve/index_controller",
                         EVERYDAY,
                         90,
                         {80, 90, 120, 144},
                         .reprojects = true,
                         .formats = {VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_D16_UNORM}},
    [SIMULATOR_PLAIN] = {"ferry's simulator of a plain headset",
                         "/interaction_profiles/khr/simple_controller", HAS(VULKAN), 90,
                         .reprojects = true, .formats = {VK_FORMAT_R8G8B8A8_SRGB}},
};

Simulator *simulator_current;

Simulator *simulator_create(const SimulatorSettings *settings, bool real_time, Error *error) {
    Bytes text = {0};
    if (settings->script[0] && !file_read(settings->script, SCRIPT_SIZE_LIMIT, &text, error))
        return NULL;
    Timeline *timeline = timeline_parse(text, settings->script, error);
    file_free(&text);
    if (!timeline)
        return NULL;
    const Device *device = &devices[settings->device];
    simulator_current = alloc_zeroed(1, sizeof *simulator_current);
    *simulator_current = (Simulator){device,
                                     settings->eye_size,
                                     real_time,
                                     timeline,
                                     .record.refresh_rate = device->rate,
                                     .local = VR_POSE_ORIGIN};
    return simulator_current;
}

void simulator_destroy(Simulator *simulator) {
    if (!simulator)
        return;
    array_each(path, &simulator->paths) {
        free(*path);
    }
    free(simulator->paths.items);
    free(simulator->objects.items);
    free(simulator->events.items);
    timeline_destroy(simulator->timeline);
    free(simulator);
    simulator_current = NULL;
}

void simulator_use(Simulator *simulator, Renderer *renderer) {
    simulator->renderer = renderer;
}

const SimulatorRecord *simulator_record(const Simulator *simulator) {
    return &simulator->record;
}

void simulator_report(const char *function, const char *rule, XrResult result) {
    simulator_current->record.faults++;
    log_notice("a call to OpenXR is refused with %s: %s requires %s", openxr_result_name(result),
               function, rule);
}

/* Plumbing */

Object *simulator_object(const void *handle, ObjectKind kind) {
    size_t index = (uintptr_t)handle - 1;
    Object *objects = simulator_current->objects.items;
    return index < simulator_current->objects.count && objects[index].kind == kind ? &objects[index]
                                                                                   : NULL;
}

void *simulator_add(Object object) {
    array_push(&simulator_current->objects, object);
    return (void *)simulator_current->objects.count; // NOLINT(performance-no-int-to-ptr)
}

void simulator_post(const void *event, size_t size) {
    XrEventDataBuffer buffer = {0};
    memcpy(&buffer, event, size);
    array_push(&simulator_current->events, buffer);
}

XrResult simulator_list(uint32_t capacity, uint32_t *count, void *to, const void *from,
                        size_t items, size_t size) {
    VALID(count && (to || !capacity));
    *count = (uint32_t)items;
    if (capacity && capacity < items)
        return XR_ERROR_SIZE_INSUFFICIENT;
    if (capacity && from)
        memcpy(to, from, items * size);
    return XR_SUCCESS;
}

void *simulator_find(const void *chain, XrStructureType type) {
    for (XrBaseOutStructure link; chain; chain = link.next) {
        memcpy(&link, chain, sizeof link);
        if (link.type == type)
            return (void *)chain;
    }
    return NULL;
}

const char *simulator_path_text(XrPath path) {
    return path - 1 < simulator_current->paths.count ? simulator_current->paths.items[path - 1]
                                                     : NULL;
}

XrPath simulator_path(const char *text) {
    for (XrPath path = 1; simulator_path_text(path); path++)
        if (strcmp(simulator_path_text(path), text) == 0)
            return path;
    array_push(&simulator_current->paths, alloc_printf("%s", text));
    return simulator_current->paths.count;
}

/* The instance */

static XrResult list_extensions(const char *layer, uint32_t capacity, uint32_t *count,
                                XrExtensionProperties *properties) {
    unsigned offered = simulator_current->device->extensions;
    REQUIRE(!layer, XR_ERROR_API_LAYER_NOT_PRESENT);
    PASS_ON(simulator_list(capacity, count, properties, NULL, __builtin_popcount(offered), 0));
    for (; capacity && offered; offered &= offered - 1, properties++) {
        TYPED(properties, EXTENSION_PROPERTIES);
        snprintf(properties->extensionName, sizeof properties->extensionName, "%s",
                 openxr_extension_names[__builtin_ctz(offered)]);
        properties->extensionVersion = 1;
    }
    return XR_SUCCESS;
}

static XrResult create_instance(const XrInstanceCreateInfo *info, XrInstance *instance) {
    Simulator *simulator = simulator_current;
    TYPED(info, INSTANCE_CREATE_INFO);
    VALID(instance && !info->createFlags);
    REQUIRE(!simulator->enabled, XR_ERROR_LIMIT_REACHED);
    REQUIRE(info->applicationInfo.applicationName[0], XR_ERROR_NAME_INVALID);
    REQUIRE(info->applicationInfo.apiVersion >> 32 == XR_MAKE_VERSION(1, 0, 0) >> 32,
            XR_ERROR_API_VERSION_UNSUPPORTED);
    unsigned enabled = HAS(CORE);
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        OpenxrExtension known = OPENXR_VULKAN;
        while (known < OPENXR_EXTENSIONS &&
               strcmp(openxr_extension_names[known], info->enabledExtensionNames[i]) != 0)
            known++;
        REQUIRE(simulator->device->extensions >> known & 1, XR_ERROR_EXTENSION_NOT_PRESENT);
        enabled |= 1U << known;
    }
    simulator->enabled = enabled;
    *instance = simulator_add((Object){.kind = OBJECT_INSTANCE});
    return XR_SUCCESS;
}

XrResult simulator_entry(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
#define ROW(extension, name) {OPENXR_##extension, "xr" #name, (PFN_xrVoidFunction)simulator_##name},
    enum { WITHOUT_INSTANCE = 2 };
    static const struct {
        OpenxrExtension extension;
        const char *name;
        PFN_xrVoidFunction function;
    } functions[] = {{OPENXR_CORE, "xrEnumerateInstanceExtensionProperties",
                      (PFN_xrVoidFunction)list_extensions},
                     {OPENXR_CORE, "xrCreateInstance", (PFN_xrVoidFunction)create_instance},
                     OPENXR_FUNCTIONS(ROW)};
    VALID(name && function);
    *function = NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(name, functions[i].name) != 0)
            continue;
        if (i >= WITHOUT_INSTANCE)
            HANDLE(instance, INSTANCE);
        if (i < WITHOUT_INSTANCE || simulator_has(functions[i].extension))
            *function = functions[i].function;
    }
    return *function ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

XrResult simulator_DestroyInstance(XrInstance instance) {
    HANDLE(instance, INSTANCE);
    if (simulator_current->session)
        simulator_DestroySession(simulator_current->session);
    array_each(object, &simulator_current->objects) {
        object->kind = OBJECT_GONE;
    }
    return XR_SUCCESS;
}

XrResult simulator_GetInstanceProperties(XrInstance instance, XrInstanceProperties *properties) {
    HANDLE(instance, INSTANCE);
    TYPED(properties, INSTANCE_PROPERTIES);
    properties->runtimeVersion = XR_MAKE_VERSION(1, 0, 0);
    snprintf(properties->runtimeName, sizeof properties->runtimeName, "%s",
             simulator_current->device->runtime_name);
    return XR_SUCCESS;
}

XrResult simulator_PollEvent(XrInstance instance, XrEventDataBuffer *event) {
    HANDLE(instance, INSTANCE);
    TYPED(event, EVENT_DATA_BUFFER);
    Simulator *simulator = simulator_current;
    if (!simulator->events.count && simulator->session)
        simulator_follow_script();
    if (!simulator->events.count)
        return XR_EVENT_UNAVAILABLE;
    *event = simulator->events.items[0];
    memmove(simulator->events.items, simulator->events.items + 1,
            --simulator->events.count * sizeof *event);
    return XR_SUCCESS;
}

XrResult simulator_StringToPath(XrInstance instance, const char *text, XrPath *path) {
    HANDLE(instance, INSTANCE);
    VALID(text && path);
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_./");
    REQUIRE(text[0] == '/' && !text[length] && length < XR_MAX_PATH_LENGTH &&
                text[length - 1] != '/' && !strstr(text, "//"),
            XR_ERROR_PATH_FORMAT_INVALID);
    *path = simulator_path(text);
    return XR_SUCCESS;
}

XrResult simulator_PathToString(XrInstance instance, XrPath path, uint32_t capacity,
                                uint32_t *count, char *buffer) {
    HANDLE(instance, INSTANCE);
    const char *text = simulator_path_text(path);
    REQUIRE(text, XR_ERROR_PATH_INVALID);
    return simulator_list(capacity, count, buffer, text, strlen(text) + 1, 1);
}

/* The system */

static XrResult check_system(XrInstance instance, XrSystemId system) {
    HANDLE(instance, INSTANCE);
    REQUIRE(system == SIMULATOR_SYSTEM, XR_ERROR_SYSTEM_INVALID);
    return XR_SUCCESS;
}

XrResult simulator_GetSystem(XrInstance instance, const XrSystemGetInfo *info, XrSystemId *system) {
    HANDLE(instance, INSTANCE);
    TYPED(info, SYSTEM_GET_INFO);
    VALID(system);
    REQUIRE(info->formFactor == XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY,
            XR_ERROR_FORM_FACTOR_UNSUPPORTED);
    *system = SIMULATOR_SYSTEM;
    return XR_SUCCESS;
}

XrResult simulator_GetSystemProperties(XrInstance instance, XrSystemId system,
                                       XrSystemProperties *properties) {
    PASS_ON(check_system(instance, system));
    TYPED(properties, SYSTEM_PROPERTIES);
    *properties = (XrSystemProperties){properties->type,
                                       properties->next,
                                       system,
                                       0,
                                       "A simulated headset",
                                       {SIMULATOR_LARGEST, SIMULATOR_LARGEST, COMPOSITION_LAYERS},
                                       {true, true}};
    XrSystemEyeGazeInteractionPropertiesEXT *gaze =
        simulator_find(properties, XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT);
    XrSystemHandTrackingPropertiesEXT *hands =
        simulator_find(properties, XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT);
    XrSystemPassthroughPropertiesFB *passthrough =
        simulator_find(properties, XR_TYPE_SYSTEM_PASSTHROUGH_PROPERTIES_FB);
    XrSystemSpaceWarpPropertiesFB *warp =
        simulator_find(properties, XR_TYPE_SYSTEM_SPACE_WARP_PROPERTIES_FB);
    VALID((!gaze || simulator_has(OPENXR_GAZE)) && (!hands || simulator_has(OPENXR_HANDS)));
    VALID((!passthrough || simulator_has(OPENXR_PASSTHROUGH)) &&
          (!warp || simulator_has(OPENXR_SPACE_WARP)));
    if (gaze)
        gaze->supportsEyeGazeInteraction = true;
    if (hands)
        hands->supportsHandTracking = true;
    if (passthrough)
        passthrough->supportsPassthrough = true;
    if (warp)
        warp->recommendedMotionVectorImageRectWidth = warp->recommendedMotionVectorImageRectHeight =
            simulator_current->eye_size / 4;
    return XR_SUCCESS;
}

XrResult simulator_EnumerateViewConfigurationViews(XrInstance instance, XrSystemId system,
                                                   XrViewConfigurationType type, uint32_t capacity,
                                                   uint32_t *count,
                                                   XrViewConfigurationView *views) {
    PASS_ON(check_system(instance, system));
    REQUIRE(type == OPENXR_STEREO, XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    PASS_ON(simulator_list(capacity, count, views, NULL, VR_SIDES, 0));
    uint32_t size = simulator_current->eye_size;
    for (XrViewConfigurationView *view = views; capacity && view < views + VR_SIDES; view++) {
        TYPED(view, VIEW_CONFIGURATION_VIEW);
        *view = (XrViewConfigurationView){view->type, view->next,        size, SIMULATOR_LARGEST,
                                          size,       SIMULATOR_LARGEST, 1,    1};
    }
    return XR_SUCCESS;
}

XrResult simulator_EnumerateEnvironmentBlendModes(XrInstance instance, XrSystemId system,
                                                  XrViewConfigurationType type, uint32_t capacity,
                                                  uint32_t *count, XrEnvironmentBlendMode *modes) {
    static const XrEnvironmentBlendMode all[] = {XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                                                 XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND};
    PASS_ON(check_system(instance, system));
    REQUIRE(type == OPENXR_STEREO, XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    return simulator_list(capacity, count, modes, all, 1 + simulator_current->device->blends,
                          sizeof *all);
}

/* Vulkan */

XrResult simulator_GetVulkanGraphicsRequirements2KHR(XrInstance instance, XrSystemId system,
                                                     XrGraphicsRequirementsVulkanKHR *needs) {
    PASS_ON(check_system(instance, system));
    TYPED(needs, GRAPHICS_REQUIREMENTS_VULKAN2_KHR);
    needs->minApiVersionSupported = XR_MAKE_VERSION(1, 0, 0);
    needs->maxApiVersionSupported = XR_MAKE_VERSION(1, 3, 0);
    simulator_current->gave_requirements = true;
    return XR_SUCCESS;
}

XrResult simulator_CreateVulkanInstanceKHR(XrInstance instance,
                                           const XrVulkanInstanceCreateInfoKHR *info,
                                           VkInstance *vulkan, VkResult *result) {
    TYPED(info, VULKAN_INSTANCE_CREATE_INFO_KHR);
    PASS_ON(check_system(instance, info->systemId));
    VALID(!info->createFlags && info->pfnGetInstanceProcAddr && info->vulkanCreateInfo && vulkan &&
          result);
    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)info->pfnGetInstanceProcAddr(NULL, "vkCreateInstance");
    *result = create(info->vulkanCreateInfo, info->vulkanAllocator, vulkan);
    simulator_current->vulkan = *result == VK_SUCCESS ? *vulkan : VK_NULL_HANDLE;
    return XR_SUCCESS;
}

/* The loader lists real GPUs first. */
XrResult simulator_GetVulkanGraphicsDevice2KHR(XrInstance instance,
                                               const XrVulkanGraphicsDeviceGetInfoKHR *info,
                                               VkPhysicalDevice *physical) {
    TYPED(info, VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR);
    PASS_ON(check_system(instance, info->systemId));
    VALID(info->vulkanInstance && info->vulkanInstance == simulator_current->vulkan && physical);
    uint32_t count = 1;
    if (vkEnumeratePhysicalDevices(info->vulkanInstance, &count, physical) < 0 || !count)
        return XR_ERROR_RUNTIME_FAILURE;
    simulator_current->physical = *physical;
    return XR_SUCCESS;
}

XrResult simulator_CreateVulkanDeviceKHR(XrInstance instance,
                                         const XrVulkanDeviceCreateInfoKHR *info, VkDevice *device,
                                         VkResult *result) {
    TYPED(info, VULKAN_DEVICE_CREATE_INFO_KHR);
    PASS_ON(check_system(instance, info->systemId));
    VALID(!info->createFlags && info->pfnGetInstanceProcAddr && info->vulkanCreateInfo && device &&
          result);
    REQUIRE(info->vulkanPhysicalDevice && info->vulkanPhysicalDevice == simulator_current->physical,
            XR_ERROR_HANDLE_INVALID);
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)info->pfnGetInstanceProcAddr(
        simulator_current->vulkan, "vkCreateDevice");
    *result =
        create(info->vulkanPhysicalDevice, info->vulkanCreateInfo, info->vulkanAllocator, device);
    simulator_current->vulkan_device = *result == VK_SUCCESS ? *device : VK_NULL_HANDLE;
    return XR_SUCCESS;
}
