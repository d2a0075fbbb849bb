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

void rabbit_pose(const Game *game);
void rabbit_draw(const Game *game);
void rabbit_draw_outline(void);

/* The map is drawn before all else, and leaves the frame buffer clear. */
void shadow_init(void);
void shadow_draw_map(const Game *game);
void shadow_project(const Game *game, const Planet *planet); /* As MATRIX_FIRST. */

void screen_init(void);
void screen_copy(void);
void screen_project(Vec3 origin); /* As MATRIX_SCREEN, for vertices that are relative to this. */

void weather_init(void);
void weather_draw_haze(const Game *game);
void weather_draw_motes(const Game *game);

void thumbnail_init(void);
void thumbnail_take(void);
void thumbnail_use(void);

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

/* Rings that face the eye, so far before the planet's centre, with its outline at radius 1. */
void planet_draw_rings(const Planet *planet, float before, const Band *bands, int count);

bool planet_in_view(const Planet *planet);

/* Whether something at this place is in view and not behind the planet that it is on. */
bool planet_shows(const Planet *planet, Vec3 position, float radius);
