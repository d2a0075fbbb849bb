/* A shot is one of the game's own pictures: all that was drawn for it, in however many retraces,
 * and the scan-out that first showed it. Other views and moments replay shots, not frames. */
#pragma once

#include "frame/change.h"
#include "frame/matrix.h"
#include "frame/rules.h"

enum {
    FRAME_CAMERAS = 64,
    FRAME_WITNESSED = 3, /* Fewer objects that move alike may be moving by themselves. */
};

/* A viewport and a projection that draws share. Any past the last share that one. */
typedef struct FrameCamera {
    FrameView view;
    FrameRole role;
    unsigned region;     /* The first camera with this role and viewport. */
    float weight;        /* How much it draws. */
    bool matched;        /* With one of the last shot, */
    float earlier[4][4]; /* whose projection this is. */
    mat4s drift; /* For a region: from view space to the last shot's, for what stands still. */
} FrameCamera;

typedef struct FrameShotDraw {
    const FrameDraw *draw;
    const FramePass *pass;
    unsigned piece, camera;
    FrameMarks marks; /* Zero if they are ignored. */
    FrameKind kind;
    bool spans; /* It is flat, and reaches from the picture's left edge to its right. */
    uint32_t first_matrix, matrix_count;
    const uint8_t *earlier_vertices; /* The same ones in the last shot, if they have moved. */
} FrameShotDraw;

typedef struct FrameShotMatrix {
    mat4s now, earlier;
    uint64_t identity;
    uint32_t draw, offset;
} FrameShotMatrix;

typedef struct FrameShotLight {
    uint64_t hash;
    uint32_t piece, offset;
    bool follows; /* It moves with the camera. */
} FrameShotLight;

typedef struct FrameShot {
    uint64_t serial;
    unsigned retraces; /* Since the shot before. */
    ARRAY(FramePiece) pieces;
    ARRAY(FrameShotDraw) draws;
    ARRAY(FrameShotMatrix) matrices;
    ARRAY(FrameShotLight) lights;
    ARRAY(FrameCamera) cameras;
    FrameFacts facts;
    bool has_scan_out; /* As its last piece. */

    FrameImage *stage; /* The target into which the game drew last, or NULL. */
    FrameRect area;    /* The part of it that is shown. */
    bool has_scene;
    bool split;     /* There are scenes side by side. */
    unsigned main;  /* The scene's camera. */
    FrameLens lens; /* And its projection. */
    bool has_pointer;
    float pointer[2]; /* The cursor's middle, in pixels. */

    bool cut;           /* Nothing can be said of how it follows from the shot before. */
    mat4s motion;       /* From that shot's camera space to this one's. */
    unsigned witnesses; /* How many objects that rests on. */
} FrameShot;

/* Gathers frames into shots. Zero is ready for use. */
typedef struct FrameReel {
    const FrameRules *rules; /* May be NULL. */
    bool deforms;            /* Whether to follow the vertices of meshes, as interpolation needs. */
    FrameShot *shot, *before; /* NULL until there are any. */
    unsigned age;             /* Retraces since the shot came. */
    ARRAY(FramePiece) waiting;
} FrameReel;

typedef enum FrameNews {
    FRAME_NEWS_NONE,
    FRAME_NEWS_SCAN_OUT, /* The shot is the same but for that. */
    FRAME_NEWS_SHOT,
} FrameNews;

/* Give it every frame, in order. It keeps those that it needs. */
FrameNews frame_reel_add(FrameReel *reel, const Frame *frame);
/* Makes a shot, with no scene, of all that is waiting for a scan-out. */
FrameNews frame_reel_flush(FrameReel *reel);
void frame_reel_clear(FrameReel *reel);

static inline bool frame_kind_is_solid(FrameKind kind) {
    return kind == FRAME_KIND_SCENE || kind == FRAME_KIND_PLAYER;
}

static inline bool frame_shot_widens(const FrameShot *shot) {
    return shot->has_scene && shot->cameras.items[shot->main].role == FRAME_ROLE_PERSPECTIVE;
}

static inline bool frame_role_has_depth(FrameRole role) {
    return role == FRAME_ROLE_PERSPECTIVE || role == FRAME_ROLE_PROJECTED;
}

/* The steps by which the reel studies a new shot. `before` may be NULL. */
void frame_shot_classify(FrameShot *shot, const FrameImage *picture, const FrameRules *rules);
void frame_shot_match(FrameShot *shot, const FrameShot *before, bool deforms);
void frame_shot_find_lights(FrameShot *shot, const FrameShot *before);

/* The position of one of a draw's vertices, in bytes laid out like Frame.vertices' from its first.
 */
static inline vec3s frame_position(const FrameDraw *draw, const uint8_t *vertices, uint32_t index) {
    const FrameLayout *layout = &draw->material.shader->layout;
    vec3s position = {0};
    memcpy(&position, vertices + (size_t)index * layout->stride + layout->attributes[0].offset,
           layout->attributes[0].format == FRAME_FORMAT_FLOAT2 ? sizeof(vec2) : sizeof(vec3));
    return position;
}

static inline const uint8_t *frame_shot_vertices(const FrameShot *shot, const FrameShotDraw *draw) {
    return shot->pieces.items[draw->piece].frame->vertices.items + draw->draw->vertex_offset;
}
