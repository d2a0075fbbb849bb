/* Keeps frames to the console's rate, as a function of the host's clock. */
#pragma once

/* `due` starts as the time of the first frame. */
typedef struct Pacer {
    double due;
} Pacer;

/* When the next frame is to start, given that one has just ended. A little lateness is made up, so
 * that the rate is exact over time; after a real stall the game goes on without rushing. */
static inline double pacer_next(Pacer *pacer, double now, double frames_per_second) {
    const double most_made_up = 0.1;
    pacer->due += 1 / frames_per_second;
    if (now - pacer->due > most_made_up)
        pacer->due = now;
    return pacer->due;
}
