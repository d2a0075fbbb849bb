/* The course of a run: title, planets, flights between them, and the ending. */
#include "game/parts.h"

#define LONG_AGO (-100.0f)
#define PAD_REACH 1.3f
#define BEACON_REACH 2.3f
#define TITLE_PATIENCE 8.0f /* Seconds before the game plays itself. */
#define RESULTS_LEAST 2.5f  /* Seconds for which the results cannot be skipped. */
#define RESULTS_PILOTED 8.0f

void game_emit(Game *game, EventKind kind, Vec3 position) {
    game->last[kind] = game->now;
    if (game->event_count < MOST_EVENTS)
        game->events[game->event_count++] = (Event){kind, position, game->hero.up};
}

/* The camera is kept only to glide from: a run is the same whenever it starts. */
static void begin(Game *game, Phase phase, bool piloted) {
    Camera before = game->camera;
    bool glide = game->phase == PHASE_TITLE && phase == PHASE_PLAY;
    *game = (Game){game->world,
                   phase,
                   .piloted = piloted,
                   .seconds = game->seconds,
                   .held = game->held,
                   .best = game->best,
                   .jump_wanted = LONG_AGO};
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
        game->last[kind] = LONG_AGO;
    items_place(game);
    hero_place(game);
    camera_place(game);
    if (glide)
        game->camera = before;
    if (phase == PHASE_PLAY)
        game_emit(game, EVENT_START, game->hero.position);
}

void game_init(Game *game, const World *world, float steps_per_second) {
    *game = (Game){world, .seconds = 1 / steps_per_second};
    begin(game, PHASE_TITLE, false);
}

Vec3 game_goal(const Game *game) {
    for (const Item *item = game->items; item < game->items + game->item_count; item++)
        if (item->kind == ITEM_STAR && item->planet == game->planet && !item->taken)
            return item->position;
    return planet_point(game_planet(game), game_planet(game)->exit, 0);
}

/* A cubic curve that leaves and arrives upright, and bows out of the ring's plane. */
Vec3 flight_point(const World *world, int from, float share) {
    const Planet *here = &world->planets[from], *there = here + 1;
    Vec3 points[] = {planet_point(here, here->exit, 0),
                     vec_step(planet_point(here, here->exit, 13), here->pole, 8),
                     vec_step(planet_point(there, there->start, 13), there->pole, 8),
                     planet_point(there, there->start, 0)};
    for (int count = COUNT(points) - 1; count; count--)
        for (int i = 0; i < count; i++)
            points[i] = vec_mix(points[i], points[i + 1], share);
    return points[0];
}

static void try_launch(Game *game) {
    Vec3 pad = planet_point(game_planet(game), game_planet(game)->exit, 0);
    if (game_exit_open(game, game->planet) &&
        vec_distance_squared(game->hero.position, pad) < PAD_REACH * PAD_REACH) {
        game->phase = PHASE_FLIGHT;
        game_emit(game, EVENT_LAUNCH, pad);
    }
}

/* The tower may be touched at any height, and stops the hero dead. */
static void try_beacon(Game *game) {
    const Planet *planet = game_planet(game);
    if (vec_length(vec_sub(game->hero.up, planet->exit)) * planet->radius > BEACON_REACH)
        return;
    game->phase = PHASE_ENDING;
    game->hero.velocity = (Vec3){0};
    game->last[EVENT_DASH] = LONG_AGO;
    game_emit(game, EVENT_WIN, planet_point(planet, planet->exit, 0));
    if (!game->piloted && (game->best == 0 || game->now < game->best))
        game->best = game->now;
}

static void step_flight(Game *game) {
    float share = game_since(game, EVENT_LAUNCH) / FLIGHT_SECONDS;
    if (share < 1) {
        hero_fly(game, share);
        return;
    }
    game->planet++;
    game->phase = PHASE_PLAY;
    hero_place(game);
    game_emit(game, EVENT_ARRIVE, game->hero.position);
}

static void step_ending(Game *game, unsigned pressed) {
    bool hop = game->hero.grounded && game_since(game, EVENT_LAND) > 0.3f;
    hero_move(game, (Controls){0}, hop ? BUTTON_JUMP : 0);
    if (game_since(game, EVENT_FIREWORK) > 0.45f) {
        const Planet *planet = game_planet(game);
        Vec3 aside = vec_heading(random_direction(&game->seed), planet->exit);
        Vec3 above = planet_point(planet, planet->exit, random_between(&game->seed, 4, 9));
        game_emit(game, EVENT_FIREWORK, vec_step(above, aside, 6));
    }
    float shown = game_since(game, EVENT_WIN);
    if (game->piloted ? shown > RESULTS_PILOTED : shown > RESULTS_LEAST && pressed)
        begin(game, game->piloted ? PHASE_TITLE : PHASE_PLAY, false);
}

/* A stick that is still pushed from play moves nothing. */
static void step_pause_menu(Game *game, Controls controls, unsigned pressed) {
    int tilt = (controls.y < -0.5f) - (controls.y > 0.5f);
    if (pressed & BUTTON_START)
        game->choice = CHOICE_RESUME;
    else if (tilt != game->tilt)
        game->choice = (game->choice + CHOICE_COUNT + tilt) % CHOICE_COUNT;
    game->tilt = tilt;
    if (!(pressed & BUTTON_JUMP))
        return;
    game->paused = false;
    if (game->choice != CHOICE_RESUME)
        begin(game, game->choice == CHOICE_TITLE ? PHASE_TITLE : PHASE_PLAY, false);
    game->leaving = game->phase == PHASE_TITLE;
}

static unsigned newly_pressed(Game *game, Controls controls) {
    unsigned pressed = controls.held & ~game->held;
    game->held = controls.held;
    return pressed;
}

void game_step(Game *game, Controls controls) {
    game->event_count = 0;
    bool touched = controls.held || controls.x != 0 || controls.y != 0;
    /* What chose the title must be let go before it can start a run. */
    game->leaving = game->leaving && touched;
    touched = touched && !game->leaving;
    if (touched && (game->phase == PHASE_TITLE || game->piloted)) {
        game->held = controls.held;
        begin(game, PHASE_PLAY, false);
    } else if (game->phase == PHASE_TITLE && game->now > TITLE_PATIENCE) {
        begin(game, PHASE_PLAY, true);
    }
    if (game->piloted)
        controls = pilot_controls(game);
    game->pointer = controls.pointer;
    game->hand = controls.hand;

    unsigned pressed = newly_pressed(game, controls);
    if (pressed & BUTTON_START && (game->phase == PHASE_PLAY || game->phase == PHASE_FLIGHT))
        game->paused = !game->paused;
    if (game->paused) {
        step_pause_menu(game, controls, pressed);
        return;
    }

    game->now += game->seconds;
    if (game->phase == PHASE_PLAY) {
        hero_move(game, controls, pressed);
        (game->planet == BEACON ? try_beacon : try_launch)(game);
    } else if (game->phase == PHASE_FLIGHT) {
        step_flight(game);
    } else if (game->phase == PHASE_ENDING) {
        step_ending(game, pressed);
    }
    items_step(game);
    camera_step(game, controls.look);
}
