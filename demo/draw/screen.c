/* A copy of the picture so far, which water and hot air show distorted. */
#include "draw/scene.h"

static void *pixels;

void screen_init(void) {
    GXTexObj texture;
    pixels = texture_reserve(&texture, view.width, view.height, GX_TF_RGB565);
    GXLoadTexObj(&texture, MAP_SCREEN);
}

void screen_copy(void) {
    texture_copy(pixels, view.width, view.height, GX_TF_RGB565, false, false);
}

void screen_project(Vec3 origin) {
    Mtx matrix, pose;
    MTXLightPerspective(matrix, view.degrees, VIEW_ASPECT, 0.5f, -0.5f, 0.5f, 0.5f);
    MTXConcat(matrix, view.matrix, matrix);
    pose_upright(pose, origin, 1);
    MTXConcat(matrix, pose, matrix);
    GXLoadTexMtxImm(matrix, MATRIX_SCREEN, GX_MTX3x4);
}
