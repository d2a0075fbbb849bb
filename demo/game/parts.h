/* What the files of game/ ask of each other. */
#pragma once

#include "game/game.h"

void game_emit(Game *game, EventKind kind, Vec3 position);

/* Where the flight from a planet to the next is, when `share` of it is done. */
Vec3 flight_point(const World *world, int from, float share);

/* Stands the hero at the start of the current planet's trail. */
void hero_place(Game *game);
void hero_move(Game *game, Controls controls, unsigned pressed);
void hero_fly(Game *game, float share);
void hero_throw(Game *game, float climb);
void hero_hurt(Game *game, Vec3 push, float climb);

void items_place(Game *game);
void items_step(Game *game);

void camera_place(Game *game);
void camera_step(Game *game, float look);

Controls pilot_controls(const Game *game);
