/* The rules of Starhop. Nothing under game/ knows of the console: a step takes the controls and
 * leaves a state to draw and a list of events to show and sound. */
#pragma once

#include "game/world.h"

enum { MOST_ITEMS = 224, MOST_EVENTS = 16, STAR_COUNT = BEACON * STARS_PER_PLANET };

#define FLIGHT_SECONDS 2.6f
#define DASH_SECONDS 0.35f
#define FLIP_SECONDS 0.45f
#define RUN_SPEED 8.0f

enum { BUTTON_JUMP = 1, BUTTON_DASH = 2, BUTTON_START = 4 };

/* The picture's half height at a distance of 1, and its shape. */
#define VIEW_SLOPE 0.5095f
#define VIEW_ASPECT (4.0f / 3)

typedef struct Ray {
    uint32_t given;
    Vec3 from, way;
} Ray;

typedef struct Pointer {
    bool shown;
    float x, y; /* Right and up, from -1 to 1 over the picture. */
} Pointer;

typedef struct Controls {
    float x, y; /* Right and forwards as the camera sees it, within the unit circle. */
    float look; /* Turns the camera to the right. */
    unsigned held;
    Pointer pointer;
    Ray hand; /* In a headset, it takes the place of the ray through the pointer. */
} Controls;

typedef enum Phase { PHASE_TITLE, PHASE_PLAY, PHASE_FLIGHT, PHASE_ENDING } Phase;

/* Of the pause menu. */
typedef enum Choice { CHOICE_RESUME, CHOICE_RESTART, CHOICE_TITLE, CHOICE_COUNT } Choice;

typedef enum EventKind {
    EVENT_START,
    EVENT_STEP,
    EVENT_WADE,
    EVENT_JUMP,
    EVENT_FLIP,
    EVENT_DASH,
    EVENT_LAND,
    EVENT_SPRING,
    EVENT_GEM,
    EVENT_STAR,
    EVENT_POP,
    EVENT_HURT,
    EVENT_OPEN,
    EVENT_LAUNCH,
    EVENT_ARRIVE,
    EVENT_WIN,
    EVENT_FIREWORK,
    EVENT_KIND_COUNT,
} EventKind;

typedef struct Event {
    EventKind kind;
    Vec3 position, up;
} Event;

typedef enum ItemKind { ITEM_GEM, ITEM_STAR, ITEM_BLOB } ItemKind;

typedef struct Item {
    ItemKind kind;
    int planet;
    bool taken;
    bool called; /* A gem that was pointed at flies to the hero. */
    Vec3 position, up;
    float along; /* A blob patrols across the trail here. */
} Item;

typedef struct Hero {
    Vec3 position, up, facing; /* The position is that of the feet. */
    Vec3 velocity;             /* Along the ground. */
    float radius, climb;       /* The distance from the planet's centre, and its rate. */
    float altitude;
    bool grounded, can_flip, jumping;
    float stride; /* In steps. */
} Hero;

typedef struct Camera {
    Vec3 focus, up, heading; /* The controls are relative to the heading. */
    float back, above, aim, orbit;
    Vec3 eye, target;
} Camera;

typedef struct Game {
    const World *world;
    Phase phase;
    bool paused, piloted;         /* Left alone on the title, the game plays itself. */
    float seconds;                /* The length of a step. */
    float now;                    /* Since this run or the title began. */
    float last[EVENT_KIND_COUNT]; /* When each kind of event last happened. */
    float jump_wanted, last_grounded;
    unsigned held;
    Pointer pointer;
    Ray hand;
    Choice choice;
    bool leaving;
    int tilt; /* Of the stick in the pause menu: -1 is up, and 1 down. */

    int planet; /* In flight, the one left behind. */
    Hero hero;
    Camera camera;
    Item items[MOST_ITEMS];
    int item_count;

    int stars, gems, gem_total;
    int streak; /* Gems taken in quick succession. */
    float best; /* The player's shortest run, or 0. */
    uint32_t seed;

    Event events[MOST_EVENTS];
    int event_count;
} Game;

void game_init(Game *game, const World *world, float steps_per_second);
void game_step(Game *game, Controls controls);

static inline const Planet *game_planet(const Game *game) {
    return &game->world->planets[game->planet];
}

static inline float game_since(const Game *game, EventKind kind) {
    return game->now - game->last[kind];
}

/* The run's clock, which stops at the beacon. */
static inline float game_clock(const Game *game) {
    return game->phase == PHASE_ENDING ? game->last[EVENT_WIN] : game->now;
}

static inline bool game_exit_open(const Game *game, int planet) {
    return game->stars >= (planet + 1) * STARS_PER_PLANET;
}

/* Where to go next: this planet's first star that is left, or its exit. */
Vec3 game_goal(const Game *game);
