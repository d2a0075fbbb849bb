/* Descriptor sets and the other small things that last as long as a batch. */
#include "render/renderer.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { POOL_SETS = 512, SETS_KEPT = 4 * POOL_SETS };

static void reset_sets(Renderer *renderer, RenderScraps *scraps) {
    for (size_t i = 0; i * POOL_SETS < scraps->sets; i++)
        vkResetDescriptorPool(renderer->device, scraps->pools.items[i], 0);
    map_clear(&scraps->texture_sets, NULL);
    scraps->sets = 0;
}

void render_scraps_reset(Renderer *renderer, RenderScraps *scraps) {
    if (scraps->sets > SETS_KEPT || scraps->views_destroyed != renderer->views_destroyed)
        reset_sets(renderer, scraps);
    array_each(framebuffer, &scraps->framebuffers) {
        vkDestroyFramebuffer(renderer->device, *framebuffer, NULL);
    }
    /* These are of outputs, which no set names. */
    array_each(view, &scraps->views) {
        vkDestroyImageView(renderer->device, *view, NULL);
    }
    scraps->framebuffers.count = scraps->views.count = 0;
}

void render_scraps_destroy(Renderer *renderer, RenderScraps *scraps) {
    render_scraps_reset(renderer, scraps);
    array_each(pool, &scraps->pools) {
        vkDestroyDescriptorPool(renderer->device, *pool, NULL);
    }
    map_clear(&scraps->texture_sets, NULL);
    free(scraps->pools.items);
    free(scraps->framebuffers.items);
    free(scraps->views.items);
}

static bool add_pool(Renderer *renderer, RenderScraps *scraps, Error *error) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, POOL_SETS * RENDER_BLOCKS},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, POOL_SETS * FRAME_TEXTURES},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, POOL_SETS},
        {VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, POOL_SETS},
    };
    VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = POOL_SETS, .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    VkDescriptorPool pool;
    VK_TRY(vkCreateDescriptorPool, renderer->device, &info, NULL, &pool);
    array_push(&scraps->pools, pool);
    return true;
}

bool render_set_create(Renderer *renderer, RenderBatch *batch, unsigned layout,
                       VkWriteDescriptorSet write, VkDescriptorSet *set, Error *error) {
    RenderScraps *scraps = &batch->scraps;
    if (scraps->sets == scraps->pools.count * POOL_SETS && !add_pool(renderer, scraps, error))
        return false;
    VkDescriptorSetAllocateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = scraps->pools.items[scraps->sets++ / POOL_SETS], .descriptorSetCount = 1,
        .pSetLayouts = &renderer->set_layouts[layout]};
    VK_TRY(vkAllocateDescriptorSets, renderer->device, &info, set);
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.dstSet = *set;
    vkUpdateDescriptorSets(renderer->device, 1, &write, 0, NULL);
    return true;
}

/* A destroyed view's handle may be given to another, even while a batch is built. */
static VkDescriptorSet find_textures(Renderer *renderer, RenderBatch *batch,
                                     const VkDescriptorImageInfo *images, Error *error) {
    RenderScraps *scraps = &batch->scraps;
    if (scraps->views_destroyed != renderer->views_destroyed)
        map_clear(&scraps->texture_sets, NULL);
    scraps->views_destroyed = renderer->views_destroyed;
    uintptr_t handles[FRAME_TEXTURES][2];
    for (unsigned i = 0; i < FRAME_TEXTURES; i++) {
        handles[i][0] = (uintptr_t)images[i].sampler;
        handles[i][1] = (uintptr_t)images[i].imageView;
    }
    uint64_t key = XXH3_64bits(handles, sizeof handles);
    VkDescriptorSet set = map_get(&scraps->texture_sets, key);
    if (set)
        return set;
    VkWriteDescriptorSet write = {.descriptorCount = FRAME_TEXTURES,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = images};
    if (!render_set_create(renderer, batch, RENDER_SET_TEXTURES, write, &set, error))
        return VK_NULL_HANDLE;
    map_put(&scraps->texture_sets, key, set);
    return set;
}

bool render_bind_textures(Renderer *renderer, RenderBatch *batch,
                          const VkDescriptorImageInfo images[FRAME_TEXTURES], Error *error) {
    VkDescriptorSet set = find_textures(renderer, batch, images, error);
    if (!set)
        return false;
    vkCmdBindDescriptorSets(batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            renderer->pipeline_layout, RENDER_SET_TEXTURES, 1, &set, 0, NULL);
    return true;
}
