/* The extensions that let commands set all of FrameState. They are taken together or not at all. */
#include "render/renderer.h"

const char *const render_dynamic_state_extensions[RENDER_DYNAMIC_STATE_EXTENSIONS] = {
    VK_EXT_EXTENDED_DYNAMIC_STATE_EXTENSION_NAME,
    VK_EXT_EXTENDED_DYNAMIC_STATE_2_EXTENSION_NAME,
    VK_EXT_EXTENDED_DYNAMIC_STATE_3_EXTENSION_NAME,
};

/* The features of an extension that a driver lacks stay false. */
bool render_dynamic_state_offered(VkPhysicalDevice physical, RenderDynamicFeatures *features) {
    *features = (RenderDynamicFeatures){
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTENDED_DYNAMIC_STATE_FEATURES_EXT,
         .pNext = &features->second},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTENDED_DYNAMIC_STATE_2_FEATURES_EXT,
         .pNext = &features->third},
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTENDED_DYNAMIC_STATE_3_FEATURES_EXT},
    };
    VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &features->first};
    vkGetPhysicalDeviceFeatures2(physical, &all);
    return features->first.extendedDynamicState && features->second.extendedDynamicState2LogicOp &&
           features->third.extendedDynamicState3LogicOpEnable &&
           features->third.extendedDynamicState3ColorBlendEnable &&
           features->third.extendedDynamicState3ColorBlendEquation &&
           features->third.extendedDynamicState3ColorWriteMask;
}

void render_dynamic_state_load(Renderer *renderer) {
    if (!render_dynamic_state_offered(renderer->physical, &(RenderDynamicFeatures){0}))
        return;
#define COMMAND(name)                                                                              \
    (PFN_vkCmdSet##name##EXT) vkGetDeviceProcAddr(renderer->device, "vkCmdSet" #name "EXT")
    renderer->dynamic_state = (RenderDynamicState){
        COMMAND(CullMode),         COMMAND(FrontFace),        COMMAND(DepthTestEnable),
        COMMAND(DepthWriteEnable), COMMAND(DepthCompareOp),   COMMAND(LogicOpEnable),
        COMMAND(LogicOp),          COMMAND(ColorBlendEnable), COMMAND(ColorBlendEquation),
        COMMAND(ColorWriteMask),
    };
#undef COMMAND
}
