/* Seeded scenes that sweep GX's features: a page for each, and a random state in each cell. */
#pragma once

#include "stream.h"

enum { SWEEP_CELL = 80, SWEEP_COLUMNS = SCREEN_WIDTH / SWEEP_CELL, SWEEP_PAGES = 13 };

extern const char *const sweep_names[SWEEP_PAGES];

/* Clears the screen, by way of a copy to `display`, and draws the first `cells` of a page. */
void sweep_draw(unsigned page, uint32_t seed, unsigned cells, uint32_t display);
