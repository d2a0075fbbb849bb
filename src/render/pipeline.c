/* A Vulkan pipeline for each shader and fixed state that frames use. */
#include "base/file.h"
#include "base/log.h"
#include "render/renderer.h"

#include <string.h>

static const char cache_name[] = "pipelines";

typedef struct Variant {
    FrameState state;
    RenderTargets targets;
    VkPipeline pipeline;
} Variant;

typedef struct Shader {
    FrameShader *source;
    unsigned options;
    VkPipelineShaderStageCreateInfo stages[2];
    ARRAY(Variant) variants;
    uint64_t used; /* The serial of the last batch that named it. */
} Shader;

bool render_pipelines_create(Renderer *renderer, Error *error) {
    renderer->compiler = render_compiler_create(renderer->features.dualSrcBlend);
    /* A driver ignores data that another one wrote. */
    Bytes saved = render_cache_read(cache_name);
    VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = saved.size, .pInitialData = saved.data};
    VkResult result =
        vkCreatePipelineCache(renderer->device, &info, NULL, &renderer->pipeline_cache);
    file_free(&saved);
    return result == VK_SUCCESS || render_failed(error, "vkCreatePipelineCache", result);
}

static void save_pipeline_cache(Renderer *renderer) {
    size_t size = 0;
    vkGetPipelineCacheData(renderer->device, renderer->pipeline_cache, &size, NULL);
    uint8_t *data = alloc_zeroed(size + 1, 1);
    if (vkGetPipelineCacheData(renderer->device, renderer->pipeline_cache, &size, data) ==
        VK_SUCCESS)
        render_cache_write(cache_name, (Bytes){data, size});
    free(data);
}

static bool destroy_shader(void *context, void *value) {
    VkDevice device = ((Renderer *)context)->device;
    Shader *shader = value;
    array_each(variant, &shader->variants) {
        vkDestroyPipeline(device, variant->pipeline, NULL);
    }
    for (unsigned i = 0; i < COUNT_OF(shader->stages); i++)
        vkDestroyShaderModule(device, shader->stages[i].module, NULL);
    render_unkeep(&shader->source->references);
    frame_shader_release(shader->source);
    free(shader->variants.items);
    free(shader);
    return true;
}

static bool destroy_if_orphaned(void *context, void *value) {
    Shader *shader = value;
    return render_is_orphan(shader->source->references) &&
           render_batch_retired(context, shader->used) && destroy_shader(context, value);
}

void render_pipelines_sweep(Renderer *renderer) {
    map_sweep(&renderer->shaders, destroy_if_orphaned, renderer);
}

void render_pipelines_destroy(Renderer *renderer) {
    if (renderer->pipelines_added)
        save_pipeline_cache(renderer);
    map_sweep(&renderer->shaders, destroy_shader, renderer);
    map_clear(&renderer->shaders, NULL);
    vkDestroyPipelineCache(renderer->device, renderer->pipeline_cache, NULL);
    if (renderer->compiler)
        render_compiler_destroy(renderer->compiler);
}

static bool create_stage(Renderer *renderer, VkShaderStageFlagBits kind, unsigned options,
                         const char *source, VkPipelineShaderStageCreateInfo *stage, Error *error) {
    Bytes code;
    if (!render_compile(renderer->compiler, kind, options, source, &code, error))
        return false;
    *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind, .pName = "main"};
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size, .pCode = (const void *)code.data};
    VK_TRY(vkCreateShaderModule, renderer->device, &info, NULL, &stage->module);
    return true;
}

static Shader *find_shader(Renderer *renderer, FrameShader *source, unsigned options,
                           Error *error) {
    Shader *shader = map_get(&renderer->shaders, source->hash + options);
    if (shader)
        return shader;
    shader = alloc_zeroed(1, sizeof *shader);
    shader->source = source;
    render_keep(&source->references);
    shader->options = options;
    if (!create_stage(renderer, VK_SHADER_STAGE_VERTEX_BIT, options, source->vertex,
                      &shader->stages[0], error) ||
        !create_stage(renderer, VK_SHADER_STAGE_FRAGMENT_BIT, options, source->fragment,
                      &shader->stages[1], error)) {
        destroy_shader(renderer, shader);
        return NULL;
    }
    map_put(&renderer->shaders, source->hash + options, shader);
    return shader;
}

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
        .cullMode = state->cull ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_NONE,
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
static const VkPipelineDynamicStateCreateInfo dynamic_view = {
    VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
    .pDynamicStates =
        (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};

static bool create_pipeline(Renderer *renderer, const Shader *shader, Variant *variant,
                            Error *error) {
    const FrameState *state = &variant->state;
    bool logic = state->blend == FRAME_BLEND_LOGIC;
    if (logic && !renderer->features.logicOp)
        log_unimplemented("This Vulkan driver has no logic operations, so they draw as copies");
    VkVertexInputAttributeDescription attributes[FRAME_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = shader->source->layout.stride != 0,
        .pVertexBindingDescriptions =
            &(VkVertexInputBindingDescription){.stride = shader->source->layout.stride},
        .vertexAttributeDescriptionCount = list_attributes(&shader->source->layout, attributes),
        .pVertexAttributeDescriptions = attributes,
    };
    VkPipelineRasterizationStateCreateInfo raster = rasterization(state);
    VkPipelineDepthStencilStateCreateInfo depth = depth_test(state);
    VkPipelineColorBlendAttachmentState target = blending(state, renderer->features.dualSrcBlend);
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .logicOpEnable = logic && renderer->features.logicOp,
        .logicOp = state->logic, /* VkLogicOp is the same truth table. */
        .attachmentCount = variant->targets.color != VK_FORMAT_UNDEFINED,
        .pAttachments = &target,
    };
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = variant->targets.samples};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = COUNT_OF(shader->stages),
        .pStages = shader->stages,
        .pVertexInputState = &input,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_view,
        .layout = renderer->pipeline_layout,
    };
    if (!render_pass(renderer, variant->targets, &info.renderPass, error))
        return false;
    VK_TRY(vkCreateGraphicsPipelines, renderer->device, renderer->pipeline_cache, 1, &info, NULL,
           &variant->pipeline);
    renderer->pipelines_added = true;
    return true;
}

bool render_pipeline(Renderer *renderer, const FrameMaterial *material, const RenderVariant *wanted,
                     VkPipeline *pipeline, Error *error) {
    Shader *shader = find_shader(renderer, material->shader, wanted->options, error);
    if (!shader)
        return false;
    shader->used = renderer->serial;
    array_each(known, &shader->variants) {
        *pipeline = known->pipeline;
        if (!memcmp(&known->targets, &wanted->targets, sizeof known->targets) &&
            !memcmp(&known->state, &material->state, sizeof known->state))
            return true;
    }
    Variant variant = {material->state, wanted->targets, VK_NULL_HANDLE};
    if (!create_pipeline(renderer, shader, &variant, error))
        return false;
    array_push(&shader->variants, variant);
    *pipeline = variant.pipeline;
    return true;
}
