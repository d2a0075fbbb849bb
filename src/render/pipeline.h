/* What the parts that make pipelines share. */
#pragma once

#include "render/renderer.h"

/* All that a pipeline is made from. It has no pointers, and is kept on disk. */
typedef struct RenderRecipe {
    uint64_t key;     /* Of the shader's hash, and the three that follow. */
    FrameState state; /* Zero if it is dynamic. */
    RenderVariant variant;
    uint32_t dynamic;
    FrameLayout layout;
    uint64_t code[2]; /* The names of the stages' SPIR-V; zero until they are compiled. */
} RenderRecipe;

/* compiler.c: any thread may compile. */
RenderCompiler *render_compiler_create(bool dual_source);
void render_compiler_destroy(RenderCompiler *compiler);
/* What the cache has of the SPIR-V with these names. */
bool render_export_code(Map *names, const Stage *stage, const char *folder, Error *error);
/* Sets `*name`, and gives SPIR-V to be released with file_free. With no `source` it gives what had
 * that name before, if that is still kept. */
bool render_compile(RenderCompiler *compiler, VkShaderStageFlagBits stage, unsigned options,
                    const char *source, uint64_t *name, Bytes *code, Error *error);

/* pipeline.c: any thread may build. `source` may be NULL if the recipe names its code. */
bool render_pipeline_build(const Renderer *renderer, RenderRecipe *recipe,
                           const FrameShader *source, VkRenderPass pass, VkPipeline *pipeline,
                           Error *error);
/* For a pipeline whose recipe is dynamic, once it is bound. */
void render_set_state(const Renderer *renderer, VkCommandBuffer commands, const FrameState *state);

/* workshop.c: the pipelines that exist or are being built. Only the renderer's thread calls it. */
typedef enum RenderHaste { RENDER_SOMETIME, RENDER_SOON, RENDER_NOW } RenderHaste;
/* Unless it is wanted now, one that is not ready is left to a worker, and is VK_NULL_HANDLE. */
bool render_workshop_get(Renderer *renderer, FrameShader *shader, const FrameState *state,
                         const RenderVariant *variant, RenderHaste haste, VkPipeline *pipeline,
                         Error *error);

/* recipes.c: what each game used in earlier runs. */
enum { RENDER_PIPELINES_KEPT = 8192 };
typedef ARRAY(RenderRecipe) RenderRecipes;
/* The latest first. */
RenderRecipes render_recipes_read(const Renderer *renderer, uint64_t game);
void render_recipes_write(const Renderer *renderer, uint64_t game, const RenderRecipes *used);
