/* Turns a frame into one batch of Vulkan commands. */
#include "render/renderer.h"

#include <string.h>

typedef struct Replay {
    Renderer *renderer;
    const Frame *frame;
    RenderBatch *batch;
    size_t vertices, indices; /* Where they lie in the batch's buffer; parameters come first. */
    VkDescriptorSet blocks;
    VkPipeline pipeline;
    const FrameDraw *last; /* In this pass. */
} Replay;

typedef ARRAY(FrameImage *) ImageList;

/* Adds an image to `list` once, and the bytes that it has to upload to `size`. */
static void list_image(Renderer *renderer, Map *seen, ImageList *list, FrameImage *image,
                       size_t *size) {
    if (!image || map_get(seen, image->id))
        return;
    map_put(seen, image->id, image);
    array_push(list, image);
    if (!map_get(&renderer->images, image->id))
        *size += image->size;
}

static ImageList list_images(Renderer *renderer, const Frame *frame, size_t *size) {
    ImageList list = {0};
    Map seen = {0};
    list_image(renderer, &seen, &list, renderer->blank, size);
    list_image(renderer, &seen, &list, frame->picture, size);
    for (size_t i = 0; i < frame->passes.count; i++) {
        list_image(renderer, &seen, &list, frame->passes.items[i].color, size);
        list_image(renderer, &seen, &list, frame->passes.items[i].depth, size);
    }
    for (size_t i = 0; i < frame->draws.count; i++)
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
            list_image(renderer, &seen, &list, frame->draws.items[i].material.textures[slot], size);
    map_clear(&seen, NULL);
    return list;
}

static void put(RenderBatch *batch, size_t offset, const void *data, size_t size) {
    if (size)
        memcpy(batch->buffer.bytes + offset, data, size);
}

/* Begins the batch, and fills its buffer with all that the frame brings. */
static bool upload(Replay *replay, Error *error) {
    const Frame *frame = replay->frame;
    replay->vertices = frame->parameters.count + FRAME_BLOCK_SIZE;
    replay->indices = replay->vertices + frame->vertices.count;
    size_t pixels = replay->indices + frame->indices.count * sizeof(uint32_t), size = pixels;
    ImageList images = list_images(replay->renderer, frame, &size);
    bool done = render_batch_begin(replay->renderer, size, &replay->batch, error);
    for (size_t i = 0; done && i < images.count; i++)
        done =
            render_image_prepare(replay->renderer, replay->batch, images.items[i], &pixels, error);
    free(images.items);
    if (!done)
        return false;
    put(replay->batch, 0, frame->parameters.items, frame->parameters.count);
    put(replay->batch, replay->vertices, frame->vertices.items, frame->vertices.count);
    put(replay->batch, replay->indices, frame->indices.items,
        frame->indices.count * sizeof(uint32_t));
    vkCmdBindIndexBuffer(replay->batch->commands, replay->batch->buffer.buffer, replay->indices,
                         VK_INDEX_TYPE_UINT32);
    return true;
}

/* Empties the batch's pool, which must have room for the blocks and every draw's textures. */
static bool reset_descriptors(Replay *replay, Error *error) {
    VkDevice device = replay->renderer->device;
    RenderBatch *batch = replay->batch;
    size_t sets = replay->frame->draws.count + 1;
    if (sets <= batch->descriptor_sets) {
        VK_TRY(vkResetDescriptorPool, device, batch->descriptors, 0);
        return true;
    }
    vkDestroyDescriptorPool(device, batch->descriptors, NULL);
    batch->descriptors = VK_NULL_HANDLE;
    batch->descriptor_sets = 0;
    VkDescriptorPoolCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 2 * sets,
        .poolSizeCount = 2,
        .pPoolSizes =
            (VkDescriptorPoolSize[]){
                {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, FRAME_BLOCKS},
                {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2 * sets * FRAME_TEXTURES}},
    };
    VK_TRY(vkCreateDescriptorPool, device, &info, NULL, &batch->descriptors);
    batch->descriptor_sets = info.maxSets;
    return true;
}

/* Makes a set whose bindings, from the first on, are those in `write`. */
static bool make_set(Replay *replay, unsigned layout, VkWriteDescriptorSet write,
                     VkDescriptorSet *set, Error *error) {
    Renderer *renderer = replay->renderer;
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = replay->batch->descriptors,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &renderer->set_layouts[layout]};
    VK_TRY(vkAllocateDescriptorSets, renderer->device, &info, set);
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = *set;
    vkUpdateDescriptorSets(renderer->device, 1, &write, 0, NULL);
    return true;
}

static bool make_block_set(Replay *replay, Error *error) {
    VkDescriptorBufferInfo blocks[FRAME_BLOCKS];
    for (unsigned i = 0; i < FRAME_BLOCKS; i++)
        blocks[i] = (VkDescriptorBufferInfo){replay->batch->buffer.buffer, 0, FRAME_BLOCK_SIZE};
    VkWriteDescriptorSet write = {.descriptorCount = FRAME_BLOCKS,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                  .pBufferInfo = blocks};
    return make_set(replay, RENDER_SET_BLOCKS, write, &replay->blocks, error);
}

