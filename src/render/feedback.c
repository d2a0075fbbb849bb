/* Lets a shader read the pixel that it draws over, and so blend exactly as its console does. It
 * takes VK_EXT_rasterization_order_attachment_access, which keeps such reads in drawing order. */
#include "render/renderer.h"

bool render_feedback_offered(const Renderer *renderer, unsigned options, unsigned samples) {
    return renderer->reads_in_order && !options && samples <= 1;
}

bool render_feedback_bind(Renderer *renderer, RenderBatch *batch, const RenderSurface *color,
                          Error *error) {
    VkDescriptorImageInfo image = {.imageView = color->view, VK_IMAGE_LAYOUT_GENERAL};
    VkWriteDescriptorSet write = {.descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
                                  .pImageInfo = &image};
    VkDescriptorSet set;
    if (!render_set_create(renderer, batch, RENDER_SET_TARGET, write, &set, error))
        return false;
    vkCmdBindDescriptorSets(batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            renderer->pipeline_layout, RENDER_SET_TARGET, 1, &set, 0, NULL);
    return true;
}

void render_feedback_choose(FrameState *state, RenderVariant *variant) {
    if (!variant->targets.reads_color || !(state->traits & FRAME_CAN_BLEND_ITSELF))
        return;
    variant->options |= RENDER_READS_TARGET;
    state->blend = FRAME_BLEND_NONE;
    state->source_factor = state->target_factor = state->logic = 0;
    state->source_alpha_factor = state->target_alpha_factor = 0;
}
