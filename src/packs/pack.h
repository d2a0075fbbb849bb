/* A texture pack: pictures that enhanced replays show in place of a game's textures. It knows a
 * texture only by FrameImage.name, and the game never sees it. Use it from one thread at a time. */
#pragma once

#include "frame/frame.h"

typedef struct Pack Pack;

typedef struct PackOptions {
    const char *root, *id; /* A folder of packs, and the game. */
    size_t memory;         /* For decoded pictures, in bytes. */
    bool waits;            /* For each picture, so that a run repeats. */
} PackOptions;

/* NULL if there are no pictures for the game. */
Pack *pack_open(const PackOptions *options);
/* NULL is allowed. */
void pack_close(Pack *pack);

/* Sets `replacement` in the frame's textures whose pictures are ready, and starts to read the rest
 * on another thread. A file that cannot be used is reported once. */
void pack_apply(Pack *pack, const Frame *frame);

typedef struct PackCounts {
    size_t files, loaded, faults;
    size_t memory; /* Now in use. */
} PackCounts;

PackCounts pack_counts(const Pack *pack);

/* A picture gives way to another only after this many frames unused. By then devices and renderers
 * have let go of its texture, so its memory is really freed. */
enum { PACK_IDLE_FRAMES = 128 };
