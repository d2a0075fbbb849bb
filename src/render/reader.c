#include "render/reader.h"

#include "base/log.h"
#include "render/replay.h"

typedef struct LazyReader {
    FrameReader reader;
    Renderer *renderer;
    VkQueryPool query;
} LazyReader;

static bool start(LazyReader *lazy, Error *error) {
    if (!lazy->renderer)
        lazy->renderer = render_create(NULL, error);
    return lazy->renderer;
}

static void stop(LazyReader *lazy) {
    if (lazy->query)
        vkDestroyQueryPool(lazy->renderer->device, lazy->query, NULL);
    render_destroy(lazy->renderer);
    lazy->renderer = NULL;
    lazy->query = VK_NULL_HANDLE;
}

/* The GPU may have been reset, so what fails is tried once more, with blank targets. */
static bool renew(LazyReader *lazy, Error *error) {
    log_notice("pictures that the game has drawn are lost: %s", error->message);
    stop(lazy);
    return start(lazy, error);
}

static bool replay(void *context, const Frame *frame, Error *error) {
    LazyReader *lazy = context;
    return start(lazy, error) &&
           (render_replay(lazy->renderer, frame, error) ||
            (renew(lazy, error) && render_replay(lazy->renderer, frame, error)));
}

static bool replay_in_query(const LazyReader *lazy, Replay *replay, Error *error) {
    VkCommandBuffer commands = replay->batch->commands;
    bool precise = lazy->renderer->features.occlusionQueryPrecise;
    vkCmdResetQueryPool(commands, lazy->query, 0, 1);
    vkCmdBeginQuery(commands, lazy->query, 0, precise ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
    if (!render_replay_passes(replay, &(RenderJob){.lane = RENDER_LANE_MAIN}, error))
        return false;
    vkCmdEndQuery(commands, lazy->query, 0);
    return true;
}

static bool query(LazyReader *lazy, const Frame *frame, uint64_t *pixels, Error *error) {
    VkDevice device = lazy->renderer->device;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = 1};
    if (!lazy->query)
        VK_TRY(vkCreateQueryPool, device, &info, NULL, &lazy->query);
    Replay replay = {.renderer = lazy->renderer};
    FramePiece whole = {(Frame *)frame, .pass_count = frame->passes.count};
    bool done = render_replay_begin(&replay, &whole, 1, (FrameImage *[2]){0}, error) &&
                replay_in_query(lazy, &replay, error);
    if (!render_replay_end(&replay, done, error))
        return false;
    uint64_t passed;
    VK_TRY(vkQueueWaitIdle, lazy->renderer->queue);
    VK_TRY(vkGetQueryPoolResults, device, lazy->query, 0, 1, sizeof passed, &passed, sizeof passed,
           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    *pixels += passed;
    return true;
}

static bool count(void *context, const Frame *frame, uint64_t *pixels, Error *error) {
    LazyReader *lazy = context;
    return start(lazy, error) && (query(lazy, frame, pixels, error) ||
                                  (renew(lazy, error) && query(lazy, frame, pixels, error)));
}

static bool read_target(void *context, FrameImage *target, uint8_t *pixels, Error *error) {
    LazyReader *lazy = context;
    return start(lazy, error) &&
           (render_read_image(lazy->renderer, target, pixels, error) ||
            (renew(lazy, error) && render_read_image(lazy->renderer, target, pixels, error)));
}

FrameReader *render_reader_create(void) {
    LazyReader *lazy = alloc_zeroed(1, sizeof *lazy);
    lazy->reader = (FrameReader){replay, count, read_target, lazy};
    return &lazy->reader;
}

void render_reader_destroy(FrameReader *reader) {
    if (!reader)
        return;
    stop(reader->context);
    free(reader->context);
}