static VkImageView view_of(const Renderer *renderer, const FrameImage *source) {
    const RenderImage *image = map_get(&renderer->images, (source ? source : renderer->blank)->id);
    return image->view;
}

static bool bind_textures(Replay *replay, FrameImage *const *textures, Error *error) {
    Renderer *renderer = replay->renderer;
    VkDescriptorImageInfo images[FRAME_TEXTURES];
    for (unsigned i = 0; i < FRAME_TEXTURES; i++)
        images[i] = (VkDescriptorImageInfo){renderer->sampler, view_of(renderer, textures[i]),
                                            RENDER_AT_REST};
    VkWriteDescriptorSet write = {.descriptorCount = FRAME_TEXTURES,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = images};
    VkDescriptorSet set;
    if (!make_set(replay, RENDER_SET_TEXTURES, write, &set, error))
        return false;
    vkCmdBindDescriptorSets(replay->batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            renderer->pipeline_layout, RENDER_SET_TEXTURES, 1, &set, 0, NULL);
    return true;
}

static void set_view(Replay *replay, const FrameView *view) {
    VkCommandBuffer commands = replay->batch->commands;
    FrameRect box = view->scissor;
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){view->x, view->y, view->width, view->height, view->far_depth,
                                   view->near_depth});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{box.x, box.y}, {box.width, box.height}});
    vkCmdPushConstants(commands, replay->renderer->pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0,
                       sizeof view->projection, view->projection);
}

static bool replay_draw(Replay *replay, const FrameDraw *draw, bool has_depth, Error *error) {
#define CHANGED(member)                                                                            \
    (!replay->last || memcmp((const void *)&replay->last->member, (const void *)&draw->member,     \
                             sizeof draw->member) != 0)
    VkCommandBuffer commands = replay->batch->commands;
    VkPipeline pipeline;
    if (!render_pipeline(replay->renderer, &draw->material, has_depth, &pipeline, error))
        return false;
    if (pipeline != replay->pipeline)
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (CHANGED(material.blocks))
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                replay->renderer->pipeline_layout, RENDER_SET_BLOCKS, 1,
                                &replay->blocks, FRAME_BLOCKS, draw->material.blocks);
    if (CHANGED(material.textures) && !bind_textures(replay, draw->material.textures, error))
        return false;
    if (CHANGED(view))
        set_view(replay, &draw->view);
    vkCmdBindVertexBuffers(commands, 0, 1, &replay->batch->buffer.buffer,
                           &(VkDeviceSize){replay->vertices + draw->vertex_offset});
    vkCmdDrawIndexed(commands, draw->index_count, 1, draw->first_index, 0, 0);
    replay->pipeline = pipeline;
    replay->last = draw;
    return true;
#undef CHANGED
}

static bool replay_pass(Replay *replay, const FramePass *pass, Error *error) {
    Renderer *renderer = replay->renderer;
    bool has_depth = pass->depth;
    VkFramebufferCreateInfo targets = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = renderer->passes[has_depth],
        .attachmentCount = 1 + has_depth,
        .pAttachments =
            (VkImageView[]){view_of(renderer, pass->color), view_of(renderer, pass->depth)},
        .width = pass->color->width,
        .height = pass->color->height,
        .layers = 1,
    };
    VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = targets.renderPass,
                                   .renderArea.extent = {targets.width, targets.height}};
    VK_TRY(vkCreateFramebuffer, renderer->device, &targets, NULL, &begin.framebuffer);
    array_push(&replay->batch->framebuffers, begin.framebuffer);
    vkCmdBeginRenderPass(replay->batch->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    replay->last = NULL;
    const FrameDraw *draws = replay->frame->draws.items + pass->first_draw;
    for (uint32_t i = 0; i < pass->draw_count; i++)
        if (draws[i].index_count && !replay_draw(replay, &draws[i], has_depth, error))
            return false;
    vkCmdEndRenderPass(replay->batch->commands);
    return true;
}

bool render_replay(Renderer *renderer, const Frame *frame, Error *error) {
    Replay replay = {.renderer = renderer, .frame = frame};
    if (!upload(&replay, error) || !reset_descriptors(&replay, error) ||
        !make_block_set(&replay, error))
        return false;
    for (size_t i = 0; i < frame->passes.count; i++)
        if (!replay_pass(&replay, &frame->passes.items[i], error))
            return false;
    if (!render_batch_submit(renderer, replay.batch, VK_NULL_HANDLE, error))
        return false;

    frame_image_release(renderer->picture);
    renderer->picture = frame_image_retain(frame->picture);
    if (frame->picture)
        renderer->picture_size = (VkExtent2D){frame->picture->width, frame->picture->height};
    render_images_sweep(renderer);
    render_pipelines_sweep(renderer);
    return true;
}
