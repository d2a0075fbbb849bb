/* Spaces frames evenly on the host's clock, at a rate that the sound device may steer. */
#pragma once

/* `due` starts as the time of the first frame. */
typedef struct Pacer {
    double due;
} Pacer;

/* When the next frame is to start, given that one has just ended. Lateness is made up as far as the
 * queued sound hid it, which refills that queue; the rest is lost, so the game never rushes. */
static inline double pacer_next(Pacer *pacer, double now, double frames_per_second) {
    const double most_made_up = 0.032;
    pacer->due += 1 / frames_per_second;
    if (pacer->due < now - most_made_up)
        pacer->due = now - most_made_up;
    return pacer->due;
}
