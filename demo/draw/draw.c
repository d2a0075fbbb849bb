/* The order of the layers, and the shapes that several of them use. */
#include "draw/draw.h"

#include "draw/models.h"
#include "draw/scene.h"
#include "draw/skin.h"

#include <ferry/marks.h>

enum { CIRCLE_SIDES = 48 };

static float circle[CIRCLE_SIDES + 1][2];
static bool was_paused;

void draw_init(const World *world, int width, int height) {
    view.width = width, view.height = height;
    for (int i = 0; i <= CIRCLE_SIDES; i++)
        circle[i][0] = cosf(TURN * i / CIRCLE_SIDES), circle[i][1] = sinf(TURN * i / CIRCLE_SIDES);
    textures_init();
    materials_init();
    mesh_init();
    models_init();
    sky_init(world);
    planets_init(world);
    weather_init();
    shadow_init();
    screen_init();
    thumbnail_init();
    GXInvalidateVtxCache();
}

void draw_game(const Game *game) {
    if (!game->paused)
        particles_step(game);
    skin_begin_frame();
    view_follow(game);
    rabbit_pose(game);
    FerryMark(FERRY_EFFECT, 0);
    shadow_draw_map(game);
    view_scene();
    FerryMark(FERRY_SKY, 0);
    sky_draw(game);
    FerryMark(FERRY_SCENE, 0);
    planets_draw_solid(game);
    things_draw_solid(game);
    FerryMark(FERRY_PLAYER, 0);
    rabbit_draw(game);
    FerryMark(FERRY_SCENE, 0);
    planets_draw_clear(game);
    weather_draw_haze(game);
    things_draw_clear(game);
    weather_draw_motes(game);
    particles_draw();
    if (game->paused && !was_paused)
        thumbnail_take();
    was_paused = game->paused;
    view_screen();
    FerryMark(FERRY_HUD, 0);
    hud_draw(game);
}

void draw_sprite(Vec3 middle, float radius, Color color) {
    GXBegin(GX_QUADS, FORMAT_DIRECT, 4);
    send_quad(middle, vec_scale(view.right, radius), vec_scale(view.up, radius), color);
    GXEnd();
}

void draw_bands(Vec3 middle, Vec3 right, Vec3 up, const Band *bands, int count) {
    for (const Band *band = bands; band + 1 < bands + count; band++) {
        GXBegin(GX_TRIANGLESTRIP, FORMAT_DIRECT, 2 * (CIRCLE_SIDES + 1));
        for (int i = 0; i <= CIRCLE_SIDES; i++) {
            Vec3 outwards = vec_step(vec_scale(right, circle[i][0]), up, circle[i][1]);
            send_vertex(vec_step(middle, outwards, band[0].radius), band[0].color, 0, 0);
            send_vertex(vec_step(middle, outwards, band[1].radius), band[1].color, 0, 0);
        }
        GXEnd();
    }
}
