/* The Vulkan instance and device. */
#include "render/renderer.h"

#include <dlfcn.h>

enum { MAX_LISTED = 32 };

static bool no_driver(Error *error) {
    return error_set(error, ERROR_SYSTEM,
                     "no Vulkan 1.1 driver can draw here; install one (on Debian, "
                     "mesa-vulkan-drivers) or use --video none");
}

void render_describe_failure(Error *error, const char *function, VkResult result) {
    const char *cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? ": out of memory"
                        : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? ": out of video memory"
                        : result == VK_ERROR_DEVICE_LOST          ? ": the GPU was reset or removed"
                                                                  : "";
    error_format(error, ERROR_SYSTEM, "Vulkan's %s failed with error %d%s", function, result,
                 cause);
}

static bool create_instance(Renderer *renderer, const RenderWindow *window, Error *error) {
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "ferry",
                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledExtensionCount = window->extension_count,
        .ppEnabledExtensionNames = window->extensions,
    };
    VkInstance instance;
    const RenderHost *host = window->host;
    if (host ? !host->create_instance(host->context, &info, &instance, error)
             : vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS && !no_driver(error))
        return false;
    renderer->instance = instance;
    return !window->create_surface ||
           window->create_surface(window->context, instance, &renderer->window.surface, error);
}

/* A queue family that draws and, if there is a window, presents. */
static bool find_family(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = !surface;
        if (surface)
            vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, surface, &presents);
        if (presents && families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return true;
    }
    return false;
}

static bool choose_device(Renderer *renderer, Error *error) {
    static const int ranks[] = {
        [VK_PHYSICAL_DEVICE_TYPE_CPU] = 1,          [VK_PHYSICAL_DEVICE_TYPE_OTHER] = 2,
        [VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU] = 3,  [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = 4,
        [VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = 5,
    };
    VkPhysicalDevice devices[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    if (vkEnumeratePhysicalDevices(renderer->instance, &count, devices) < 0)
        return no_driver(error);
    int best = 0;
    for (uint32_t i = 0, family; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.apiVersion < VK_API_VERSION_1_1 || ranks[properties.deviceType] <= best ||
            !find_family(devices[i], renderer->window.surface, &family))
            continue;
        best = ranks[properties.deviceType];
        renderer->physical = devices[i];
        renderer->family = family;
    }
    return best || no_driver(error);
}

static bool take_hosts_device(Renderer *renderer, const RenderHost *host, Error *error) {
    return host->choose_device(host->context, renderer->instance, &renderer->physical, error) &&
           (find_family(renderer->physical, renderer->window.surface, &renderer->family) ||
            error_set(
                error, ERROR_SYSTEM,
                "the headset's GPU cannot draw in this window; use --set headset.mirror=off"));
}

static bool has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL);
    VkExtensionProperties *offered = alloc_zeroed(count + 1, sizeof *offered);
    vkEnumerateDeviceExtensionProperties(physical, NULL, &count, offered);
    bool found = false;
    while (count--)
        found |= strcmp(offered[count].extensionName, name) == 0;
    free(offered);
    return found;
}

/* The pixels that a texel of a density map is to cover; zero if maps cannot serve ordinary images.
 */
static VkExtent2D find_density_texel(VkPhysicalDevice physical) {
    enum { WANTED = 32 };
    if (!has_extension(physical, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME))
        return (VkExtent2D){0};
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT can = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT};
    VkPhysicalDeviceFragmentDensityMapPropertiesEXT has = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT};
    vkGetPhysicalDeviceFeatures2(
        physical,
        &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &can});
    vkGetPhysicalDeviceProperties2(
        physical, &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                                 .pNext = &has});
    VkExtent2D least = has.minFragmentDensityTexelSize, most = has.maxFragmentDensityTexelSize;
    if (!can.fragmentDensityMap || !can.fragmentDensityMapNonSubsampledImages)
        return (VkExtent2D){0};
    return (VkExtent2D){MIN(MAX(least.width, WANTED), most.width),
                        MIN(MAX(least.height, WANTED), most.height)};
}

static bool can_read_in_order(VkPhysicalDevice physical) {
    VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT can = {
        .sType =
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_FEATURES_EXT};
    if (has_extension(physical, VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME))
        vkGetPhysicalDeviceFeatures2(
            physical, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                                   .pNext = &can});
    return can.rasterizationOrderColorAttachmentAccess;
}

