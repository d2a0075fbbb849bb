/* Pages of seeded random RDP states, a cell of the screen to each. */
#pragma once

#include "stream.h"

enum { SWEEP_CELL = 40, SWEEP_COLUMNS = SCREEN_WIDTH / SWEEP_CELL, SWEEP_PAGES = 9 };

typedef struct SweepPage {
    const char *name;
    void (*draw)(Box cell);
    unsigned format;
    int tolerance;
    double share; /* Of the pixels, that must be within that. */
} SweepPage;

extern const SweepPage sweep_pages[SWEEP_PAGES];

void sweep_draw(const SweepPage *page, uint32_t seed, unsigned rows);
