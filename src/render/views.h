/* Replays a game's pictures for one eye or two, into images that a compositor takes. */
#pragma once

#include "frame/look.h"
#include "render/render.h"

/* From now on render_replay only gathers frames into shots, which are drawn when asked for. The
 * rules may be NULL, and must outlive the renderer. */
void render_gather_shots(Renderer *renderer, const FrameRules *rules);

/* The latest, until the next frame is replayed; NULL before the first. */
const FrameShot *render_shot(const Renderer *renderer);

/* Whether frames have brought a picture that has not been drawn. */
bool render_is_stale(const Renderer *renderer);

/* What may be left coarse or undrawn in one eye's view of a world. Zero is nothing. */
typedef struct RenderLens {
    VkImageView density;   /* In the density map's layout, and made for the size that is asked. */
    const float *hidden;   /* Corners of triangles, as tangents to the right and up. */
    uint32_t hidden_count; /* Of corners. */
} RenderLens;

typedef struct RenderViews {
    unsigned count; /* One or two. */
    const FrameLook *looks;
    const mat4s *head;         /* See frame_pose. */
    VkExtent2D size, hud_size; /* The most pixels; the HUD's is zero for no layer of its own. */
    RenderLens lenses[2];
} RenderViews;

/* Draws the latest shot. The pictures last until the next call, whatever frames come. */
bool render_views(Renderer *renderer, const RenderViews *views, Error *error);

/* Draws the first of two views ahead, to spread the GPU's work, and leaves the pictures as they
 * are. The next render_views, with the same views, then draws only the rest, unless a frame comes
 * first. */
bool render_view_ahead(Renderer *renderer, const RenderViews *views, Error *error);

typedef enum RenderLayer { RENDER_LEFT, RENDER_RIGHT, RENDER_HUD, RENDER_LAYERS } RenderLayer;

/* An image of the caller's, made on the renderer's device to be an attachment. What it held is
 * lost, and it is left in the attachment's optimal layout. */
typedef struct RenderOutput {
    VkImage image;
    VkFormat format;
    VkExtent2D size; /* Of the part at its top left that is drawn. */
} RenderOutput;

typedef struct RenderFinish {
    mat3s warp; /* From the output's x and y, -1 to 1 and y down, to the picture's; homogeneous. */
    float brightness;
    float sharpness; /* From 0 to 1. */
} RenderFinish;

/* With one view, both eyes have the same picture. Only the HUD is not opaque. */
bool render_compose(Renderer *renderer, RenderLayer layer, const RenderFinish *finish,
                    const RenderOutput *output, Error *error);

typedef struct RenderMotion {
    RenderOutput vectors, depth;
} RenderMotion;

/* For each eye's look at solids: how each pixel of the latest shot has moved, in the units of the
 * warp above, into an image of floats; and its depth. */
bool render_motion(Renderer *renderer, const FrameLook looks[2], const RenderMotion outputs[2],
                   Error *error);

/* Of the latest shot's scene, from the game's camera. It waits for the GPU. */
bool render_depths(Renderer *renderer, FrameDepths *depths, Error *error);
