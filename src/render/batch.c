/* A ring of command buffers, so that the host can run a frame ahead of the GPU. */
#include "render/renderer.h"

bool render_batches_create(Renderer *renderer, Error *error) {
    VkDevice device = renderer->device;
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = renderer->family};
    VkAllocationCallbacks memory = render_slabs_callbacks(&renderer->slabs);
    VK_TRY(vkCreateCommandPool, device, &pool, &memory, &renderer->command_pool);
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = renderer->command_pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                               .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (RenderBatch *batch = renderer->batches; batch < renderer->batches + renderer->batch_count;
         batch++) {
        VK_TRY(vkAllocateCommandBuffers, device, &commands, &batch->commands);
        VK_TRY(vkCreateFence, device, &fence, NULL, &batch->done);
        VK_TRY(vkCreateSemaphore, device, &semaphore, NULL, &batch->acquired);
    }
    return true;
}

static void destroy_buffer(VkDevice device, RenderBuffer *buffer) {
    vkDestroyBuffer(device, buffer->buffer, NULL);
    vkFreeMemory(device, buffer->memory, NULL);
    *buffer = (RenderBuffer){0};
}

void render_batches_destroy(Renderer *renderer) {
    VkDevice device = renderer->device;
    VkAllocationCallbacks memory = render_slabs_callbacks(&renderer->slabs);
    vkDestroyCommandPool(device, renderer->command_pool, &memory);
    render_slabs_release(&renderer->slabs);
    for (RenderBatch *batch = renderer->batches; batch < renderer->batches + renderer->batch_count;
         batch++) {
        render_scraps_destroy(renderer, &batch->scraps);
        destroy_buffer(device, &batch->buffer);
        vkDestroySemaphore(device, batch->acquired, NULL);
        vkDestroyFence(device, batch->done, NULL);
    }
}

/* Grows the buffer, or shrinks one that a burst of textures left far too large. */
static bool fit_buffer(Renderer *renderer, RenderBuffer *buffer, size_t size, Error *error) {
    enum { ALWAYS_KEPT = 32 << 20 };
    if (!size || (size <= buffer->size && buffer->size <= MAX(4 * size, ALWAYS_KEPT)))
        return true;
    VkDevice device = renderer->device;
    destroy_buffer(device, buffer);
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size + size / 2,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
    };
    VK_TRY(vkCreateBuffer, device, &info, NULL, &buffer->buffer);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->buffer, &needs);
    if (!render_allocate(renderer, needs,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                         0, &buffer->memory, error))
        return false;
    VK_TRY(vkBindBufferMemory, device, buffer->buffer, buffer->memory, 0);
    VK_TRY(vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer->bytes);
    buffer->size = info.size;
    return true;
}

bool render_batch_begin(Renderer *renderer, size_t size, RenderBatch **out, Error *error) {
    RenderBatch *batch = *out = &renderer->batches[++renderer->serial % renderer->batch_count];
    VK_TRY(vkWaitForFences, renderer->device, 1, &batch->done, true, UINT64_MAX);
    VK_TRY(vkResetCommandBuffer, batch->commands, 0);
    render_scraps_reset(renderer, &batch->scraps);
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VK_TRY(vkBeginCommandBuffer, batch->commands, &begin);
    return fit_buffer(renderer, &batch->buffer, size ? size + RENDER_GENERAL_ROOM : 0, error);
}

bool render_batch_submit(Renderer *renderer, RenderBatch *batch, VkSemaphore signal, Error *error) {
    VkSubmitInfo submit = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = signal != VK_NULL_HANDLE,
        .pWaitSemaphores = &batch->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &batch->commands,
        .signalSemaphoreCount = signal != VK_NULL_HANDLE,
        .pSignalSemaphores = &signal,
    };
    VK_TRY(vkEndCommandBuffer, batch->commands);
    VK_TRY(vkResetFences, renderer->device, 1, &batch->done);
    VK_TRY(vkQueueSubmit, renderer->queue, 1, &submit, batch->done);
    return true;
}

bool render_batch_download(Renderer *renderer, RenderBatch *batch, VkImage image,
                           VkImageAspectFlags aspect, VkImageLayout layout, VkExtent2D size,
                           Error *error) {
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkBufferImageCopy region = {.imageSubresource = {aspect, 0, 0, 1},
                                .imageExtent = {size.width, size.height, 1}};
    render_transition(batch->commands, image, aspect, layout, source);
    vkCmdCopyImageToBuffer(batch->commands, image, source, batch->buffer.buffer, 1, &region);
    render_transition(batch->commands, image, aspect, source, layout);
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(batch->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    if (!render_batch_submit(renderer, batch, VK_NULL_HANDLE, error))
        return false;
    VK_TRY(vkWaitForFences, renderer->device, 1, &batch->done, true, UINT64_MAX);
    return true;
}

bool render_batch_retired(const Renderer *renderer, uint64_t serial) {
    return serial + renderer->batch_count <= renderer->serial;
}

void render_transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                       VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}
