/* The pipelines that exist, and the threads that build them while frames go on. */
#include "base/cores.h"
#include "base/file.h"
#include "render/pipeline.h"

#include <pthread.h>
#include <string.h>
#include <sys/queue.h>
#include <xxhash.h>

static const char cache_name[] = "pipelines";

enum { MOST_WORKERS = 4, BUSY_CORES = 2 /* The guest's, and the renderer's. */ };

typedef enum Status { UNBUILT, QUEUED, BUILDING, READY, FAILED } Status;

typedef struct Job {
    RenderRecipe recipe;
    VkRenderPass pass;
    FrameShader *source; /* Until it is built; NULL for a recipe from the disk. */
    _Atomic(Status) status;
    RenderHaste queue;
    TAILQ_ENTRY(Job) link;
    VkPipeline pipeline;
    Error *error;
    uint64_t used; /* The serial of the last batch that asked for it; 0 if none has. */
} Job;

/* The lock guards the queues and every job that is not READY. */
struct RenderWorkshop {
    Map jobs; /* By the recipe's key. */
    bool has_game, has_news;
    uint64_t game;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, Job) queues[RENDER_NOW];
    bool closing;
    pthread_t workers[MOST_WORKERS];
    unsigned worker_count;
};

/* Building: these are called with the lock held. */

static void dequeue(RenderWorkshop *shop, Job *job) {
    if (job->status == QUEUED)
        TAILQ_REMOVE(&shop->queues[job->queue], job, link);
}

static void build(Renderer *renderer, Job *job) {
    RenderWorkshop *shop = renderer->workshop;
    dequeue(shop, job);
    job->status = BUILDING;
    FrameShader *source = job->source;
    job->source = NULL;
    pthread_mutex_unlock(&shop->lock);
    Error error;
    bool built =
        render_pipeline_build(renderer, &job->recipe, source, job->pass, &job->pipeline, &error);
    if (!built && source)
        job->error = memcpy(alloc_zeroed(1, sizeof error), &error, sizeof error);
    frame_shader_release(source);
    pthread_mutex_lock(&shop->lock);
    shop->has_news |= built && source;
    job->status = built ? READY : job->error ? FAILED : UNBUILT;
    pthread_cond_broadcast(&shop->changed);
}

static void *work(void *context) {
    Renderer *renderer = context;
    RenderWorkshop *shop = renderer->workshop;
    pthread_mutex_lock(&shop->lock);
    while (!shop->closing) {
        Job *job =
            TAILQ_FIRST(&shop->queues[RENDER_SOON]) ?: TAILQ_FIRST(&shop->queues[RENDER_SOMETIME]);
        if (job)
            build(renderer, job);
        else
            pthread_cond_wait(&shop->changed, &shop->lock);
    }
    pthread_mutex_unlock(&shop->lock);
    return NULL;
}

static void enqueue(Renderer *renderer, Job *job, RenderHaste haste) {
    RenderWorkshop *shop = renderer->workshop;
    dequeue(shop, job);
    job->status = QUEUED;
    job->queue = haste;
    TAILQ_INSERT_TAIL(&shop->queues[haste], job, link);
    pthread_cond_broadcast(&shop->changed);
    unsigned wanted = MIN(MAX(cores_available(), BUSY_CORES + 1U) - BUSY_CORES, MOST_WORKERS);
    if (shop->worker_count < wanted &&
        pthread_create(&shop->workers[shop->worker_count], NULL, work, renderer) == 0)
        shop->worker_count++;
}

static void hasten(Renderer *renderer, Job *job, FrameShader *shader, RenderHaste haste) {
    RenderWorkshop *shop = renderer->workshop;
    while (haste == RENDER_NOW && job->status == BUILDING)
        pthread_cond_wait(&shop->changed, &shop->lock);
    if (job->status > QUEUED)
        return;
    if (!job->source)
        job->source = frame_shader_retain(shader);
    if (haste == RENDER_NOW)
        build(renderer, job);
    else if (job->status == UNBUILT || haste > job->queue)
        enqueue(renderer, job, haste);
}

/* Finding */

static Job *add_job(Renderer *renderer, const RenderRecipe *recipe, Error *error) {
    VkRenderPass pass;
    if (!render_pass(renderer, recipe->variant.targets, &pass, error))
        return NULL;
    Job *job = alloc_zeroed(1, sizeof *job);
    job->recipe = *recipe;
    job->pass = pass;
    map_put(&renderer->workshop->jobs, recipe->key, job);
    return job;
}

bool render_workshop_get(Renderer *renderer, FrameShader *shader, const FrameState *state,
                         const RenderVariant *variant, RenderHaste haste, VkPipeline *pipeline,
                         Error *error) {
    RenderWorkshop *shop = renderer->workshop;
    RenderRecipe recipe = {.state = state ? *state : (FrameState){0}, *variant, !state};
    recipe.key = XXH3_64bits_withSeed(
        &recipe.state, offsetof(RenderRecipe, layout) - offsetof(RenderRecipe, state),
        shader->hash);
    recipe.layout = shader->layout;
    Job *job = map_get(&shop->jobs, recipe.key) ?: add_job(renderer, &recipe, error);
    if (!job)
        return false;
    job->used = renderer->serial;
    if (job->status != READY) {
        renderer->stats.shader_waits += haste == RENDER_NOW;
        pthread_mutex_lock(&shop->lock);
        hasten(renderer, job, shader, haste);
        pthread_mutex_unlock(&shop->lock);
    }
    Status status = job->status;
    *pipeline = status == READY ? job->pipeline : VK_NULL_HANDLE;
    if (status == FAILED)
        *error = *job->error;
    return status != FAILED;
}

