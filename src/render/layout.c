#include "render/renderer.h"

static bool create_set_layout(Renderer *renderer, unsigned set, VkDescriptorType type,
                              uint32_t count, Error *error) {
    VkDescriptorSetLayoutBinding bindings[FRAME_TEXTURES + FRAME_BLOCKS];
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i, type, 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = count, .pBindings = bindings};
    VK_TRY(vkCreateDescriptorSetLayout, renderer->device, &info, NULL, &renderer->set_layouts[set]);
    return true;
}

/* A pass keeps what its targets held, and leaves them ready to be sampled. */
static bool create_pass(Renderer *renderer, bool has_depth, Error *error) {
    VkAttachmentDescription targets[2];
    for (unsigned i = 0; i < 2; i++)
        targets[i] = (VkAttachmentDescription){
            .format = i ? RENDER_DEPTH_FORMAT : RENDER_COLOR_FORMAT,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = RENDER_AT_REST,
            .finalLayout = RENDER_AT_REST,
        };
    const VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth = {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags uses = writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                               VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                               VK_ACCESS_SHADER_READ_BIT;
    VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1 + has_depth,
        .pAttachments = targets,
        .subpassCount = 1,
        .pSubpasses = &(VkSubpassDescription){.colorAttachmentCount = 1,
                                              .pColorAttachments = &color,
                                              .pDepthStencilAttachment = has_depth ? &depth : NULL},
        .dependencyCount = 2,
        .pDependencies =
            (VkSubpassDependency[]){{VK_SUBPASS_EXTERNAL, 0, stages, stages, writes, uses, 0},
                                    {0, VK_SUBPASS_EXTERNAL, stages, stages, writes, uses, 0}},
    };
    VK_TRY(vkCreateRenderPass, renderer->device, &info, NULL, &renderer->passes[has_depth]);
    return true;
}

bool render_layouts_create(Renderer *renderer, Error *error) {
    if (!create_set_layout(renderer, RENDER_SET_BLOCKS, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                           FRAME_BLOCKS, error) ||
        !create_set_layout(renderer, RENDER_SET_TEXTURES, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                           FRAME_TEXTURES, error))
        return false;
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = COUNT_OF(renderer->set_layouts),
        .pSetLayouts = renderer->set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0,
                                                      sizeof((FrameView *)0)->projection},
    };
    VK_TRY(vkCreatePipelineLayout, renderer->device, &info, NULL, &renderer->pipeline_layout);
    VkSamplerCreateInfo sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .maxLod = VK_LOD_CLAMP_NONE};
    VK_TRY(vkCreateSampler, renderer->device, &sampler, NULL, &renderer->sampler);
    return create_pass(renderer, false, error) && create_pass(renderer, true, error);
}

void render_layouts_destroy(Renderer *renderer) {
    vkDestroySampler(renderer->device, renderer->sampler, NULL);
    vkDestroyPipelineLayout(renderer->device, renderer->pipeline_layout, NULL);
    for (unsigned i = 0; i < 2; i++) {
        vkDestroyRenderPass(renderer->device, renderer->passes[i], NULL);
        vkDestroyDescriptorSetLayout(renderer->device, renderer->set_layouts[i], NULL);
    }
}
