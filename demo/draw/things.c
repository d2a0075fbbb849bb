/* What the hero collects, dodges and bounces on, and the beacon. */
#include "draw/models.h"
#include "draw/scene.h"

#define SHADOW 0x10204060u
#define STARLIGHT 0xffc040ffu
#define GEM_RANGE 36.0f
#define LANTERN_HEIGHT 5.0f

static bool item_shows(const Game *game, const Item *item) {
    return !item->taken &&
           (item->kind == ITEM_STAR ||
            vec_distance_squared(item->position, view.eye) < GEM_RANGE * GEM_RANGE) &&
           planet_shows(&game->world->planets[item->planet], item->position, 1.5f);
}

static Vec3 towards_eye(Vec3 position, Vec3 up) {
    return vec_heading(vec_sub(view.eye, position), up);
}

static void draw_item(const Game *game, const Item *item) {
    float phase = game->now * 3 + (item - game->items) * 0.6f, wave = sinf(phase);
    Mtx pose;
    if (item->kind == ITEM_GEM) {
        Vec3 facing = vec_turn(vec_heading((Vec3){0.6f, 0.7f, 0.3f}, item->up), item->up, phase);
        pose_at(pose, vec_step(item->position, item->up, 0.1f * wave), item->up, facing, 1, 1);
        model_draw(MODEL_GEM, pose);
    } else if (item->kind == ITEM_STAR) {
        Vec3 facing = vec_unit(vec_sub(view.eye, item->position)),
             up = vec_heading(view.up, facing);
        pose_at(pose, vec_step(item->position, item->up, 0.15f * wave), up,
                vec_turn(facing, up, 0.6f * sinf(phase * 0.7f)), 1, 1);
        model_draw(MODEL_STAR, pose);
    } else {
        float hop = fabsf(sinf(phase * 1.7f));
        pose_at(pose, vec_step(item->position, item->up, 0.4f * hop - 0.5f), item->up,
                vec_heading(vec_sub(game->hero.position, item->position), item->up),
                1.2f - 0.25f * hop, 0.75f + 0.4f * hop);
        model_draw(MODEL_BLOB, pose);
    }
}

static void pose_on(Mtx pose, const Planet *planet, Vec3 up, float height, float width,
                    float stretch) {
    pose_at(pose, vec_step(planet->centre, up, planet->radius + height), up,
            vec_heading(planet->pole, up), width, stretch);
}

static void draw_fixtures(const Game *game, int index) {
    const Planet *planet = &game->world->planets[index];
    float since = index == game->planet ? game_since(game, EVENT_SPRING) : 1;
    float wobble = smooth(0.7f, 0, since) * sinf(since * 28) + 0.08f * sinf(game->now * 5);
    Mtx pose;
    pose_on(pose, planet, planet->spring, 0, 1 - 0.25f * wobble, 1 + 0.7f * wobble);
    model_draw(MODEL_SPRING, pose);
    pose_on(pose, planet, planet->exit, 0, 1, 1);
    model_draw(MODEL_PAD, pose);
    for (int i = 0; i < 3 && game_exit_open(game, index); i++) {
        float rise = game->now * 0.6f + i / 3.0f;
        rise -= floorf(rise);
        float size = 1.25f * smooth(1.02f, 0.5f, rise);
        pose_on(pose, planet, planet->exit, 4 * rise, size, size);
        model_draw(MODEL_HOOP, pose);
    }
}

void things_draw_solid(const Game *game) {
    material_set_rim(0x707060ff);
    for (const Item *item = game->items; item < game->items + game->item_count; item++)
        if (item_shows(game, item))
            draw_item(game, item);
    material_set_rim(0x303850ff);
    for (int index = 0; index < BEACON; index++)
        draw_fixtures(game, index);
    const Planet *beacon = &game->world->planets[BEACON];
    Mtx pose;
    pose_on(pose, beacon, beacon->exit, 0, 1, 1);
    model_draw(MODEL_TOWER, pose);
    if (game->phase == PHASE_ENDING)
        model_draw(MODEL_LANTERN, pose);
    else
        model_draw_as_is(MODEL_LANTERN, pose);
}

static void draw_shadow(const Planet *planet, const Item *item) {
    Vec3 right = vec_scale(towards_eye(item->position, item->up), 0.8f);
    GXBegin(GX_QUADS, FORMAT_DIRECT, 4);
    send_quad(vec_step(planet->centre, item->up, planet->radius + 0.04f), right,
              vec_cross(item->up, right), SHADOW);
    GXEnd();
}

