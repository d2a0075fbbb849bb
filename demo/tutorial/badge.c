/* A badge on the HUD, with the two faults that docs/tutorial.md mends: draw_badge pushes a matrix
 * and never pops it, and the disc's badge.dl has a combiner that makes everything black. */
#include "draw/scene.h"

#include <dolphin/dvd.h>
#include <dolphin/gx.h>

#include <string.h>

#define SEPARATE __attribute__((noinline))

void hud_draw_with_badge(const Game *game);

static Mtx stack[8];
static int depth;
static u8 list[32] ATTRIBUTE_ALIGN(32);

SEPARATE static void matrix_push(void) {
    memcpy(stack[depth++], view.matrix, sizeof(Mtx));
}

SEPARATE static void matrix_pop(void) {
    memcpy(view.matrix, stack[--depth], sizeof(Mtx));
    view_place_world();
}

SEPARATE static void draw_badge(void) {
    static const Band bands[] = {{0, 0xfff0a0ff}, {22, 0xffb020ff}, {28, 0xe06010ff}};
    matrix_push();
    view.matrix[0][3] += 120;
    view.matrix[1][3] += 60;
    view_place_world();
    material_use(MATERIAL_PANEL);
    GXCallDisplayList(list, sizeof list);
    draw_bands((Vec3){460, 360, 0}, (Vec3){1, 0, 0}, (Vec3){0, 1, 0}, bands, COUNT(bands));
    material_use(MATERIAL_PAINT);
}

static void load_list(void) {
    DVDFileInfo file;
    DVDInit();
    if (DVDOpen("badge.dl", &file))
        DVDRead(&file, list, sizeof list, 0);
}

void hud_draw_with_badge(const Game *game) {
    if (!list[3]) /* Its first command. */
        load_list();
    depth = 0;
    matrix_push();
    draw_badge();
    hud_draw(game);
    matrix_pop();
}
