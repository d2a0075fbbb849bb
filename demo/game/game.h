/* The rules of Starhop. Nothing under game/ knows of the console: a step takes the controls and
 * leaves a state to draw and events to show and sound.
 *
 * The state is made of 32-bit integers and nothing else, so it has the same layout and the same
 * values on every target. Times are counted in steps. */
#pragma once

#include "game/events.h"
#include "game/world.h"

enum { MOST_ITEMS = 192, MOST_FOES = BEACON * FOES_PER_PLANET, KEPT_EVENTS = 32, KEPT_WAKES = 16 };
enum { STAR_COUNT = BEACON * STARS_PER_PLANET };

#define FLIGHT_SECONDS KIT_FIXED(2.6)
#define DASH_SECONDS KIT_FIXED(0.35)
#define FLIP_SECONDS KIT_FIXED(0.45)
enum { RUN_SPEED = 8 };

enum { BUTTON_JUMP = 1, BUTTON_DASH = 2, BUTTON_START = 4 };

typedef struct Ray {
    int32_t given;
    KitVec from, way;
} Ray;

typedef struct Pointer {
    int32_t shown;
    KitFixed x, y; /* Right and up, from -1 to 1 over the picture. */
} Pointer;

typedef struct Controls {
    KitFixed x, y; /* Right and forwards as the camera sees it, within the unit circle. */
    KitFixed look; /* Turns the camera to the right. */
    uint32_t held;
    Pointer pointer;
    Ray hand; /* In a headset, it takes the place of the ray through the pointer. */
} Controls;

/* The built-in planets, the disc's, and the side-scrolling level. */
typedef enum Course { COURSE_HOME, COURSE_DISC, COURSE_WARREN, COURSE_COUNT } Course;

typedef enum Phase { PHASE_TITLE, PHASE_PLAY, PHASE_FLIGHT, PHASE_ENDING } Phase;

/* Of the pause menu. */
typedef enum Choice { CHOICE_RESUME, CHOICE_RESTART, CHOICE_TITLE, CHOICE_COUNT } Choice;

typedef struct Event {
    EventKind kind;
    int32_t time;
    KitVec position, up;
} Event;

/* Where the hero was, while it was fast. */
typedef struct Wake {
    int32_t time;
    KitVec position;
} Wake;

typedef enum ItemKind { ITEM_GEM, ITEM_STAR } ItemKind;

typedef struct Item {
    ItemKind kind;
    int32_t called; /* A gem that was pointed at flies to the hero. */
    KitVec position, up;
} Item;

typedef enum FoeKind { FOE_NONE, FOE_BLOB, FOE_WASP } FoeKind;

/* Where a foe is depends on the time alone. Those of other planets are all zeros. */
typedef struct Foe {
    FoeKind kind;
    KitVec position, up;
    KitVec home; /* In the Warren, the middle of its beat. */
} Foe;

/* In the Warren a unit is a tile, y is up and z is 0. */
typedef struct Hero {
    KitVec position, up, facing; /* The position is that of the feet. */
    KitVec velocity;             /* Along the ground. */
    KitFixed radius, climb;      /* The distance from the planet's centre, and its rate. */
    KitFixed altitude;
    int32_t grounded, can_flip, jumping;
    KitFixed stride;          /* In paces, of which two make a cycle. */
    KitFixed ears, ear_speed; /* How far they lean forwards, in radians, and its rate. */
} Hero;

/* From the picture's top to its bottom, and the tangent of half that. */
#define FIELD_OF_VIEW KIT_DEGREES(54)
#define VIEW_SLOPE 0.5095

typedef struct Camera {
    KitVec focus, up, heading; /* The controls are relative to the heading. */
    KitFixed back, above, aim;
    KitAngle orbit;
    KitVec eye, target;
} Camera;

/* All that game_load needs. What is left zero is as at the start of a run. */
typedef struct Progress {
    Course course;
    Phase phase; /* A flight is loaded as its take-off. */
    int32_t planet, now, gems;
    uint32_t taken[MOST_ITEMS / 32], popped;
    KitVec position, facing; /* The hero stands on the ground under this. */
    KitVec heading;          /* The camera's. */
} Progress;

