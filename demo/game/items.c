/* Gems and stars to collect. */
#include "game/level.h"
#include "game/parts.h"
#include "game/warren.h"

#define STREAK_SECONDS KIT_FIXED(0.9)
#define POINTER_ANGLE 0.06
#define POINTER_HORIZON KIT_FIXED(0.35)
#define WARREN_POINTER_REACH 1.2

void items_add(Game *game, ItemKind kind, KitVec position, KitVec up) {
    game->items[game->first_items[PLANET_COUNT]++] = (Item){kind, false, position, up};
    game->gem_total += kind == ITEM_GEM;
}

static void add_gem(Game *game, const Planet *planet, KitVec up, KitFixed height) {
    items_add(game, ITEM_GEM, planet_point(planet, up, height), up);
}

static void add_gems_between(Game *game, const Planet *planet, KitVec from, KitVec to, int count) {
    for (int i = 1; i <= count; i++)
        add_gem(game, planet, kit_vec_unit(kit_vec_mix(from, to, i * KIT_ONE / (count + 1))),
                KIT_FIXED(0.8));
}

static void furnish(Game *game, int index) {
    enum { FLIGHT_GEMS = 7 };
    const Planet *planet = &world.planets[index];
    for (int i = 0; i < STARS_PER_PLANET; i++)
        items_add(game, ITEM_STAR, planet_level_point(planet, planet->stars[i], star_heights[i]),
                  planet->stars[i]);
    for (int i = 0; i < 5; i++)
        add_gem(game, planet, planet_trail(planet, KIT_FIXED(0.05) + KIT_FIXED(0.027) * i, 0),
                KIT_FIXED(0.8));
    add_gems_between(game, planet, planet->stars[0], planet->stars[1], 6);
    add_gems_between(game, planet, planet->stars[1], planet->stars[2], 7);
    add_gems_between(game, planet, planet->stars[2], planet->exit, 3);
    /* Those past the exit reward a longer lap. */
    for (int i = 0; i < 7; i++)
        add_gem(game, planet, planet_trail(planet, KIT_FIXED(0.79) + KIT_FIXED(0.025) * i, 0),
                KIT_FIXED(2.6) - KIT_FIXED(0.2) * (i - 3) * (i - 3));
    for (int i = 0; i < FLIGHT_GEMS; i++)
        items_add(game, ITEM_GEM, flight_point(index, KIT_FIXED(0.26) + KIT_FIXED(0.08) * i),
                  planet->pole);
    game->gem_total += GEMS_IN_FOE * blobs_on(index);
}

void items_place(Game *game) {
    for (int planet = 0; planet < BEACON; planet++) {
        furnish(game, planet);
        game->first_items[planet + 1] = game->first_items[PLANET_COUNT];
    }
    const Planet *beacon = &world.planets[BEACON];
    for (int i = 1; i <= 6; i++)
        add_gem(game, beacon, planet_trail(beacon, KIT_FIXED(0.05) * i, 0), KIT_FIXED(0.8));
}

static Ray pointer_ray(const Game *game) {
    const Camera *camera = &game->camera;
    if (game->hand.given)
        return (Ray){true, game->hand.from, kit_vec_unit(game->hand.way)};
    KitVec forward = kit_vec_unit(kit_vec_sub(camera->target, camera->eye));
    KitVec up = vec_heading(camera->up, forward), right = kit_vec_cross(forward, up);
    KitVec way =
        kit_vec_step(kit_vec_step(forward, up, kit_mul(game->pointer.y, KIT_FIXED(VIEW_SLOPE))),
                     right, kit_mul(game->pointer.x, KIT_FIXED(VIEW_SLOPE) * 4 / 3));
    return (Ray){true, camera->eye, kit_vec_unit(way)};
}

/* Only gems on the near side of the planet can be seen. */
static bool is_pointed_at(const Game *game, const Item *gem) {
    if (game_in_warren(game)) {
        KitVec aside = {game->pointer.x * WARREN_VIEW_COLUMNS / 2,
                        game->pointer.y * WARREN_VIEW_ROWS / 2, 0};
        return vec_is_near(gem->position, kit_vec_add(game->camera.focus, aside),
                           KIT_FIXED(WARREN_POINTER_REACH));
    }
    Ray ray = pointer_ray(game);
    KitVec sight = kit_vec_unit(kit_vec_sub(gem->position, ray.from));
    return kit_vec_dot(sight, gem->up) <= POINTER_HORIZON &&
           vec_distance_squared(ray.way, sight) < SQUARED(POINTER_ANGLE);
}

static bool step_gem(Game *game, Item *gem, KitVec hero) {
    if (!gem->called && game->pointer.shown && game->phase == PHASE_PLAY)
        gem->called = is_pointed_at(game, gem);
    if (!gem->called && !vec_is_near(gem->position, hero, KIT_FIXED(1.9)))
        return false;
    bool reached = vec_is_near(gem->position, hero, KIT_FIXED(0.9));
    gem->position = kit_vec_mix(gem->position, hero, EASE(14));
    if (reached) {
        game->gems++;
        game->streak = game_since(game, EVENT_GEM) < STREAK_SECONDS ? game->streak + 1 : 0;
        game_emit(game, EVENT_GEM, gem->position);
    }
    return reached;
}

static bool step_star(Game *game, const Item *star, KitVec hero) {
    if (!vec_is_near(star->position, hero, KIT_FIXED(1.5)))
        return false;
    game->stars++;
    game_emit(game, EVENT_STAR, star->position);
    if (game_exit_open(game, game->planet))
        game_emit(game, EVENT_OPEN, game_exit(game));
    return true;
}

void items_step(Game *game) {
    if (!game_in_warren(game) && world.level->step)
        world.level->step(game);
    KitVec hero = hero_middle(&game->hero);
    for (int i = game->first_items[game->planet]; i < game->first_items[game->planet + 1]; i++) {
        Item *item = &game->items[i];
        if (!game_is_taken(game, i) &&
            (item->kind == ITEM_GEM ? step_gem(game, item, hero) : step_star(game, item, hero)))
            game->taken[i / 32] |= 1u << i % 32;
    }
}
