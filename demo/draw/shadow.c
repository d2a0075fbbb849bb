/* Shadows. The outlines of all that stands near the hero are drawn as the sun sees them, in a
 * corner of the frame buffer. A copy of that is projected onto the ground. */
#include "draw/models.h"
#include "draw/scene.h"

enum { SIZE = 224 }; /* Of the map, which is drawn at twice this. */
#define REACH 6.5f   /* From its middle to its edge. */

static void *pixels;
static Mtx sun; /* From the world to the sun's view. */

void shadow_init(void) {
    GXTexObj texture;
    pixels = texture_reserve(&texture, SIZE, SIZE, GX_TF_I8);
    GXLoadTexObj(&texture, MAP_SHADOW);
}

/* Like the lights, the sun keeps its place over the camera's left shoulder. */
static void aim_sun(const Game *game, Vec3 ground) {
    const Hero *hero = &game->hero;
    Vec3 right = vec_heading(view.right, hero->up);
    Vec3 eye = vec_step(vec_step(vec_step(ground, hero->up, 1), right, -0.75f),
                        vec_cross(hero->up, right), -0.3f);
    view_look(sun, eye, right, ground);
    Mtx44 projection;
    MTXOrtho(projection, REACH, -REACH, -REACH, REACH, -50, 50);
    GXSetProjection(projection, GX_ORTHOGRAPHIC);
    GXSetViewport(0, 0, 2 * SIZE, 2 * SIZE, 0, 1);
    GXSetScissor(0, 0, 2 * SIZE, 2 * SIZE);
}

static void draw_props(const Planet *planet, Vec3 up) {
    material_use(MATERIAL_OUTLINE);
    for (const Prop *prop = planet->props;
         prop < planet->props + planet->prop_count && prop->height > 0; prop++) {
        if (vec_dot(prop->up, up) < 0.45f)
            continue;
        Mtx pose;
        pose_at(pose, prop->position, prop->up, prop->facing, prop->scale, prop->scale);
        model_draw_as_is((Model)prop->kind, pose);
    }
}

/* Shadows fade out before the map's edge, which then repeats over the rest of the ground. */
static void fade_edge(void) {
    static const Band bands[] = {{0.7f, 0}, {0.97f, 0xff}, {1.5f, 0xff}};
    MTXIdentity(view.matrix);
    view_place_world();
    material_use(MATERIAL_PANEL);
    draw_bands((Vec3){0}, (Vec3){REACH, 0, 0}, (Vec3){0, REACH, 0}, bands, COUNT(bands));
}

/* The hero's shadow stays under its feet however high it jumps, to show where it will land. */
void shadow_draw_map(const Game *game) {
    const Planet *planet = game_planet(game);
    Vec3 ground = planet_point(planet, game->hero.up, 0);
    View camera = view;
    aim_sun(game, ground);
    if (game->phase != PHASE_FLIGHT) {
        Mtx drop;
        pose_upright(drop, vec_sub(ground, game->hero.position), 1);
        MTXConcat(sun, drop, view.matrix);
        rabbit_draw_outline();
        MTXCopy(sun, view.matrix);
        draw_props(planet, game->hero.up);
        fade_edge();
    }
    texture_copy(pixels, SIZE, SIZE, GX_CTF_R8, true, true);
    view = camera;
}

void shadow_project(const Game *game, const Planet *planet) {
    Mtx matrix = {0}, pose;
    if (planet == game_planet(game)) {
        MTXLightOrtho(matrix, REACH, -REACH, -REACH, REACH, 0.5f, -0.5f, 0.5f, 0.5f);
        MTXConcat(matrix, sun, matrix);
        pose_upright(pose, planet->centre, 1);
        MTXConcat(matrix, pose, matrix);
    }
    GXLoadTexMtxImm(matrix, MATRIX_FIRST, GX_MTX2x4);
}
