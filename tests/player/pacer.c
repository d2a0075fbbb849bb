#include "player/pacer.h"

#include "support/testing.h"

#include <math.h>

/* The time at which the last frame starts, if each takes 1 ms but the tenth takes `stall`. */
static double play(int frames, double rate, double stall) {
    Pacer pacer = {0};
    double now = 0;
    for (int frame = 0; frame < frames; frame++) {
        now += frame == 10 ? stall : 0.001;
        now = fmax(now, pacer_next(&pacer, now, rate));
    }
    return now;
}

TEST(the_rate_is_exact_despite_a_late_frame) {
    assert_float_equal(play(6000, 60 / 1.001, 0.045), 100.1, 1e-4);
    assert_float_equal(play(500, 50, 0.045), 10, 1e-4);
}

TEST(a_long_stall_is_not_made_up_by_rushing) {
    assert_float_equal(play(101, 50, 2), 4 - 0.032, 1e-4);
}

int main(void) {
    return RUN_TESTS();
}
