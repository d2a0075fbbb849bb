/* How a renderer comes by its shaders. */
#pragma once

#include "base/stage.h"
#include "render/render.h"

typedef enum RenderShaders {
    RENDER_SHADERS_WAIT,       /* A draw waits for its shader. A new renderer does this. */
    RENDER_SHADERS_BACKGROUND, /* A worker compiles it, and a general shader draws meanwhile. */
    RENDER_SHADERS_GENERAL,    /* General shaders draw all that they can. */
    /* In the background, unless the driver is software: that makes a shader's machine code while it
     * draws, whatever a worker has done. */
    RENDER_SHADERS_AUTO,
} RenderShaders;

void render_set_shaders(Renderer *renderer, RenderShaders mode);

/* Sets the workers to the pipelines that a game used in earlier runs, and remembers under the same
 * number those that it uses in this one. Only the first call counts. */
void render_warm(Renderer *renderer, uint64_t game);

/* For a standalone build: writes the shaders that a game has used, as SPIR-V that any GPU takes,
 * and the list of its pipelines. */
bool render_export_shaders(uint64_t game, const Stage *stage, const char *folder, Error *error);
/* Renderers that are made from now on look in such a folder too. It is not copied. */
void render_import_shaders(const char *folder);

/* Returns when the workers have nothing left to do. */
void render_await_shaders(Renderer *renderer);

typedef struct RenderStats {
    uint64_t batches;
    uint64_t general_batches; /* Of those, the ones that a general shader drew. */
    uint64_t shader_waits;    /* How often drawing stopped for a pipeline. */
} RenderStats;

RenderStats render_stats(const Renderer *renderer);
