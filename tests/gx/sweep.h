/* Seeded scenes that sweep GX's features: a page for each, and a random state in each cell. */
#pragma once

#include "stream.h"

enum {
    SWEEP_CELL = 80,
    SWEEP_COLUMNS = SCREEN_WIDTH / SWEEP_CELL,
    SWEEP_ROWS = SCREEN_HEIGHT / SWEEP_CELL,
    SWEEP_PAGES = 24,
    SWEEP_PEEK_ALPHA = 2, /* In the pixel engine's fifth register: alpha reads as it is. */
};
_Static_assert(SWEEP_PAGES % SWEEP_ROWS == 0, "Pages of any length fill whole screens");

typedef struct SweepPage {
    const char *name;
    void (*draw)(void);
    bool has_alpha; /* In the frame buffer. */
} SweepPage;

extern const SweepPage sweep_pages[SWEEP_PAGES];

/* The pages, of `rows` rows each, run on from one screen to the next. */
static inline unsigned sweep_screens(unsigned rows) {
    return SWEEP_PAGES / SWEEP_ROWS * rows;
}

/* Draws one of them into the frame buffer. */
void sweep_draw(unsigned screen, uint32_t seed, unsigned rows);

/* What the program that runs the sweep provides, besides what stream.h asks for. */
/* Runs all that has been put, and lets the CPU see what that wrote. */
void stream_finish(void);
/* At an offset in the CPU's window on the frame buffer. */
uint32_t stream_peek(uint32_t offset);
/* The bounding box's left, right, top or bottom. */
uint16_t stream_bound(unsigned which);