typedef struct Game {
    Course course;
    Phase phase;
    int32_t planet; /* In flight, the one left behind. */
    int32_t now;    /* Since this run or the title began. */
    int32_t stars, gems, gem_total;
    uint32_t taken[MOST_ITEMS / 32], popped; /* A bit for each item, and for each foe. */
    int32_t paused, piloted;                 /* Left alone on the title, the game plays itself. */
    Hero hero;
    Camera camera;
    Foe foes[MOST_FOES];

    /* Event n of a run is at n % KEPT_EVENTS. The last step made the last `new_events`. */
    int32_t event_count, new_events;
    Event events[KEPT_EVENTS];
    int32_t last[EVENT_KIND_COUNT]; /* When each kind last happened. */
    Wake wakes[KEPT_WAKES];

    Course title_course; /* The planets that the title shows. */
    int32_t warren_next; /* What the game plays by itself next. */
    int32_t jump_wanted, last_grounded;
    uint32_t held;
    Pointer pointer;
    Ray hand;
    Choice choice;
    int32_t leaving;
    int32_t tilt;   /* Of the stick in the pause menu: -1 is up, and 1 down. */
    int32_t streak; /* Gems taken in quick succession. */
    uint32_t seed;

    int32_t first_items[PLANET_COUNT + 1]; /* Each planet's stars come first. */
    Item items[MOST_ITEMS];

    int32_t best[COURSE_COUNT]; /* The player's shortest runs in milliseconds, or 0. */
} Game;

_Static_assert(sizeof(Game) == 8480, "the layout is the same on every target");

/* The first star is on the way, the second above the spring, and the third takes two jumps. */
static const KitFixed star_heights[STARS_PER_PLANET] = {KIT_FIXED(1.3), KIT_FIXED(6),
                                                        KIT_FIXED(4.2)};

/* Starts a course with so much of it done, and works out all else: the hero's height, the stars,
 * the foes and the camera. Only the best times are kept. False, with nothing changed, if there is
 * no such course, phase or planet. */
bool game_load(Game *game, const Progress *progress);
Progress game_progress(const Game *game);

void game_step(Game *game, Controls controls);

/* Of all but the best times, and the same in either byte order. */
uint32_t game_checksum(const Game *game);

static inline bool game_in_warren(const Game *game) {
    return game->course == COURSE_WARREN;
}

static inline const Planet *game_planet(const Game *game) {
    return &world.planets[game->planet];
}

const char *game_place_name(const Game *game);

/* Steps as seconds, up to a hundred. */
static inline KitFixed seconds_of(int32_t steps) {
    return kit_min(steps, 100 * STEP_RATE) * (KIT_ONE / STEP_RATE);
}

static inline KitFixed game_since(const Game *game, EventKind kind) {
    return seconds_of(game->now - game->last[kind]);
}

/* The run's clock in milliseconds, which stops at the finish. */
static inline int32_t game_clock(const Game *game) {
    int32_t steps = game->phase == PHASE_ENDING ? game->last[EVENT_WIN] : game->now;
    return kit_min(steps, INT32_MAX / 50) * 50 / 3;
}

/* The latest is 0. */
static inline const Event *game_event(const Game *game, int age) {
    return &game->events[(game->event_count - 1 - age) % KEPT_EVENTS];
}

static inline bool game_is_taken(const Game *game, int item) {
    return game->taken[item / 32] >> item % 32 & 1;
}

static inline bool game_foe_is_about(const Game *game, int foe) {
    return game->foes[foe].kind != FOE_NONE && !(game->popped >> foe & 1);
}

static inline bool game_exit_open(const Game *game, int planet) {
    return game->stars >= (planet + 1) * STARS_PER_PLANET;
}

/* The way out of this planet or the Warren. */
KitVec game_exit(const Game *game);
/* Where to go next: the first star that is left here, or the exit. */
KitVec game_goal(const Game *game);
