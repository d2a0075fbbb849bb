/* Other views of a shot and other moments in it, as changes to its draws. */
#pragma once

#include "frame/shot.h"

typedef enum FrameLookKind {
    FRAME_LOOK_SCREEN, /* From the game's camera, perhaps wider, or as one of two eyes. */
    FRAME_LOOK_WORLD,  /* From anywhere, without the HUD. */
    FRAME_LOOK_HUD,    /* That alone, over nothing, with premultiplied alpha. */
    /* Only what is solid, with `near` / w for its depth, and how it has moved. */
    FRAME_LOOK_SCREEN_SOLIDS,
    FRAME_LOOK_WORLD_SOLIDS,
} FrameLookKind;

typedef struct FrameEye {
    mat4s from_camera;           /* To the eye's own space, in the game's units. */
    float left, right, up, down; /* The tangents of its edges. */
    float near;                  /* The furthest that the near plane may be; 0 leaves the game's. */
} FrameEye;

/* Shifts are from -1 to 1 across the picture, and to the right. */
typedef struct FrameStereo {
    float shift;       /* Of what is infinitely far. */
    float convergence; /* The w at which there is none. */
    float most;        /* How many times `shift` anything may go the other way. */
    float hud_shift, pointer_shift;
} FrameStereo;

/* Zero is the game's own. */
typedef struct FrameLook {
    FrameLookKind kind;
    float widening; /* How much wider the picture is shown: a third, from 4:3 to 16:9. */
    FrameStereo stereo;
    FrameEye eye, earlier; /* For the world: now, and as the shot before was seen. */
    FrameCutaway cutaway;  /* Its sphere is 0 for none. */
    float near;
} FrameLook;

/* Fills in a change for each draw. `phase` runs from 0, the shot before, to 1, this one. */
void frame_look(const FrameShot *shot, const FrameLook *look, float phase, FrameChange *changes);

/* A shot's pieces, with the parameters and vertices of another moment. Zero is ready for use. */
typedef struct FramePose {
    ARRAY(FramePiece) pieces;
    ARRAY(uint8_t) bytes;
} FramePose;

/* With a `head`, from its own space to camera space, the lights that follow the camera follow that.
 * With `tracks`, the pieces have the shot before's matrices as well. */
void frame_pose(FramePose *pose, const FrameShot *shot, float phase, const mat4s *head,
                bool tracks);
void frame_pose_release(FramePose *pose);

/* How far the scene is in front of the camera, on a coarse grid over its viewport. */
enum { FRAME_DEPTHS_WIDTH = 48, FRAME_DEPTHS_HEIGHT = 36 };

typedef struct FrameDepths {
    float w[FRAME_DEPTHS_HEIGHT][FRAME_DEPTHS_WIDTH]; /* Infinite where there is nothing. */
} FrameDepths;
