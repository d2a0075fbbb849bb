/* Running and jumping on a sphere, where down is always towards the centre. */
#include "game/parts.h"

#define GRAVITY 30.0f
#define JUMP_CLIMB 10.5f
#define SPRING_CLIMB 19.0f
#define DASH_SPEED 15.0f
#define DASH_REST 0.8f
#define BODY_RADIUS 0.35f
#define GRACE 0.12f /* A jump counts this many seconds too early or too late. */

void hero_place(Game *game) {
    const Planet *planet = game_planet(game);
    game->hero = (Hero){planet_point(planet, planet->start, 0), planet->start, planet->heading,
                        .radius = planet_floor(planet, planet->start), .grounded = true};
}

void hero_throw(Game *game, float climb) {
    Hero *hero = &game->hero;
    hero->climb = climb;
    hero->grounded = hero->jumping = false;
    hero->can_flip = true;
    game->last_grounded = -GRACE;
}

void hero_hurt(Game *game, Vec3 push, float climb) {
    enum { GEMS_LOST = 3 };
    game->hero.velocity = push;
    hero_throw(game, climb);
    game->gems -= game->gems < GEMS_LOST ? game->gems : GEMS_LOST;
    game_emit(game, EVENT_HURT, game->hero.position);
}

static void steer(Game *game, Controls controls, unsigned pressed, Sea sea) {
    Hero *hero = &game->hero;
    Vec3 forward = vec_heading(game->camera.heading, hero->up);
    Vec3 wish = vec_step(vec_scale(forward, controls.y), vec_cross(forward, hero->up), controls.x);
    if (vec_dot(wish, wish) > 0.01f) {
        /* The nudge to one side settles which way to go about. */
        Vec3 goal = vec_step(vec_unit(wish), vec_cross(hero->up, hero->facing), 0.02f);
        hero->facing = vec_mix(hero->facing, goal, ease(20, game->seconds));
    }
    hero->facing = vec_heading(hero->facing, hero->up);

    if (pressed & BUTTON_DASH && game_since(game, EVENT_DASH) > DASH_REST)
        game_emit(game, EVENT_DASH, hero->position);
    float grip = !hero->grounded ? 4.5f : sea == SEA_ICE ? 1.3f : 11;
    Vec3 wanted = vec_scale(wish, RUN_SPEED * (sea == SEA_WATER ? 0.65f
                                               : sea == SEA_ICE ? 1.4f
                                                                : 1));
    if (game_since(game, EVENT_DASH) < DASH_SECONDS) {
        wanted = vec_scale(hero->facing, DASH_SPEED);
        grip = 30;
    }
    hero->velocity = vec_mix(hero->velocity, wanted, ease(grip, game->seconds));
}

static void jump(Game *game, unsigned pressed) {
    Hero *hero = &game->hero;
    if (pressed & BUTTON_JUMP)
        game->jump_wanted = game->now;
    if (hero->grounded)
        game->last_grounded = game->now;
    bool from_ground = game->now - game->last_grounded < GRACE;
    if (game->now - game->jump_wanted > GRACE || !(from_ground || hero->can_flip))
        return;
    game->jump_wanted = -GRACE;
    hero_throw(game, hero->climb > JUMP_CLIMB ? hero->climb : JUMP_CLIMB);
    hero->jumping = true;
    hero->can_flip = from_ground;
    game_emit(game, from_ground ? EVENT_JUMP : EVENT_FLIP, hero->position);
}

static void avoid_props(const Planet *planet, Hero *hero) {
    for (const Prop *prop = planet->props; prop < planet->props + planet->prop_count; prop++) {
        float reach = (prop->radius + BODY_RADIUS) / planet->radius;
        if (hero->altitude < prop->height &&
            vec_distance_squared(hero->up, prop->up) < reach * reach)
            hero->up = vec_unit(vec_mix(
                hero->up, vec_step(prop->up, vec_heading(hero->up, prop->up), reach), 0.6f));
    }
}

static void fall(Game *game, bool jump_held) {
    Hero *hero = &game->hero;
    /* Letting go of the button cuts a jump short. */
    bool cut = hero->jumping && hero->climb > 0 && !jump_held;
    float pull = GRAVITY * (cut ? 2 : 1) * game->seconds;
    hero->radius += (hero->climb - pull / 2) * game->seconds;
    hero->climb -= pull;

    float floor = planet_floor(game_planet(game), hero->up);
    bool landed = hero->climb <= 0 && hero->radius < floor + (hero->grounded ? 0.3f : 0);
    if (landed || hero->radius < floor)
        hero->radius = floor;
    hero->altitude = hero->radius - floor;
    hero->position = vec_step(game_planet(game)->centre, hero->up, hero->radius);
    if (landed && !hero->grounded)
        game_emit(game, EVENT_LAND, hero->position);
    if (landed)
        hero->climb = 0;
    hero->grounded = landed;
}

static void feel_ground(Game *game, Sea sea) {
    Hero *hero = &game->hero;
    const Planet *planet = game_planet(game);
    float to_spring =
        vec_distance_squared(hero->up, planet->spring) * planet->radius * planet->radius;
    if (game->planet != BEACON && to_spring < 1.1f && hero->altitude < 0.7f && hero->climb <= 0) {
        hero->velocity = vec_scale(vec_level(planet->spring, hero->up), 2 * planet->radius);
        hero_throw(game, SPRING_CLIMB);
        game_emit(game, EVENT_SPRING, hero->position);
    } else if (sea == SEA_LAVA) {
        hero_hurt(game, hero->velocity, 13);
    } else if (hero->grounded) {
        int steps = (int)hero->stride;
        hero->stride += vec_length(hero->velocity) * game->seconds * 0.85f;
        if ((int)hero->stride != steps)
            game_emit(game, sea == SEA_WATER ? EVENT_WADE : EVENT_STEP, hero->position);
    }
}

void hero_move(Game *game, Controls controls, unsigned pressed) {
    Hero *hero = &game->hero;
    const Planet *planet = game_planet(game);
    Sea sea = hero->grounded ? planet_sea_at(planet, hero->up) : SEA_NONE;
    steer(game, controls, pressed, sea);
    feel_ground(game, sea);
    jump(game, pressed);
    hero->up = vec_unit(vec_step(hero->up, hero->velocity, game->seconds / hero->radius));
    avoid_props(planet, hero);
    hero->velocity = vec_level(hero->velocity, hero->up);
    fall(game, controls.held & BUTTON_JUMP);
}

/* Head first, and round to land on the feet. */
void hero_fly(Game *game, float share) {
    Hero *hero = &game->hero;
    const Planet *there = game_planet(game) + 1;
    Vec3 point = flight_point(game->world, game->planet, share);
    Vec3 ahead = vec_unit(vec_sub(flight_point(game->world, game->planet, share + 0.01f), point));
    Vec3 up = share < 0.65f ? ahead : share < 0.8f ? there->pole : there->start;
    Vec3 facing = share < 0.65f ? vec_scale(there->pole, -1) : there->heading;
    hero->position = vec_mix(hero->position, point, clamp(share * 8, 0, 1));
    hero->up = vec_unit(vec_mix(hero->up, up, ease(12, game->seconds)));
    hero->facing = vec_heading(vec_mix(hero->facing, facing, ease(8, game->seconds)), hero->up);
    hero->grounded = false;
}
