/* The marks on draws, for patches and source ports alike. */
#pragma once

/* What the draws after a mark are; see docs/vr-profiles.md. */
typedef enum FerryKind {
    FERRY_UNMARKED,
    FERRY_SCENE,
    FERRY_PLAYER,
    FERRY_SKY,
    FERRY_HUD,
    FERRY_POINTER,
    FERRY_WIPE,
    FERRY_EFFECT,
    FERRY_SCREEN_ONLY,
    FERRY_CUT = 15, /* No kind: this picture does not follow from the last. */
} FerryKind;

/* A tag has 20 bits and names an object from picture to picture; 0 is no name. These say more: */
enum {
    FERRY_UNCLIPPED = 0xFFFFB, /* In widescreen, the scissor box reaches from edge to edge. */
    FERRY_STRETCHED,           /* In widescreen, the HUD fills the width, */
    FERRY_LEFT,                /* or keeps its shape and goes to one edge. */
    FERRY_RIGHT,
    FERRY_STILL, /* Never interpolated. */
};
