/* The layers of the picture. */
#pragma once

#include "draw/material.h"
#include "draw/mesh.h"
#include "draw/view.h"

void sky_init(const World *world);
void sky_draw(const Game *game);

void planets_init(const World *world);
void planets_draw_solid(const Game *game);
void planets_draw_clear(const Game *game);

void things_draw_solid(const Game *game);
void things_draw_clear(const Game *game);

void rabbit_draw(const Game *game);

void particles_step(const Game *game);
void particles_draw(void);

void hud_draw(const Game *game);

/* A quad that faces the eye, in a material for direct vertices. */
void draw_sprite(Vec3 middle, float radius, Color color);

/* Flat rings round `middle`, shaded from each radius to the next. */
typedef struct Band {
    float radius;
    Color color;
} Band;
void draw_bands(Vec3 middle, Vec3 right, Vec3 up, const Band *bands, int count);

/* Whether something at this place is in view and not behind the planet that it is on. */
bool planet_shows(const Planet *planet, Vec3 position, float radius);