static bool create_device(Renderer *renderer, const RenderHost *host, Error *error) {
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(renderer->physical, &offered);
    renderer->features.dualSrcBlend = offered.dualSrcBlend;
    renderer->features.logicOp = offered.logicOp;
    renderer->features.samplerAnisotropy = offered.samplerAnisotropy;
    renderer->features.occlusionQueryPrecise = offered.occlusionQueryPrecise;
    const char *extensions[3 + RENDER_DYNAMIC_STATE_EXTENSIONS];
    VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = renderer->family, .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &renderer->features,
    };
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT density = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT,
        .fragmentDensityMap = true, .fragmentDensityMapNonSubsampledImages = true};
    if (renderer->window.surface)
        extensions[info.enabledExtensionCount++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (renderer->density_texel.width) {
        extensions[info.enabledExtensionCount++] = VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME;
        info.pNext = &density;
    }
    RenderDynamicFeatures dynamic;
    if (render_dynamic_state_offered(renderer->physical, &dynamic)) {
        for (unsigned i = 0; i < RENDER_DYNAMIC_STATE_EXTENSIONS; i++)
            extensions[info.enabledExtensionCount++] = render_dynamic_state_extensions[i];
        dynamic.third.pNext = (void *)info.pNext;
        info.pNext = &dynamic;
    }
    VkPhysicalDeviceRasterizationOrderAttachmentAccessFeaturesEXT order = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_FEATURES_EXT,
        (void *)info.pNext, .rasterizationOrderColorAttachmentAccess = true};
    renderer->reads_in_order = can_read_in_order(renderer->physical);
    if (renderer->reads_in_order) {
        extensions[info.enabledExtensionCount++] =
            VK_EXT_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_EXTENSION_NAME;
        info.pNext = &order;
    }
    if (host)
        return host->create_device(host->context, renderer->physical, &info, &renderer->device,
                                   error);
    VK_TRY(vkCreateDevice, renderer->physical, &info, NULL, &renderer->device);
    return true;
}

/* Vulkan's loader unloads a driver with its last instance, and Mesa's software driver loses memory
 * each time. The launcher makes two renderers for each game. */
static void keep_driver_loaded(VkDevice device) {
    Dl_info driver;
    if (dladdr((void *)vkGetDeviceProcAddr(device, "vkCmdDraw"), &driver))
        dlopen(driver.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool render_device_create(Renderer *renderer, const RenderWindow *window, Error *error) {
    const RenderHost *host = window ? window->host : NULL;
    if (!create_instance(renderer, window ? window : &(RenderWindow){0}, error) ||
        !(host ? take_hosts_device(renderer, host, error) : choose_device(renderer, error)))
        return false;
    renderer->batch_count = host ? RENDER_HOSTED_BATCHES : RENDER_BATCHES;
    if (host)
        renderer->density_texel = find_density_texel(renderer->physical);
    if (!create_device(renderer, host, error))
        return false;
    render_dynamic_state_load(renderer);
    vkGetDeviceQueue(renderer->device, renderer->family, 0, &renderer->queue);
    return true;
}

VkPhysicalDeviceProperties render_device_properties(const Renderer *renderer) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(renderer->physical, &properties);
    return properties;
}

void render_device_destroy(Renderer *renderer) {
    if (renderer->device)
        keep_driver_loaded(renderer->device);
    vkDestroyDevice(renderer->device, NULL);
    if (renderer->window.surface)
        vkDestroySurfaceKHR(renderer->instance, renderer->window.surface, NULL);
    vkDestroyInstance(renderer->instance, NULL);
}

bool render_allocate(Renderer *renderer, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                     VkMemoryPropertyFlags preferred, VkDeviceMemory *memory, Error *error) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(renderer->physical, &kinds);
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkMemoryPropertyFlags wishes[] = {required | preferred, required};
    for (unsigned wish = 0; wish < COUNT_OF(wishes); wish++)
        for (uint32_t i = 0; i < kinds.memoryTypeCount; i++) {
            if (!(needs.memoryTypeBits >> i & 1) ||
                (kinds.memoryTypes[i].propertyFlags & wishes[wish]) != wishes[wish])
                continue;
            VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = needs.size, .memoryTypeIndex = i};
            result = vkAllocateMemory(renderer->device, &info, NULL, memory);
            if (result == VK_SUCCESS)
                return true;
        }
    return render_failed(error, "vkAllocateMemory", result);
}

bool render_image_create(Renderer *renderer, const VkImageCreateInfo *info, VkImage *image,
                         VkDeviceMemory *memory, VkImageView *view, Error *error) {
    VK_TRY(vkCreateImage, renderer->device, info, NULL, image);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(renderer->device, *image, &needs);
    if (!render_allocate(renderer, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, memory, error))
        return false;
    VK_TRY(vkBindImageMemory, renderer->device, *image, *memory, 0);
    VkImageViewCreateInfo whole = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = *image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = info->format,
        .subresourceRange = {render_aspect(info->format), 0, info->mipLevels, 0, 1}};
    VK_TRY(vkCreateImageView, renderer->device, &whole, NULL, view);
    return true;
}
