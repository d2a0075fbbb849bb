/* Ties a console's retraces to a display's refreshes. */
#pragma once

#include <stddef.h>

/* Zero is ready for use. */
typedef struct VrPacing {
    double owed; /* The part of a retrace that has passed. */
} VrPacing;

/* The game's speed at which its retraces repeat in step with the refreshes, so that 59.94 Hz
 * becomes 60 at 90 or 120 Hz. It is 1 where that would take more than half a percent. */
double vr_pacing_speed(double refresh_rate, double retrace_rate);

/* How many retraces fall due when the display has moved on by `seconds`. Refreshes that were missed
 * are made up for, but a longer stall is lost, so that the game never rushes. */
unsigned vr_pacing_advance(VrPacing *pacing, double seconds, double refresh_rate,
                           double retrace_rate);

/* The rate at which to play sound that was made at `rate`. `lean` is the speed that the sound
 * device's queue asks for, which bends the pitch by half a percent at most. */
double vr_pacing_sound_rate(double rate, double speed, double lean);

/* Of the rates on offer, the one within half a hertz of `wanted`. With no wish, it is the lowest
 * multiple of the retrace rate that is comfortable. 0 if there is none. */
float vr_pacing_choose_rate(const float *rates, size_t count, double wanted, double retrace_rate);
