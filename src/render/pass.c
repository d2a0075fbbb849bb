/* Render passes, samplers and tools, each made when it is first wanted. */
#include "render/renderer.h"

#include <math.h>

extern const char render_glsl_cover[], render_glsl_mask[], render_glsl_show[],
    render_glsl_transfer[];

static VkAttachmentDescription describe(RenderTargets targets, VkFormat format,
                                        VkImageLayout layout) {
    return (VkAttachmentDescription){
        .format = format,
        .samples = targets.samples,
        .loadOp = targets.clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = targets.clears ? VK_IMAGE_LAYOUT_UNDEFINED : RENDER_AT_REST,
        .finalLayout = targets.external ? layout : RENDER_AT_REST,
    };
}

static bool create_pass(Renderer *renderer, RenderPass *pass, Error *error) {
    RenderTargets targets = pass->targets;
    VkAttachmentDescription attachments[3];
    uint32_t count = 0;
    const VkAttachmentReference color = {count, targets.reads_color
                                                    ? VK_IMAGE_LAYOUT_GENERAL
                                                    : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    if (targets.color)
        attachments[count++] = describe(targets, targets.color, color.layout);
    const VkAttachmentReference depth = {count, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    if (targets.depth)
        attachments[count++] = describe(targets, targets.depth, depth.layout);
    const VkImageLayout density_layout = VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
    VkRenderPassFragmentDensityMapCreateInfoEXT density = {
        VK_STRUCTURE_TYPE_RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT,
        .fragmentDensityMapAttachment = {count, density_layout}};
    if (targets.foveated)
        attachments[count++] = (VkAttachmentDescription){
            .format = VK_FORMAT_R8G8_UNORM,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = density_layout,
            .finalLayout = density_layout,
        };
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags uses = writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                               VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                               VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_INPUT_ATTACHMENT_READ_BIT;
    VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        targets.foveated ? &density : NULL,
        .attachmentCount = count,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses =
            &(VkSubpassDescription){
                .flags =
                    targets.reads_color
                        ? VK_SUBPASS_DESCRIPTION_RASTERIZATION_ORDER_ATTACHMENT_COLOR_ACCESS_BIT_EXT
                        : 0,
                .inputAttachmentCount = targets.reads_color,
                .pInputAttachments = &color,
                .colorAttachmentCount = targets.color != VK_FORMAT_UNDEFINED,
                .pColorAttachments = &color,
                .pDepthStencilAttachment = targets.depth ? &depth : NULL},
        .dependencyCount = 2,
        .pDependencies =
            (VkSubpassDependency[]){{VK_SUBPASS_EXTERNAL, 0, stages, stages, writes, uses, 0},
                                    {0, VK_SUBPASS_EXTERNAL, stages, stages, writes, uses, 0}},
    };
    VK_TRY(vkCreateRenderPass, renderer->device, &info, NULL, &pass->pass);
    return true;
}

bool render_pass(Renderer *renderer, RenderTargets targets, VkRenderPass *pass, Error *error) {
    array_each(known, &renderer->passes) {
        *pass = known->pass;
        if (!memcmp(&known->targets, &targets, sizeof targets))
            return true;
    }
    RenderPass made = {targets, VK_NULL_HANDLE};
    if (!create_pass(renderer, &made, error))
        return false;
    array_push(&renderer->passes, made);
    *pass = made.pass;
    return true;
}

bool render_pass_begin(Renderer *renderer, RenderBatch *batch, const RenderSurface *color,
                       const RenderSurface *depth, RenderTargets *targets, Error *error) {
    RenderShape shape = (color ? color : depth)->shape;
    VkImageView views[3];
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .pAttachments = views, .width = shape.width,
                                    .height = shape.height, .layers = 1};
    targets->color = color ? color->format : VK_FORMAT_UNDEFINED;
    targets->depth = depth ? depth->format : VK_FORMAT_UNDEFINED;
    targets->samples = shape.samples;
    if (color)
        views[info.attachmentCount++] = color->view;
    if (depth)
        views[info.attachmentCount++] = depth->view;
    if (color && targets->foveated)
        views[info.attachmentCount++] = color->density;
    if (!render_pass(renderer, *targets, &info.renderPass, error))
        return false;
    static const VkClearValue zeros[2];
    VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = info.renderPass,
        .renderArea.extent = {shape.width, shape.height},
        .clearValueCount = targets->clears ? COUNT_OF(zeros) : 0, .pClearValues = zeros};
    VK_TRY(vkCreateFramebuffer, renderer->device, &info, NULL, &begin.framebuffer);
    array_push(&batch->scraps.framebuffers, begin.framebuffer);
    vkCmdBeginRenderPass(batch->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    return true;
}

