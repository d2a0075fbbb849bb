#include "render/renderer.h"

/* Each set is up to two runs of bindings. */
static const struct {
    VkDescriptorType type;
    uint32_t count;
    VkShaderStageFlags stages;
} sets[][2] = {
    [RENDER_SET_BLOCKS] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, RENDER_BLOCKS,
                            RENDER_BOTH_STAGES}},
    [RENDER_SET_TEXTURES] = {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, FRAME_TEXTURES,
                              RENDER_BOTH_STAGES}},
    [RENDER_SET_GENERAL] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, RENDER_BOTH_STAGES},
                            {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT}},
    [RENDER_SET_TARGET] = {{VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 1, VK_SHADER_STAGE_FRAGMENT_BIT}},
};

static bool create_set_layout(Renderer *renderer, unsigned set, Error *error) {
    VkDescriptorSetLayoutBinding bindings[FRAME_TEXTURES + FRAME_BLOCKS];
    uint32_t count = 0;
    for (unsigned run = 0; run < COUNT_OF(sets[set]); run++)
        for (uint32_t i = 0; i < sets[set][run].count; i++, count++)
            bindings[count] = (VkDescriptorSetLayoutBinding){count, sets[set][run].type, 1,
                                                             sets[set][run].stages, NULL};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count, .pBindings = bindings};
    VK_TRY(vkCreateDescriptorSetLayout, renderer->device, &info, NULL, &renderer->set_layouts[set]);
    return true;
}

bool render_layouts_create(Renderer *renderer, Error *error) {
    for (unsigned set = 0; set < COUNT_OF(sets); set++)
        if (!create_set_layout(renderer, set, error))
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