bool render_pipeline(Renderer *renderer, const FrameMaterial *material,
                     const RenderVariant *variant, VkPipeline *pipeline, Error *error) {
    return render_workshop_get(renderer, material->shader, &material->state, variant, RENDER_NOW,
                               pipeline, error);
}

void render_warm(Renderer *renderer, uint64_t game) {
    RenderWorkshop *shop = renderer->workshop;
    if (shop->has_game)
        return;
    shop->has_game = true;
    shop->game = game;
    RenderRecipes recipes = render_recipes_read(renderer, game);
    pthread_mutex_lock(&shop->lock);
    array_each(recipe, &recipes) {
        Error ignored;
        Job *job = map_get(&shop->jobs, recipe->key) ? NULL : add_job(renderer, recipe, &ignored);
        if (job)
            enqueue(renderer, job, RENDER_SOMETIME);
    }
    pthread_mutex_unlock(&shop->lock);
    free(recipes.items);
}

void render_await_shaders(Renderer *renderer) {
    RenderWorkshop *shop = renderer->workshop;
    pthread_mutex_lock(&shop->lock);
    for (size_t i = 0; i < shop->jobs.capacity; i++) {
        Job *job = shop->jobs.slots[i].value;
        if (job && job->status == QUEUED)
            build(renderer, job);
        while (job && job->status == BUILDING)
            pthread_cond_wait(&shop->changed, &shop->lock);
    }
    pthread_mutex_unlock(&shop->lock);
}

/* Beginning and ending */

bool render_pipelines_create(Renderer *renderer, Error *error) {
    RenderWorkshop *shop = renderer->workshop = alloc_zeroed(1, sizeof *shop);
    *shop =
        (RenderWorkshop){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    for (unsigned i = 0; i < COUNT_OF(shop->queues); i++)
        TAILQ_INIT(&shop->queues[i]);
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

typedef struct Sweep {
    Renderer *renderer;
    uint64_t first_kept; /* A batch's serial. */
} Sweep;

static bool drop_if_old(void *context, void *value) {
    const Sweep *sweep = context;
    Job *job = value;
    if (job->used >= sweep->first_kept || job->status == BUILDING)
        return false;
    dequeue(sweep->renderer->workshop, job);
    vkDestroyPipeline(sweep->renderer->device, job->pipeline, NULL);
    frame_shader_release(job->source);
    free(job->error);
    free(job);
    return true;
}

/* Past the limit the oldest go, but never those that the GPU may be using. */
void render_pipelines_sweep(Renderer *renderer) {
    RenderWorkshop *shop = renderer->workshop;
    if (shop->jobs.count <= RENDER_PIPELINES_KEPT)
        return;
    pthread_mutex_lock(&shop->lock);
    for (uint64_t age = renderer->serial - 1;
         age >= renderer->batch_count && shop->jobs.count > RENDER_PIPELINES_KEPT / 4 * 3; age /= 2)
        map_sweep(&shop->jobs, drop_if_old, &(Sweep){renderer, renderer->serial - age});
    pthread_mutex_unlock(&shop->lock);
}

static void save_driver_cache(Renderer *renderer) {
    size_t size = 0;
    vkGetPipelineCacheData(renderer->device, renderer->pipeline_cache, &size, NULL);
    uint8_t *data = alloc_zeroed(size + 1, 1);
    if (vkGetPipelineCacheData(renderer->device, renderer->pipeline_cache, &size, data) ==
        VK_SUCCESS)
        render_cache_write(cache_name, (Bytes){data, size});
    free(data);
}

/* General shaders come first, as they can stand for all the rest. A density map needs a headset. */
static void save_recipes(Renderer *renderer) {
    const RenderWorkshop *shop = renderer->workshop;
    RenderRecipes used = {0};
    for (unsigned special = 0; special < 2; special++)
        for (size_t i = 0; i < shop->jobs.capacity; i++) {
            const Job *job = shop->jobs.slots[i].value;
            if (job && job->used && job->status == READY && !job->recipe.variant.targets.foveated &&
                (job->recipe.variant.options & RENDER_GENERAL) == (special ? 0 : RENDER_GENERAL))
                array_push(&used, job->recipe);
        }
    render_recipes_write(renderer, shop->game, &used);
    free(used.items);
}

void render_pipelines_destroy(Renderer *renderer) {
    RenderWorkshop *shop = renderer->workshop;
    if (!shop)
        return;
    pthread_mutex_lock(&shop->lock);
    shop->closing = true;
    pthread_cond_broadcast(&shop->changed);
    pthread_mutex_unlock(&shop->lock);
    for (unsigned i = 0; i < shop->worker_count; i++)
        pthread_join(shop->workers[i], NULL);
    if (shop->has_news)
        save_driver_cache(renderer);
    if (shop->has_news && shop->has_game)
        save_recipes(renderer);
    map_sweep(&shop->jobs, drop_if_old, &(Sweep){renderer, UINT64_MAX});
    map_clear(&shop->jobs, NULL);
    free(shop);
    render_generals_release(&renderer->generals);
    vkDestroyPipelineCache(renderer->device, renderer->pipeline_cache, NULL);
    render_compiler_destroy(renderer->compiler);
}
