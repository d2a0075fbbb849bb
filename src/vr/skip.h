/* Fast-forward. Holding A in a cutscene runs the rest of it flat out and turns its pages, up to a
 * choice or a change of scene. Where nothing says what is a cutscene, a button of its own
 * fast-forwards for as long as it is held. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct VrSkipInput {
    bool a, forward;       /* The buttons. */
    bool cutscene, choice; /* What the game is showing. */
    uint32_t scene;
} VrSkipInput;

/* Zero is at rest. */
typedef struct VrSkip {
    bool running;
    bool automatic; /* It goes on with no button held, and presses A for the player. */
    float ring;     /* How much of the hold is done, from 0 to 1. */
    bool chained;   /* A has been held ever since the last skip, so the next part is skipped too. */
    bool barred;    /* The buttons must be let go first. */
    uint32_t scene, frames;
} VrSkip;

/* For each of the game's frames, which lasts `seconds`. */
void vr_skip_step(VrSkip *skip, const VrSkipInput *input, double seconds);

/* In an automatic skip. Dialogue may want A held from the frame before, and a game may read its pad
 * only every second or third retrace. */
static inline bool vr_skip_presses_a(uint64_t retrace) {
    return retrace % 9 < 6;
}