bool render_sampler(Renderer *renderer, unsigned kind, unsigned anisotropy, VkSampler *sampler,
                    Error *error) {
    static const VkSamplerAddressMode wraps[1 << FRAME_SAMPLER_T] = {
        [FRAME_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [FRAME_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [FRAME_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    /* Drivers filter linearly whenever they filter anisotropically, which would blur pixel art. */
    const unsigned linear = FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY;
    bool slants = anisotropy > 1 && renderer->features.samplerAnisotropy && !(~kind & linear);
    unsigned power = slants ? MIN(31 - __builtin_clz(anisotropy), RENDER_ANISOTROPIES - 1) : 0;
    VkSampler *known = &renderer->samplers[power][kind % FRAME_SAMPLERS];
    if (!*known) {
        VkSamplerCreateInfo info = {
            VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = kind & FRAME_SAMPLER_MAGNIFY ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .minFilter = kind & FRAME_SAMPLER_MINIFY ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .mipmapMode = slants || kind & FRAME_SAMPLER_LEVELS ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = wraps[kind % COUNT_OF(wraps)],
            .addressModeV = wraps[(kind >> FRAME_SAMPLER_T) % COUNT_OF(wraps)],
            .anisotropyEnable = slants,
            .maxAnisotropy = fminf((float)(1 << power), renderer->limits.maxSamplerAnisotropy),
            .maxLod = VK_LOD_CLAMP_NONE,
        };
        VK_TRY(vkCreateSampler, renderer->device, &info, NULL, known);
    }
    *sampler = *known;
    return true;
}

static const struct {
    const char *defines, *text;
    uint8_t sampler;
} tools[RENDER_TOOLS] = {
    [RENDER_TOOL_COLOR] = {"", render_glsl_transfer, 0},
    [RENDER_TOOL_DEPTH] = {"#define DEPTH\n", render_glsl_transfer, 0},
    [RENDER_TOOL_RESOLVE_COLOR] = {"#define RESOLVES\n", render_glsl_transfer, 0},
    [RENDER_TOOL_RESOLVE_DEPTH] = {"#define RESOLVES\n#define DEPTH\n", render_glsl_transfer, 0},
    [RENDER_TOOL_SHOW] = {"", render_glsl_show, FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY},
    [RENDER_TOOL_SHARPEN] = {"#define SHARPENS\n", render_glsl_show,
                             FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY},
    [RENDER_TOOL_FILTER] = {"#define FILTERS\n", render_glsl_show,
                            FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY},
    [RENDER_TOOL_FILTER_AND_SHARPEN] = {"#define FILTERS\n#define SHARPENS\n", render_glsl_show,
                                        FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY},
    [RENDER_TOOL_MASK] = {"", "void main() { frame_output(vec4(0), 1.0); }", 0},
};

static FrameShader *tool_shader(Renderer *renderer, RenderTool tool) {
    if (!renderer->tools[tool]) {
        char *text = alloc_printf("%s%s", tools[tool].defines, tools[tool].text);
        renderer->tools[tool] = frame_shader_create(
            &(FrameLayout){0}, tool == RENDER_TOOL_MASK ? render_glsl_mask : render_glsl_cover,
            text);
        free(text);
    }
    return renderer->tools[tool];
}

bool render_tool(Renderer *renderer, RenderBatch *batch, RenderTool tool, RenderTargets targets,
                 VkRect2D area, const RenderSurface *source, const RenderConstants *constants,
                 Error *error) {
    FrameMaterial material = {tool_shader(renderer, tool), .state.depth_write = targets.depth};
    VkDescriptorImageInfo images[FRAME_TEXTURES] = {{NULL, source->view, RENDER_AT_REST}};
    VkPipeline pipeline;
    if (!render_sampler(renderer, tools[tool].sampler, 1, &images->sampler, error) ||
        !render_pipeline(renderer, &material, &(RenderVariant){targets, RENDER_OWN}, &pipeline,
                         error))
        return false;
    for (unsigned i = 1; i < FRAME_TEXTURES; i++)
        images[i] = *images;
    if (!render_bind_textures(renderer, batch, images, error))
        return false;
    VkViewport viewport = {(float)area.offset.x, (float)area.offset.y, (float)area.extent.width,
                           (float)area.extent.height, .maxDepth = 1};
    vkCmdBindPipeline(batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetViewport(batch->commands, 0, 1, &viewport);
    vkCmdSetScissor(batch->commands, 0, 1, &area);
    render_tool_again(renderer, batch, constants);
    return true;
}

void render_tool_again(Renderer *renderer, RenderBatch *batch, const RenderConstants *constants) {
    vkCmdPushConstants(batch->commands, renderer->pipeline_layout, RENDER_BOTH_STAGES, 0,
                       sizeof *constants, constants);
    vkCmdDraw(batch->commands, 3, 1, 0, 0);
}

void render_passes_destroy(Renderer *renderer) {
    array_each(known, &renderer->passes) {
        vkDestroyRenderPass(renderer->device, known->pass, NULL);
    }
    free(renderer->passes.items);
    for (unsigned power = 0; power < RENDER_ANISOTROPIES; power++)
        for (unsigned kind = 0; kind < FRAME_SAMPLERS; kind++)
            vkDestroySampler(renderer->device, renderer->samplers[power][kind], NULL);
    for (unsigned tool = 0; tool < RENDER_TOOLS; tool++)
        frame_shader_release(renderer->tools[tool]);
}
