/* Plays the game when nobody else does, with the player's own controls. */
#include "game/parts.h"

static bool blob_ahead(const Game *game) {
    Vec3 ahead = vec_step(game->hero.position, game->hero.facing, 1.5f);
    for (const Item *item = game->items; item < game->items + game->item_count; item++)
        if (item->kind == ITEM_BLOB && !item->taken &&
            vec_distance_squared(item->position, ahead) < 2)
            return true;
    return false;
}

Controls pilot_controls(const Game *game) {
    if (game->phase != PHASE_PLAY || game->now < 0.5f)
        return (Controls){0};
    const Hero *hero = &game->hero;
    const Planet *planet = game_planet(game);
    Vec3 goal = game_goal(game), goal_up = vec_unit(vec_sub(goal, planet->centre));
    float distance = vec_length(vec_sub(goal_up, hero->up)) * planet->radius;
    float rise = vec_dot(vec_sub(goal, hero->position), goal_up);

    Vec3 way = vec_scale(vec_heading(goal_up, hero->up), clamp(distance, 0, 1));
    Vec3 forward = vec_heading(game->camera.heading, hero->up);
    Controls controls = {vec_dot(way, vec_cross(forward, hero->up)), .y = vec_dot(way, forward)};

    bool sprung = vec_distance_squared(goal_up, planet->spring) < 0.01f;
    Vec3 ahead = vec_unit(vec_step(hero->up, way, 1 / planet->radius));
    bool leap =
        (distance < 3.5f && rise > 2.2f && !sprung) || planet_sea_at(planet, ahead) == SEA_LAVA;
    bool held = game->held & BUTTON_JUMP;
    /* It holds the button to the top of a jump, and lets go for a step before the next. */
    if (held ? hero->climb > 1 : leap && hero->climb <= 1 && (hero->grounded || hero->can_flip))
        controls.held |= BUTTON_JUMP;
    if (blob_ahead(game))
        controls.held |= BUTTON_DASH;
    return controls;
}