/* A shaft of light that faces the eye, brightest along its middle and at its start. */
static void draw_beam(Vec3 from, Vec3 reach, float first_width, float last_width, Color color) {
    Vec3 across = vec_unit(vec_cross(reach, vec_sub(from, view.eye)));
    GXBegin(GX_TRIANGLESTRIP, FORMAT_DIRECT, 6);
    for (int side = -1; side <= 1; side++) {
        send_vertex(vec_step(from, across, side * first_width), color_fade(color, !side), 0, 0);
        send_vertex(vec_step(vec_step(from, reach, 1), across, side * last_width),
                    color_fade(color, 0), 0, 0);
    }
    GXEnd();
}

static void draw_chevron(Vec3 middle, Vec3 ahead, Vec3 aside, float size, Color color) {
    static const float outline[][2] = {{0, -0.35f}, {-0.85f, -0.7f}, {0, 1}, {0.85f, -0.7f}};
    GXBegin(GX_TRIANGLEFAN, FORMAT_DIRECT, COUNT(outline));
    for (int i = 0; i < COUNT(outline); i++)
        send_vertex(
            vec_step(vec_step(middle, aside, size * outline[i][0]), ahead, size * outline[i][1]),
            color, 0, 0);
    GXEnd();
}

/* An arrow circles the hero on the screen, and points the way to push the stick. */
static void draw_guide(const Game *game) {
    const Hero *hero = &game->hero;
    Vec3 goal = vec_unit(vec_sub(game_goal(game), game_planet(game)->centre));
    float opacity =
        smooth(3.5f, 5, vec_length(vec_sub(goal, hero->up)) * game_planet(game)->radius);
    Vec3 way = vec_heading(goal, hero->up), forward = vec_cross(hero->up, view.right);
    Vec3 ahead = vec_unit(
        vec_step(vec_scale(view.right, vec_dot(way, view.right)), view.up, vec_dot(way, forward)));
    Vec3 middle = vec_step(vec_step(hero->position, view.up, 0.9f), ahead,
                           2.2f + 0.15f * sinf(game->now * 7));
    Vec3 aside = vec_cross(ahead, view.forward);
    material_use(MATERIAL_PANEL);
    draw_chevron(middle, ahead, aside, 0.46f, color_fade(0x1c1448ff, opacity));
    draw_chevron(middle, ahead, aside, 0.32f, color_fade(0xffe040ff, opacity));
}

static void draw_beacon_light(const Game *game) {
    const Planet *planet = &game->world->planets[BEACON];
    Vec3 lantern = planet_point(planet, planet->exit, LANTERN_HEIGHT);
    Vec3 sweep = vec_turn(vec_heading(planet->pole, planet->exit), planet->exit, game->now * 1.3f);
    float power = smooth(0, 1, game_since(game, EVENT_WIN));
    material_use(MATERIAL_LIGHT);
    for (int side = -1; side <= 1; side += 2)
        draw_beam(lantern, vec_scale(sweep, side * 26 * power), 0.7f, 5, 0xffe8a0ff);
    material_use(MATERIAL_GLOW);
    draw_sprite(vec_step(lantern, view.forward, -1.3f), 3.5f * power, STARLIGHT);
}

static void draw_glows(const Game *game) {
    material_use(MATERIAL_GLOW);
    for (const Item *item = game->items; item < game->items + game->item_count; item++)
        if (item->kind != ITEM_BLOB && item_shows(game, item))
            draw_sprite(item->position, item->kind == ITEM_STAR ? 2.4f : 0.9f,
                        item->kind == ITEM_STAR ? 0xffa030c0 : 0x30b0ff80);
    for (const Planet *planet = game->world->planets + EMBER;
         planet <= game->world->planets + BEACON; planet++)
        for (const Prop *prop = planet->props; prop < planet->props + planet->prop_count; prop++)
            if (prop->kind == PROP_LAMP || prop->kind == PROP_VOLCANO)
                draw_sprite(vec_step(prop->position, prop->up, 1.62f * prop->scale), 1.4f,
                            0xff9030c0);
}

void things_draw_clear(const Game *game) {
    const Planet *planet = game_planet(game);
    view_place_world();
    material_use(MATERIAL_PUFF);
    for (const Item *item = game->items; item < game->items + game->item_count; item++)
        if (item->kind != ITEM_GEM && item_shows(game, item))
            draw_shadow(&game->world->planets[item->planet], item);
    if (game->phase == PHASE_PLAY) {
        draw_guide(game);
        material_use(MATERIAL_LIGHT);
        if (game_exit_open(game, game->planet))
            draw_beam(planet_point(planet, planet->exit, 0), vec_scale(planet->exit, 14), 1.3f,
                      1.8f, STARLIGHT);
    }
    draw_glows(game);
    if (game->phase == PHASE_ENDING)
        draw_beacon_light(game);
}
