/* The game's picture. Drawing reads the game and never changes it. */
#pragma once

#include "game/game.h"

/* Generates every texture and mesh. GX must be running. */
void draw_init(const World *world, int width, int height);

/* Draws one step of the game, into a cleared frame. */
void draw_game(const Game *game);
