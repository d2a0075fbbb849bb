#include "vr/skip.h"

#include <math.h>

static const double hold_seconds = 1;
enum { MOST_FRAMES = 10800 }; /* A cutscene that has not ended by then is waiting for something. */

static void stop(VrSkip *skip, bool barred) {
    *skip = (VrSkip){.chained = skip->chained && !barred, .barred = barred};
}

static void go_on(VrSkip *skip, const VrSkipInput *input) {
    if (input->choice || input->scene != skip->scene ||
        (skip->automatic && ++skip->frames > MOST_FRAMES))
        stop(skip, true);
    else if (skip->automatic ? !input->cutscene : !input->forward)
        stop(skip, false);
}

void vr_skip_step(VrSkip *skip, const VrSkipInput *input, double seconds) {
    skip->chained &= input->a;
    skip->barred &= input->a || input->forward;
    if (skip->running) {
        go_on(skip, input);
        return;
    }
    bool automatic = input->a && input->cutscene;
    if (skip->barred || input->choice || !(automatic || input->forward)) {
        skip->ring = 0;
        return;
    }
    skip->ring = (float)fmin(skip->ring + seconds / hold_seconds, 1);
    if (skip->ring == 1 || (automatic && skip->chained))
        *skip = (VrSkip){.running = true,
                         .automatic = automatic,
                         .ring = 1,
                         .chained = automatic,
                         .scene = input->scene};
}
