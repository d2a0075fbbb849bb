/* A camera that follows the hero, with the planet always below. */
#include "game/parts.h"

/* The eye's distance behind and above the focus, how far above the focus it looks, and how far
 * round from the heading it stands. */
static const struct {
    float back, above, aim, orbit;
} shots[] = {
    [PHASE_TITLE] = {8.5f, 2.2f, 1.9f, 2.6f},
    [PHASE_PLAY] = {7.4f, 10, 2.1f, 0},
    [PHASE_FLIGHT] = {7.0f, 3.6f, 1.2f, 0.45f},
    [PHASE_ENDING] = {15, 4.0f, 2.0f, 0},
};

static void frame_shot(Game *game, float share) {
    Camera *camera = &game->camera;
    float sway = game->phase == PHASE_TITLE ? 0.25f * sinf(game->now * 0.5f) : 0;
    camera->orbit = mix(camera->orbit, shots[game->phase].orbit + sway, share);
    camera->back = mix(camera->back, shots[game->phase].back, share);
    camera->above = mix(camera->above, shots[game->phase].above, share);
    camera->aim = mix(camera->aim, shots[game->phase].aim, share);

    Vec3 heading = vec_turn(camera->heading, camera->up, camera->orbit);
    camera->eye =
        vec_step(vec_step(camera->focus, heading, -camera->back), camera->up, camera->above);
    camera->target = vec_step(camera->focus, camera->up, camera->aim);
}

void camera_place(Game *game) {
    game->camera = (Camera){game->hero.position, game->hero.up, .heading = game->hero.facing};
    frame_shot(game, 1);
}

static void approach(Game *game, Vec3 focus, float focus_rate, Vec3 up, float up_rate) {
    Camera *camera = &game->camera;
    camera->focus = vec_mix(camera->focus, focus, ease(focus_rate, game->seconds));
    camera->up = vec_unit(vec_mix(camera->up, up, ease(up_rate, game->seconds)));
}

/* It rises with only part of a jump, and swings slowly in behind a hero who runs sideways. */
static void follow_run(Game *game, float look) {
    Camera *camera = &game->camera;
    const Hero *hero = &game->hero;
    approach(game, vec_step(hero->position, hero->up, -0.3f * hero->altitude), 14, hero->up, 7);
    float sideways = vec_dot(hero->velocity, vec_cross(camera->heading, camera->up)) / RUN_SPEED;
    camera->heading =
        vec_turn(camera->heading, camera->up, -(2.6f * look + 0.8f * sideways) * game->seconds);
}

/* One planet's up is the next one's down, so the camera goes by way of the pole. */
static void follow_flight(Game *game) {
    const Planet *here = game_planet(game), *there = here + 1;
    bool landing = game_since(game, EVENT_LAUNCH) > 0.72f * FLIGHT_SECONDS;
    Vec3 heading = landing ? there->heading : vec_unit(vec_sub(there->centre, game->hero.position));
    approach(game, game->hero.position, 14, landing ? there->start : there->pole, 3.5f);
    game->camera.heading = vec_mix(game->camera.heading, heading, ease(4, game->seconds));
}

static void circle_beacon(Game *game) {
    const Planet *planet = game_planet(game);
    approach(game, planet_point(planet, planet->exit, 0), 4, planet->exit, 2);
    game->camera.heading = vec_turn(game->camera.heading, game->camera.up, 0.3f * game->seconds);
}

void camera_step(Game *game, float look) {
    if (game->phase == PHASE_PLAY)
        follow_run(game, look);
    else if (game->phase == PHASE_FLIGHT)
        follow_flight(game);
    else if (game->phase == PHASE_ENDING)
        circle_beacon(game);
    if (game->phase != PHASE_TITLE)
        game->camera.heading = vec_heading(game->camera.heading, game->camera.up);
    frame_shot(game, ease(4, game->seconds));
}
