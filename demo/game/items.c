/* Gems and stars to collect, and blobs to dodge or pop. */
#include "game/level.h"
#include "game/parts.h"

#define SAFE_SECONDS 1.5f
#define STREAK_SECONDS 0.9f
#define POINTER_ANGLE 0.06f
#define POINTER_HORIZON 0.35f
enum { GEMS_IN_BLOB = 2 };

static Item *add(Game *game, ItemKind kind, int planet, Vec3 position, Vec3 up) {
    Item *item = &game->items[game->item_count++];
    *item = (Item){kind, planet, .position = position, .up = up};
    game->gem_total += kind == ITEM_GEM ? 1 : kind == ITEM_BLOB ? GEMS_IN_BLOB : 0;
    return item;
}

static Item *add_above(Game *game, ItemKind kind, int planet, Vec3 up, float height) {
    return add(game, kind, planet, planet_point(&game->world->planets[planet], up, height), up);
}

static void add_gems_between(Game *game, int planet, Vec3 from, Vec3 to, int count) {
    for (int i = 1; i <= count; i++)
        add_above(game, ITEM_GEM, planet, vec_unit(vec_mix(from, to, i / (count + 1.0f))), 0.8f);
}

/* The first star is on the way, the second above the spring, and the third takes two jumps. */
static void furnish(Game *game, int index) {
    static const float star_heights[STARS_PER_PLANET] = {1.3f, 6, 4.2f};
    static const float blob_places[] = {0.47f, 0.29f, 0.65f, 0.12f};
    enum { FLIGHT_GEMS = 7 };
    const Planet *planet = &game->world->planets[index];
    for (int i = 0; i < STARS_PER_PLANET; i++)
        add_above(game, ITEM_STAR, index, planet->stars[i], star_heights[i]);
    for (int i = 0; i < (index < 2 ? index + 2 : COUNT(blob_places)); i++)
        add_above(game, ITEM_BLOB, index, planet->exit, 0)->along = blob_places[i];

    for (int i = 0; i < 5; i++)
        add_above(game, ITEM_GEM, index, planet_trail(planet, 0.05f + 0.027f * i, 0), 0.8f);
    add_gems_between(game, index, planet->stars[0], planet->stars[1], 6);
    add_gems_between(game, index, planet->stars[1], planet->stars[2], 7);
    add_gems_between(game, index, planet->stars[2], planet->exit, 3);
    /* Those past the exit reward a longer lap. */
    for (int i = 0; i < 7; i++)
        add_above(game, ITEM_GEM, index, planet_trail(planet, 0.79f + 0.025f * i, 0),
                  2.6f - 0.2f * (i - 3) * (i - 3));
    for (int i = 0; i < FLIGHT_GEMS; i++)
        add(game, ITEM_GEM, index, flight_point(game->world, index, 0.26f + 0.08f * i),
            planet->pole);
}

void items_place(Game *game) {
    for (int planet = 0; planet < BEACON; planet++)
        furnish(game, planet);
    for (int i = 1; i <= 6; i++)
        add_above(game, ITEM_GEM, BEACON, planet_trail(&game->world->planets[BEACON], 0.05f * i, 0),
                  0.8f);
}

static Vec3 hero_middle(const Hero *hero) {
    return vec_step(hero->position, hero->up, 0.8f);
}

/* Only gems on the near side of the planet can be seen. */
static bool is_pointed_at(const Game *game, const Item *gem) {
    const Camera *camera = &game->camera;
    Vec3 offset = vec_sub(gem->position, game->hand.given ? game->hand.from : camera->eye);
    if (game->phase != PHASE_PLAY || gem->planet != game->planet ||
        vec_dot(offset, gem->up) > POINTER_HORIZON * vec_length(offset))
        return false;
    Vec3 forward = vec_unit(vec_sub(camera->target, camera->eye));
    Vec3 up = vec_heading(camera->up, forward), right = vec_cross(forward, up);
    Vec3 ray = vec_step(vec_step(forward, up, game->pointer.y * VIEW_SLOPE), right,
                        game->pointer.x * VIEW_SLOPE * VIEW_ASPECT);
    ray = game->hand.given ? game->hand.way : ray;
    return vec_distance_squared(vec_unit(ray), vec_unit(offset)) < POINTER_ANGLE * POINTER_ANGLE;
}

static void step_gem(Game *game, Item *gem, float distance_squared) {
    gem->called = gem->called || (game->pointer.shown && is_pointed_at(game, gem));
    if (distance_squared > 1.9f * 1.9f && !gem->called)
        return;
    gem->position = vec_mix(gem->position, hero_middle(&game->hero), ease(14, game->seconds));
    if (distance_squared > 0.8f)
        return;
    gem->taken = true;
    game->gems++;
    game->streak = game_since(game, EVENT_GEM) < STREAK_SECONDS ? game->streak + 1 : 0;
    game_emit(game, EVENT_GEM, gem->position);
}

static void step_star(Game *game, Item *star, float distance_squared) {
    if (distance_squared > 1.5f * 1.5f)
        return;
    const Planet *planet = &game->world->planets[star->planet];
    star->taken = true;
    game->stars++;
    game_emit(game, EVENT_STAR, star->position);
    if (game_exit_open(game, star->planet))
        game_emit(game, EVENT_OPEN, planet_point(planet, planet->exit, 0));
}

static void step_blob(Game *game, Item *blob, float distance_squared) {
    const Planet *planet = &game->world->planets[blob->planet];
    const Hero *hero = &game->hero;
    blob->up = planet_trail(planet, blob->along, 0.17f * sinf(game->now * 1.5f + blob->along * 40));
    blob->position = planet_point(planet, blob->up, 0.5f);
    if (distance_squared > 1.1f * 1.1f)
        return;
    bool stomped = !hero->grounded && hero->climb < 0;
    if (stomped || game_since(game, EVENT_DASH) < DASH_SECONDS) {
        blob->taken = true;
        game->gems += GEMS_IN_BLOB;
        game_emit(game, EVENT_POP, blob->position);
        if (stomped)
            hero_throw(game, 12);
    } else if (game_since(game, EVENT_HURT) > SAFE_SECONDS) {
        hero_hurt(game, vec_scale(vec_heading(vec_sub(hero->up, blob->up), hero->up), 11), 7);
    }
}

void items_step(Game *game) {
    static void (*const steps[])(Game *, Item *, float) = {
        [ITEM_GEM] = step_gem, [ITEM_STAR] = step_star, [ITEM_BLOB] = step_blob};
    if (game->world->level->step)
        game->world->level->step(game);
    for (Item *item = game->items; item < game->items + game->item_count; item++)
        if (!item->taken)
            steps[item->kind](game, item,
                              vec_distance_squared(item->position, hero_middle(&game->hero)));
}
