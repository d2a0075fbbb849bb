/* The settings of the picture, as the renderer takes them, and a clock for interpolation. */
#pragma once

#include "present/settings.h"
#include "render/render.h"

static inline float picture_console_aspect(const Settings *settings) {
    return settings->widescreen ? 16.F / 9 : 4.F / 3;
}

RenderQuality picture_quality(const Settings *settings);
void picture_apply(Renderer *renderer, const Settings *settings);

/* Frames come unevenly, as each takes its own time to compute. This follows their beat. Zero is
 * ready for use. */
typedef struct PictureClock {
    double beat, period; /* When the last was due, and the time between two. */
} PictureClock;

void picture_clock_tick(PictureClock *clock, double now);
/* Retraces since the last frame was due. It is negative after one that came early. */
float picture_clock_moment(const PictureClock *clock, double now);
