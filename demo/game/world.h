/* The planets and all on them that never moves. A place on a planet is the unit vector `up`. */
#pragma once

#include "game/vec.h"

enum { MEADOW, DUNES, FROST, EMBER, BEACON, PLANET_COUNT };
enum { STARS_PER_PLANET = 3, MOST_PROPS = 112, HILL_WAVES = 5 };

/* A trail winds round each planet's equator, from where the hero lands at 0 to the exit. */
#define TRAIL_END 0.72f
#define SEA_DEPTH 0.25f /* Of the sea's surface below the trail. */

typedef enum Sea { SEA_NONE, SEA_WATER, SEA_ICE, SEA_LAVA } Sea;

typedef enum PropKind {
    PROP_NONE,
    PROP_TREE,
    PROP_BLOSSOM,
    PROP_COTTAGE,
    PROP_ROCK,
    PROP_CACTUS,
    PROP_PYRAMID,
    PROP_PINE,
    PROP_SNOWMAN,
    PROP_ICE,
    PROP_VOLCANO,
    PROP_RUBY,
    PROP_BASALT,
    PROP_LAMP,
    PROP_DAISY,
    PROP_POPPY,
    PROP_TUFT,
    PROP_PEBBLE,
    PROP_KIND_COUNT,
} PropKind;

typedef struct Prop {
    PropKind kind;
    Vec3 up, facing, position;
    float scale;
    float radius, height; /* Of the cylinder that blocks the way; small plants have no height. */
} Prop;

typedef struct Planet {
    const char *name;
    Vec3 centre;
    float radius, relief,
        lift; /* The trail's distance from the centre; the hills' size and mean. */
    Sea sea;
    Vec3 start, onward, pole; /* The trail's axes. */
    Vec3 heading;             /* From the start to the first star. */
    Vec3 waves[HILL_WAVES];
    Vec3 stars[STARS_PER_PLANET], spring, exit;
    Prop props[MOST_PROPS];
    int prop_count;
} Planet;

typedef struct Level Level;

typedef struct World {
    const Level *level;
    Planet planets[PLANET_COUNT];
} World;

void world_build(World *world, const Level *level);

/* The place `along` turns down the trail, and `aside` towards the pole (1 is about 45 degrees). */
Vec3 planet_trail(const Planet *planet, float along, float aside);

float planet_trail_distance(const Planet *planet, Vec3 up);

/* Distances from the centre: of the land or sea bed, and of what feet stand on. */
float planet_ground(const Planet *planet, Vec3 up);
float planet_floor(const Planet *planet, Vec3 up);
Sea planet_sea_at(const Planet *planet, Vec3 up);
Vec3 planet_point(const Planet *planet, Vec3 up, float above_floor);
