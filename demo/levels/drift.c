/* The disc's level, a relocatable module: other planets, whose stars will not keep still. */
#include "game/level.h"

#define ORBIT 0.7f
#define TURNS_A_SECOND 0.3f

/* Each star circles the place where another level would have it. */
static void drift_stars(Game *game) {
    int index = 0;
    for (Item *star = game->items; star < game->items + game->item_count; star++) {
        if (star->kind != ITEM_STAR)
            continue;
        const Planet *planet = &game->world->planets[star->planet];
        float angle = (game->now * TURNS_A_SECOND + 0.37f * index++) * TURN;
        float height = vec_dot(vec_sub(star->position, planet->centre), star->up);
        Vec3 north = vec_heading(planet->pole, star->up), east = vec_cross(north, star->up);
        Vec3 middle = vec_step(planet->centre, star->up, height);
        star->position =
            vec_step(vec_step(middle, north, ORBIT * cosf(angle)), east, ORBIT * sinf(angle));
    }
}

static const Level level = {
    "THE DRIFT",
    "starhop-disc",
    {[MEADOW] = {"ORCHARD",
                 {0, 0, 36},
                 9,
                 1.2f,
                 -0.05f,
                 SEA_WATER,
                 31,
                 {{PROP_COTTAGE, 2},
                  {PROP_BLOSSOM, 20},
                  {PROP_PINE, 4},
                  {PROP_ROCK, 4},
                  {PROP_POPPY, 36},
                  {PROP_DAISY, 14},
                  {PROP_TUFT, 28}}},
     [DUNES] = {"MIRAGE",
                {35, -5, 11},
                8.5f,
                1.1f,
                0.1f,
                SEA_WATER,
                19,
                {{PROP_PYRAMID, 7},
                 {PROP_CACTUS, 10},
                 {PROP_TREE, 6},
                 {PROP_PEBBLE, 24},
                 {PROP_TUFT, 12}}},
     [FROST] = {"GLINT",
                {22, 6, -30},
                9,
                1.2f,
                -0.25f,
                SEA_ICE,
                57,
                {{PROP_COTTAGE, 2},
                 {PROP_SNOWMAN, 7},
                 {PROP_ICE, 22},
                 {PROP_PINE, 10},
                 {PROP_PEBBLE, 10}}},
     [EMBER] = {"KILN",
                {-22, -5, -30},
                8.5f,
                1.0f,
                -0.1f,
                SEA_LAVA,
                3,
                {{PROP_VOLCANO, 9}, {PROP_RUBY, 18}, {PROP_BASALT, 8}, {PROP_PEBBLE, 16}}},
     [BEACON] = {"THE FAR BEACON",
                 {-33, 4, 11},
                 6,
                 0.6f,
                 0.1f,
                 SEA_NONE,
                 13,
                 {{PROP_LAMP, 12}, {PROP_RUBY, 5}, {PROP_PINE, 4}, {PROP_POPPY, 30}}}},
    drift_stars,
};

/* NOLINTBEGIN(bugprone-reserved-identifier): the format gives it this name. */
LevelProlog _prolog;

const Level *_prolog(void) {
    return &level;
}
/* NOLINTEND(bugprone-reserved-identifier) */
