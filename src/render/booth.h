/* What the renderer keeps in order to draw shots. */
#pragma once

#include "render/replay.h"
#include "render/views.h"

struct RenderBooth {
    FrameReel reel;
    bool for_eyes; /* Shots are drawn only by render_views. */
    bool rolling;  /* Frames go to the reel. */
    bool drawn;    /* The latest shot has been, at least once. */
    bool drafted;  /* But only in the draft lane. */
    bool paired;   /* The second lane has a history of its own. */
    bool stale;    /* The picture is not that of the latest shot and settings. */
    bool replaced; /* A texture has had a replacement. */
    bool ahead;    /* The first view is drawn already, and this is its picture: */
    RenderShown next;
    float moment, phase;
    RenderJob job; /* The last. */
    FrameImage *picture;
    FrameImage *hud[2], *probe[2]; /* Colour and depth. */
    FramePose pose;
    ARRAY(FrameChange) changes;
};

/* Gives the reel a frame, and brings the targets up to date with a shot that it leaves behind. */
bool render_booth_add(Renderer *renderer, const Frame *frame, Error *error);
/* Replays all that the reel still holds, so that frames can be replayed as they come. */
bool render_booth_stop(Renderer *renderer, Error *error);
/* Of the latest shot, at the moment that was set. */
float render_booth_phase(const Renderer *renderer);

/* quality.c */
/* Times the console's resolution, for a picture. */
float render_scale(const Renderer *renderer, const FrameImage *picture);
/* Shows all of an image, or nothing, as the job draws it and in the console's proportions. */
void render_show(Renderer *renderer, RenderShown *shown, FrameImage *image, RenderLane lane,
                 const RenderJob *job);

/* compose.c */
enum { RENDER_PAINTINGS = 2 };

typedef struct RenderPainting {
    const RenderShown *shown;
    RenderFinish finish;
    VkRect2D area;
    bool translucent, blocky;
} RenderPainting;

/* A view of the output that lasts as long as the batch. */
bool render_output_surface(Renderer *renderer, RenderBatch *batch, const RenderOutput *output,
                           RenderSurface *surface, Error *error);
/* Fills the output with pictures, one over the other, on black or on nothing as the first is. */
bool render_paint(Renderer *renderer, RenderBatch *batch, const RenderOutput *output,
                  const RenderPainting *paintings, unsigned count, Error *error);
