/* Turns a shader and its fixed state into a Vulkan pipeline. */
#include "render/pipeline.h"

#include "base/file.h"
#include "base/log.h"

static uint32_t list_attributes(const FrameLayout *layout,
                                VkVertexInputAttributeDescription *list) {
    static const VkFormat formats[] = {
        [FRAME_FORMAT_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
        [FRAME_FORMAT_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
        [FRAME_FORMAT_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [FRAME_FORMAT_BYTE4] = VK_FORMAT_R8G8B8A8_UINT,
    };
    uint32_t count = 0;
    for (uint32_t i = 0; i < FRAME_ATTRIBUTES; i++)
        if (layout->attributes[i].format)
            list[count++] = (VkVertexInputAttributeDescription){
                i, 0, formats[layout->attributes[i].format], layout->attributes[i].offset};
    return count;
}

static VkPipelineColorBlendAttachmentState blending(const FrameState *state, bool dual_source) {
    const VkBlendFactor factors[] = {
        [FRAME_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
        [FRAME_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
        [FRAME_FACTOR_SOURCE] = VK_BLEND_FACTOR_SRC_COLOR,
        [FRAME_FACTOR_INVERSE_SOURCE] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
        [FRAME_FACTOR_TARGET] = VK_BLEND_FACTOR_DST_COLOR,
        [FRAME_FACTOR_INVERSE_TARGET] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
        [FRAME_FACTOR_SOURCE_ALPHA] =
            dual_source ? VK_BLEND_FACTOR_SRC1_ALPHA : VK_BLEND_FACTOR_SRC_ALPHA,
        [FRAME_FACTOR_INVERSE_SOURCE_ALPHA] = dual_source ? VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA
                                                          : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        [FRAME_FACTOR_TARGET_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
        [FRAME_FACTOR_INVERSE_TARGET_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    };
    const VkColorComponentFlags rgb =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
    bool subtract = state->blend == FRAME_BLEND_SUBTRACT;
    VkBlendOp operation = subtract ? VK_BLEND_OP_REVERSE_SUBTRACT : VK_BLEND_OP_ADD;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = subtract || state->blend == FRAME_BLEND_ADD,
        .srcColorBlendFactor = factors[state->source_factor],
        .dstColorBlendFactor = factors[state->target_factor],
        .colorBlendOp = operation,
        .srcAlphaBlendFactor = factors[state->source_alpha_factor],
        .dstAlphaBlendFactor = factors[state->target_alpha_factor],
        .alphaBlendOp =
            state->target_alpha_factor == FRAME_FACTOR_ZERO ? VK_BLEND_OP_ADD : operation,
        .colorWriteMask =
            (state->keep_color ? 0 : rgb) | (state->keep_alpha ? 0 : VK_COLOR_COMPONENT_A_BIT),
    };
}

static VkPipelineDepthStencilStateCreateInfo depth_test(const FrameState *state) {
    static const VkCompareOp compares[] = {
        [FRAME_COMPARE_ALWAYS] = VK_COMPARE_OP_ALWAYS,
        [FRAME_COMPARE_NEVER] = VK_COMPARE_OP_NEVER,
        [FRAME_COMPARE_LESS] = VK_COMPARE_OP_LESS,
        [FRAME_COMPARE_EQUAL] = VK_COMPARE_OP_EQUAL,
        [FRAME_COMPARE_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
        [FRAME_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
        [FRAME_COMPARE_NOT_EQUAL] = VK_COMPARE_OP_NOT_EQUAL,
        [FRAME_COMPARE_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
    };
    return (VkPipelineDepthStencilStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state->depth_write || state->depth_compare != FRAME_COMPARE_ALWAYS,
        .depthWriteEnable = state->depth_write,
        .depthCompareOp = compares[state->depth_compare],
    };
}

static VkPipelineRasterizationStateCreateInfo rasterization(const FrameState *state) {
    return (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = state->cull == FRAME_CULL_ALL ? VK_CULL_MODE_FRONT_AND_BACK
                    : state->cull                 ? VK_CULL_MODE_FRONT_BIT
                                                  : VK_CULL_MODE_NONE,
        .frontFace = state->cull == FRAME_CULL_CLOCKWISE ? VK_FRONT_FACE_CLOCKWISE
                                                         : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1,
    };
}

/* The state that every pipeline has. */
static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};

/* Every pipeline has the first two. */
static const VkDynamicState dynamic_states[] = {
    VK_DYNAMIC_STATE_VIEWPORT,
    VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_CULL_MODE_EXT,
    VK_DYNAMIC_STATE_FRONT_FACE_EXT,
    VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE_EXT,
    VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE_EXT,
    VK_DYNAMIC_STATE_DEPTH_COMPARE_OP_EXT,
    VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT,
    VK_DYNAMIC_STATE_LOGIC_OP_EXT,
    VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT,
    VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT,
    VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT,
};

static bool uses_logic(const Renderer *renderer, const FrameState *state) {
    if (state->blend == FRAME_BLEND_LOGIC && !renderer->features.logicOp)
        log_unimplemented("This Vulkan driver has no logic operations, so they draw as copies");
    return state->blend == FRAME_BLEND_LOGIC && renderer->features.logicOp;
}

void render_set_state(const Renderer *renderer, VkCommandBuffer commands, const FrameState *state) {
    const RenderDynamicState *set = &renderer->dynamic_state;
    VkPipelineRasterizationStateCreateInfo raster = rasterization(state);
    VkPipelineDepthStencilStateCreateInfo depth = depth_test(state);
    VkPipelineColorBlendAttachmentState target = blending(state, renderer->features.dualSrcBlend);
    set->cull_mode(commands, raster.cullMode);
    set->front_face(commands, raster.frontFace);
    set->depth_test(commands, depth.depthTestEnable);
    set->depth_write(commands, depth.depthWriteEnable);
    set->depth_compare(commands, depth.depthCompareOp);
    set->logic_enable(commands, uses_logic(renderer, state));
    set->logic(commands, state->logic);
    set->blend_enable(commands, 0, 1, &target.blendEnable);
    set->blend_equation(
        commands, 0, 1,
        &(VkColorBlendEquationEXT){target.srcColorBlendFactor, target.dstColorBlendFactor,
                                   target.colorBlendOp, target.srcAlphaBlendFactor,
                                   target.dstAlphaBlendFactor, target.alphaBlendOp});
    set->write_mask(commands, 0, 1, &target.colorWriteMask);
}

/* `info` has the stages and the pass. */
static bool create_pipeline(const Renderer *renderer, const RenderRecipe *recipe,
                            VkGraphicsPipelineCreateInfo info, VkPipeline *pipeline, Error *error) {
    const FrameState *state = &recipe->state;
    VkVertexInputAttributeDescription attributes[FRAME_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = recipe->layout.stride != 0,
        .pVertexBindingDescriptions =
            &(VkVertexInputBindingDescription){.stride = recipe->layout.stride},
        .vertexAttributeDescriptionCount = list_attributes(&recipe->layout, attributes),
        .pVertexAttributeDescriptions = attributes,
    };
    VkPipelineRasterizationStateCreateInfo raster = rasterization(state);
    VkPipelineDepthStencilStateCreateInfo depth = depth_test(state);
    VkPipelineColorBlendAttachmentState target = blending(state, renderer->features.dualSrcBlend);
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .flags =
            recipe->variant.options & RENDER_READS_TARGET
                ? VK_PIPELINE_COLOR_BLEND_STATE_CREATE_RASTERIZATION_ORDER_ATTACHMENT_ACCESS_BIT_EXT
                : 0,
        .logicOpEnable = uses_logic(renderer, state),
        .logicOp = state->logic, /* VkLogicOp is the same truth table. */
        .attachmentCount = recipe->variant.targets.color != VK_FORMAT_UNDEFINED,
        .pAttachments = &target,
    };
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = recipe->variant.targets.samples};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = recipe->dynamic ? COUNT_OF(dynamic_states) : 2,
        .pDynamicStates = dynamic_states};
    info.pVertexInputState = &input;
    info.pInputAssemblyState = &triangles;
    info.pViewportState = &one_viewport;
    info.pRasterizationState = &raster;
    info.pMultisampleState = &samples;
    info.pDepthStencilState = &depth;
    info.pColorBlendState = &blend;
    info.pDynamicState = &dynamic;
    VK_TRY(vkCreateGraphicsPipelines, renderer->device, renderer->pipeline_cache, 1, &info, NULL,
           pipeline);
    return true;
}

static bool create_module(const Renderer *renderer, unsigned options, const char *source,
                          uint64_t *name, VkPipelineShaderStageCreateInfo *stage, Error *error) {
    Bytes code;
    if (!render_compile(renderer->compiler, stage->stage, options, source, name, &code, error))
        return false;
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size, .pCode = (const void *)code.data};
    VkResult result = vkCreateShaderModule(renderer->device, &info, NULL, &stage->module);
    file_free(&code);
    return result == VK_SUCCESS || render_failed(error, "vkCreateShaderModule", result);
}

bool render_pipeline_build(const Renderer *renderer, RenderRecipe *recipe,
                           const FrameShader *source, VkRenderPass pass, VkPipeline *pipeline,
                           Error *error) {
    const char *texts[] = {source ? source->vertex : NULL, source ? source->fragment : NULL};
    VkPipelineShaderStageCreateInfo stages[COUNT_OF(texts)];
    bool built = true;
    for (unsigned i = 0; i < COUNT_OF(stages); i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
            .pName = "main"};
        built = built && create_module(renderer, recipe->variant.options, texts[i],
                                       &recipe->code[i], &stages[i], error);
    }
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .stageCount = COUNT_OF(stages), .pStages = stages,
                                         .layout = renderer->pipeline_layout, .renderPass = pass};
    built = built && create_pipeline(renderer, recipe, info, pipeline, error);
    for (unsigned i = 0; i < COUNT_OF(stages); i++)
        vkDestroyShaderModule(renderer->device, stages[i].module, NULL);
    return built;
}
