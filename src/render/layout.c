#include "render/renderer.h"

static bool create_set_layout(Renderer *renderer, unsigned set, VkDescriptorType type,
                              uint32_t count, Error *error) {
    VkDescriptorSetLayoutBinding bindings[FRAME_TEXTURES + FRAME_BLOCKS];
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i, type, 1,
            set == RENDER_SET_TARGET ? VK_SHADER_STAGE_FRAGMENT_BIT : RENDER_BOTH_STAGES, NULL};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count, .pBindings = bindings};
    VK_TRY(vkCreateDescriptorSetLayout, renderer->device, &info, NULL, &renderer->set_layouts[set]);
    return true;
}

bool render_layouts_create(Renderer *renderer, Error *error) {
    if (!create_set_layout(renderer, RENDER_SET_BLOCKS, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                           RENDER_BLOCKS, error) ||
        !create_set_layout(renderer, RENDER_SET_TEXTURES, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                           FRAME_TEXTURES, error) ||
        !create_set_layout(renderer, RENDER_SET_GENERAL, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC,
                           RENDER_GENERAL_BUFFERS, error) ||
        !create_set_layout(renderer, RENDER_SET_TARGET, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 1,
                           error))
        return false;
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = COUNT_OF(renderer->set_layouts),
        .pSetLayouts = renderer->set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){RENDER_BOTH_STAGES, 0, sizeof(RenderConstants)},
    };
    VK_TRY(vkCreatePipelineLayout, renderer->device, &info, NULL, &renderer->pipeline_layout);
    return true;
}

void render_layouts_destroy(Renderer *renderer) {
    vkDestroyPipelineLayout(renderer->device, renderer->pipeline_layout, NULL);
    for (unsigned i = 0; i < COUNT_OF(renderer->set_layouts); i++)
        vkDestroyDescriptorSetLayout(renderer->device, renderer->set_layouts[i], NULL);
}
