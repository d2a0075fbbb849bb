/* A Vulkan layer that pretends that the driver has fragment density maps, which no software driver
 * does. Below the validation layer, it lets that check how they are used. It ignores them, and sets
 * DENSITY_PASS in the environment when a render pass has one. */
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#define NEXT(name) ((PFN_##name)next_of_instance(instance, #name))
#define NEXT_OF(device, name) ((PFN_##name)next_of_device(device, #name))

static VkInstance instance;
static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;
static PFN_vkEnumerateDeviceExtensionProperties list_next;
static PFN_vkGetPhysicalDeviceFeatures2 features_next;
static PFN_vkGetPhysicalDeviceProperties2 properties_next;
static PFN_vkGetPhysicalDeviceFormatProperties2 format_next;
static PFN_vkCreateDevice create_device_next;

static void *find(const void *chain, VkStructureType type) {
    for (VkBaseOutStructure link; chain; chain = link.pNext) {
        memcpy(&link, chain, sizeof link);
        if (link.sType == type)
            return (void *)chain;
    }
    return NULL;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *made) {
    VkLayerInstanceCreateInfo *link = find(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find(link->pNext, link->sType);
    next_of_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    instance = NULL;
    VkResult result = NEXT(vkCreateInstance)(info, allocator, made);
    instance = *made;
    list_next = NEXT(vkEnumerateDeviceExtensionProperties);
    features_next = NEXT(vkGetPhysicalDeviceFeatures2);
    properties_next = NEXT(vkGetPhysicalDeviceProperties2);
    format_next = NEXT(vkGetPhysicalDeviceFormatProperties2);
    create_device_next = NEXT(vkCreateDevice);
    return result;
}

static VkResult list_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                                VkExtensionProperties *all) {
    *count -= all != NULL;
    VkResult result = list_next(physical, layer, count, all);
    if (all)
        all[*count] = (VkExtensionProperties){VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME, 1};
    ++*count;
    return result;
}

static void get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *all) {
    features_next(physical, all);
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT *own =
        find(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT);
    if (own)
        own->fragmentDensityMap = own->fragmentDensityMapNonSubsampledImages = VK_TRUE;
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all) {
    properties_next(physical, all);
    VkPhysicalDeviceFragmentDensityMapPropertiesEXT *own =
        find(all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT);
    if (own)
        own->minFragmentDensityTexelSize = own->maxFragmentDensityTexelSize = (VkExtent2D){8, 8};
}

static void get_format(VkPhysicalDevice physical, VkFormat format, VkFormatProperties2 *all) {
    format_next(physical, format, all);
    VkFormatProperties3 *more = find(all, VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3);
    all->formatProperties.optimalTilingFeatures |= VK_FORMAT_FEATURE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    if (more)
        more->optimalTilingFeatures |= VK_FORMAT_FEATURE_FRAGMENT_DENSITY_MAP_BIT_EXT;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = find(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    while (link->function != VK_LAYER_LINK_INFO)
        link = find(link->pNext, link->sType);
    next_of_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    /* The loader drops the extension, but not its features. */
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT *own =
        find(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT);
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT asked = *own;
    own->fragmentDensityMap = own->fragmentDensityMapNonSubsampledImages = VK_FALSE;
    VkResult result = create_device_next(physical, info, allocator, device);
    *own = asked;
    return result;
}

static VkResult create_pass(VkDevice device, const VkRenderPassCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkRenderPass *pass) {
    if (find(info, VK_STRUCTURE_TYPE_RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT))
        setenv("DENSITY_PASS", "1", 1);
    return NEXT_OF(device, vkCreateRenderPass)(device, info, allocator, pass);
}

static PFN_vkVoidFunction of_device(VkDevice device, const char *name) {
    return strcmp(name, "vkCreateRenderPass") == 0 ? (PFN_vkVoidFunction)create_pass
                                                   : next_of_device(device, name);
}

static PFN_vkVoidFunction of_instance(VkInstance asked, const char *name) {
    static const struct {
        const char *name;
        void *function;
    } own[] = {
        {"vkCreateInstance", create_instance},
        {"vkEnumerateDeviceExtensionProperties", list_extensions},
        {"vkGetPhysicalDeviceFeatures2", get_features},
        {"vkGetPhysicalDeviceProperties2", get_properties},
        {"vkGetPhysicalDeviceFormatProperties2", get_format},
        {"vkCreateDevice", create_device},
    };
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return next_of_instance(asked, name);
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = of_instance;
    pVersionStruct->pfnGetDeviceProcAddr = of_device;
    return VK_SUCCESS;
}
