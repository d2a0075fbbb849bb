/* Parts of frames, and how a replay from another view or at another moment changes their draws. */
#pragma once

#include "frame/frame.h"

typedef struct FramePiece {
    Frame *frame;
    uint32_t first_pass, pass_count;
    /* In place of the frame's own, and as long, unless NULL. */
    const uint8_t *parameters, *vertices;
    const uint8_t *earlier; /* The parameters with the last picture's matrices; may be NULL. */
} FramePiece;

typedef struct FrameChange {
    bool skipped;
    bool from_eye, cuts_away;
    uint8_t screen_textures;
    FrameState state;
    FrameView view;
    /* Where w is less than limit[1], clip space's x gains limit[0] times the shortfall, negated. */
    float limit[2];
    float earlier[3][4]; /* The rows for x, y and w that the projection had in the last picture. */
} FrameChange;

/* What is dithered away between an eye and the player. */
typedef struct FrameCutaway {
    float middle[2], radii[2]; /* From -1 to 1 across the viewport. */
    float reach, sphere;       /* The w up to which the cone cuts, and up to which all is cut. */
} FrameCutaway;
