/* The GPU's timer: pairs of timestamps, in submissions of their own. */
#include "render/hosted.h"
#include "render/renderer.h"

enum { PAIRS = 4 };

struct RenderTimer {
    Renderer *renderer;
    VkQueryPool pool;
    VkCommandBuffer stamps[2 * PAIRS];
    VkFence done[PAIRS];
    unsigned started, read; /* Counts of pairs. */
    bool running;
    double seconds;
};

static bool prepare(RenderTimer *timer, Error *error) {
    VkDevice device = timer->renderer->device;
    VkQueryPoolCreateInfo pool = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2 * PAIRS};
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = timer->renderer->command_pool,
                                            .commandBufferCount = 2 * PAIRS};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VK_TRY(vkCreateQueryPool, device, &pool, NULL, &timer->pool);
    VK_TRY(vkAllocateCommandBuffers, device, &commands, timer->stamps);
    for (unsigned i = 0; i < 2 * PAIRS; i++) {
        VK_TRY(vkBeginCommandBuffer, timer->stamps[i], &begin);
        vkCmdResetQueryPool(timer->stamps[i], timer->pool, i, 1);
        vkCmdWriteTimestamp(timer->stamps[i], VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->pool, i);
        VK_TRY(vkEndCommandBuffer, timer->stamps[i]);
    }
    for (unsigned i = 0; i < PAIRS; i++)
        VK_TRY(vkCreateFence, device, &fence, NULL, &timer->done[i]);
    return true;
}

RenderTimer *render_timer_create(Renderer *renderer) {
    RenderTimer *timer = alloc_zeroed(1, sizeof *timer);
    timer->renderer = renderer;
    Error ignored;
    if (renderer->limits.timestampComputeAndGraphics && prepare(timer, &ignored))
        return timer;
    render_timer_destroy(timer);
    return NULL;
}

/* The commands end with the renderer's pool. */
void render_timer_destroy(RenderTimer *timer) {
    if (!timer)
        return;
    VkDevice device = timer->renderer->device;
    vkDeviceWaitIdle(device);
    for (unsigned i = 0; i < PAIRS; i++)
        vkDestroyFence(device, timer->done[i], NULL);
    vkDestroyQueryPool(device, timer->pool, NULL);
    free(timer);
}

static bool stamp(RenderTimer *timer, unsigned which, VkFence fence) {
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &timer->stamps[timer->started % PAIRS * 2 + which]};
    return vkQueueSubmit(timer->renderer->queue, 1, &submit, fence) == VK_SUCCESS;
}

/* A counter may have as few as 36 bits, so only the low word of a difference counts. */
static void collect(RenderTimer *timer) {
    VkDevice device = timer->renderer->device;
    for (; timer->read != timer->started; timer->read++) {
        unsigned pair = timer->read % PAIRS;
        uint64_t ticks[2];
        if (vkGetFenceStatus(device, timer->done[pair]) != VK_SUCCESS)
            return;
        vkResetFences(device, 1, &timer->done[pair]);
        if (vkGetQueryPoolResults(device, timer->pool, 2 * pair, 2, sizeof ticks, ticks,
                                  sizeof *ticks, VK_QUERY_RESULT_64_BIT) == VK_SUCCESS)
            timer->seconds =
                (uint32_t)(ticks[1] - ticks[0]) * 1e-9 * timer->renderer->limits.timestampPeriod;
    }
}

void render_timer_start(RenderTimer *timer) {
    if (!timer)
        return;
    collect(timer);
    timer->running = timer->started - timer->read < PAIRS && stamp(timer, 0, VK_NULL_HANDLE);
}

void render_timer_stop(RenderTimer *timer) {
    if (timer && timer->running)
        timer->started += stamp(timer, 1, timer->done[timer->started % PAIRS]);
}

double render_timer_seconds(const RenderTimer *timer) {
    return timer ? timer->seconds : 0;
}
