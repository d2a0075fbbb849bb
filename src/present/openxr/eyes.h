/* The game in a headset: when the theatre draws it and how large, and the layers that show it. */
#pragma once

#include "present/openxr/densities.h"
#include "present/openxr/extras.h"
#include "present/openxr/layers.h"
#include "present/theatre.h"

typedef struct Eyes {
    const Settings *settings;
    Session *session;
    Renderer *renderer;
    Theatre *theatre;
    RenderTimer *timer;

    /* For the owner to set. */
    bool fresh;    /* The game has a new picture. */
    bool stale;    /* Something else calls for one. */
    bool captures; /* Chains are to keep copies. */
    VrInput input; /* Its turn and its seconds wait for the next plan. */

    VrPlan plan, showing; /* The latest, and that of the pictures in the swapchains. */
    VkExtent2D next_size; /* At which the latest is drawn. */
    bool may_split;       /* See VrLoad. */
    bool ahead; /* Its left eye is drawn, and no frame is to be added before the right one is. */
    VrEye drawn[VR_SIDES],
        shown[VR_SIDES]; /* From which a world was drawn, and to which it was turned. */
    VkExtent2D size;     /* At which it was drawn. */
    bool has_picture, warps, skips_warp;
    int steadiness; /* Above zero while the game draws at every retrace. */
    VrResolution world_scale, screen_scale;
    Chain world[VR_SIDES], screen[VR_SIDES], hud, motion[VR_SIDES], depth[VR_SIDES];
    Densities densities[VR_SIDES];
} Eyes;

/* What a refresh brings. */
typedef struct Refresh {
    double retrace_rate;
    bool ticks;         /* A retrace fell due, or would have if the game were not paused. */
    const VrPose *gaze; /* Or NULL. */
    const Extras *extras;
} Refresh;

/* The session need not be open yet. */
void eyes_start(Eyes *eyes, const Settings *settings, Session *session, Renderer *renderer,
                const VrProfile *profile);
void eyes_free(Eyes *eyes);

/* Brings the swapchains up to date. `*drew` says whether the game was drawn anew. */
bool eyes_update(Eyes *eyes, const Refresh *refresh, bool *drew, Error *error);
void eyes_add_layers(const Eyes *eyes, Layers *layers);

/* Of what is being shown. */
static inline VrResolution *eyes_scale(Eyes *eyes) {
    return vr_is_world(eyes->plan.shown) ? &eyes->world_scale : &eyes->screen_scale;
}
