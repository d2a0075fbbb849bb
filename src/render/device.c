/* The Vulkan instance and device. */
#include "render/renderer.h"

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
        .enabledExtensionCount = window ? window->extension_count : 0,
        .ppEnabledExtensionNames = window ? window->extensions : NULL,
    };
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS)
        return no_driver(error);
    renderer->instance = instance;
    return !window ||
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

bool render_device_create(Renderer *renderer, const RenderWindow *window, Error *error) {
    if (!create_instance(renderer, window, error) || !choose_device(renderer, error))
        return false;
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(renderer->physical, &offered);
    renderer->features.dualSrcBlend = offered.dualSrcBlend;
    renderer->features.logicOp = offered.logicOp;
    VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = renderer->family, .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = window != NULL,
        .ppEnabledExtensionNames = &(const char *){VK_KHR_SWAPCHAIN_EXTENSION_NAME},
        .pEnabledFeatures = &renderer->features,
    };
    VK_TRY(vkCreateDevice, renderer->physical, &info, NULL, &renderer->device);
    vkGetDeviceQueue(renderer->device, renderer->family, 0, &renderer->queue);
    return true;
}

void render_device_destroy(Renderer *renderer) {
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
