/* The projection, the camera, and where things are in front of it. */
#pragma once

#include "draw/color.h"
#include "game/game.h"

#include <dolphin/mtx.h>

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480 }; /* Of the HUD's coordinates, on any TV. */

typedef struct View {
    Mtx matrix;
    Vec3 eye, right, up, forward;
    Ray culler;        /* The eye for which things are left out: a headset's if it is given. */
    float degrees;     /* From the top of the scene to its bottom. */
    int width, height; /* Of the picture, in pixels. */
} View;

extern View view;

/* Follows the game's camera. The next two choose what is drawn into. */
void view_follow(const Game *game);
void view_scene(void);
void view_screen(void);

/* Fog that begins and is whole at these distances ahead. */
void view_set_fog(float start, float end, Color color);
void view_clear_fog(void);

void view_look(Mtx matrix, Vec3 eye, Vec3 up, Vec3 target);
bool view_sees(Vec3 centre, float radius);

/* A model's y goes to `up` and its z to `facing`, both unit vectors; then it is stretched. */
void pose_at(Mtx pose, Vec3 position, Vec3 up, Vec3 facing, float width, float height);
/* The pose of a limb: turned about an axis at a joint of its parent. */
void pose_limb(Mtx pose, const Mtx parent, Vec3 joint, char axis, float radians);
void pose_upright(Mtx pose, Vec3 position, float scale);

/* What is drawn next is in this pose, or in the world's own coordinates. */
void view_place(const Mtx pose);
void view_place_world(void);
