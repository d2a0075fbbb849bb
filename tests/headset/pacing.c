/* A game's speed and pitch at each refresh rate, with a sound device whose clock is its own. */
#include "vr/pacing.h"

#include "present/sound_queue.h"
#include "present/testing.h"

#include <math.h>

enum { SOUND_RATE = 48000, TONE = 1000, MOST = 2048 };

typedef struct Run {
    VrPacing pacing;
    SoundQueue *queue;
    double retrace_rate, seconds;
    uint64_t made, heard, retraces;
    uint64_t crossings, gaps;
    int16_t last;
} Run;

static void make_sound(Run *run, double refresh_rate) {
    SoundSample samples[MOST];
    size_t count = (size_t)((double)++run->retraces * SOUND_RATE / run->retrace_rate) - run->made;
    for (size_t i = 0; i < count; i++)
        samples[i].left = samples[i].right =
            run->made++ % (SOUND_RATE / TONE) < SOUND_RATE / TONE / 2 ? 9000 : -9000;
    sound_queue_push(run->queue, samples, count,
                     vr_pacing_sound_rate(SOUND_RATE,
                                          vr_pacing_speed(refresh_rate, run->retrace_rate),
                                          sound_queue_speed(run->queue)));
}

/* The device runs a twentieth of a percent fast. */
static void hear_sound(Run *run) {
    SoundSample samples[MOST];
    size_t count = (size_t)(run->seconds * SOUND_QUEUE_RATE * 1.0005) - run->heard;
    sound_queue_pull(run->queue, samples, count);
    run->heard += count;
    for (size_t i = 0; i < count; run->last = samples[i++].left) {
        run->crossings += run->last < 0 && samples[i].left >= 0;
        run->gaps += run->last == 0 && samples[i].left == 0;
    }
}

static void play(Run *run, double refresh_rate, double seconds) {
    for (double end = run->seconds + seconds - 1e-6; run->seconds < end;) {
        for (unsigned due =
                 vr_pacing_advance(&run->pacing, 1 / refresh_rate, refresh_rate, run->retrace_rate);
             due; due--)
            make_sound(run, refresh_rate);
        run->seconds += 1 / refresh_rate;
        hear_sound(run);
    }
}

/* A game at 20 or 30 frames a second has the retraces of one at 60. */
TEST(speed_and_pitch_hold_at_every_rate_and_across_changes) {
    static const double retrace_rates[] = {59.94, 50},
                        refresh_rates[] = {72, 90, 120, 144, 119.98, 72};
    for (size_t game = 0; game < COUNT_OF(retrace_rates); game++) {
        Run run = {.queue = sound_queue_create(1), .retrace_rate = retrace_rates[game]};
        play(&run, 90, 0.5);
        for (size_t i = 0; i < COUNT_OF(refresh_rates); i++) {
            Run before = run;
            play(&run, refresh_rates[i], 2);
            double seconds = run.seconds - before.seconds;
            assert_float_equal((double)(run.retraces - before.retraces),
                               (seconds * run.retrace_rate), 1.2);
            assert_float_equal(((double)(run.crossings - before.crossings) / seconds), TONE,
                               3); /* Five cents. */
            assert_int_equal(run.gaps, before.gaps);
        }
        sound_queue_destroy(run.queue);
    }
}

TEST(frames_last_equally_long_where_the_rates_allow_and_else_within_a_refresh) {
    static const struct {
        double retrace_rate;
        unsigned retraces;
    } games[] = {{59.94, 3}, {59.94, 2}, {50, 1}, {59.94, 1}};
    static const double refresh_rates[] = {72, 90, 120, 144, 100, 119.98};
    for (size_t i = 0; i < COUNT_OF(games) * COUNT_OF(refresh_rates); i++) {
        double retrace_rate = games[i % COUNT_OF(games)].retrace_rate,
               rate = refresh_rates[i / COUNT_OF(games)];
        unsigned retraces = games[i % COUNT_OF(games)].retraces, fewest = 1000, most = 0;
        VrPacing pacing = {0};
        for (unsigned refresh = 1, last = 0, total = 0; refresh < 100000; refresh++) {
            if (!vr_pacing_advance(&pacing, 1 / rate, rate, retrace_rate) || ++total % retraces)
                continue;
            fewest = last ? MIN(fewest, refresh - last) : fewest;
            most = last ? MAX(most, refresh - last) : most;
            last = refresh;
        }
        double exact = retraces * rate / retrace_rate;
        assert_int_equal(most - fewest, fabs(exact - round(exact)) > 0.02);
    }
}

TEST(missed_refreshes_are_made_up_but_a_stall_is_not) {
    VrPacing pacing = {0};
    assert_int_equal(vr_pacing_advance(&pacing, 4. / 120, 120, 59.94), 2);
    assert_int_equal(vr_pacing_advance(&pacing, 5, 120, 59.94), 3);
}

TEST(the_rate_is_the_runtimes_own_value) {
    const float rates[] = {60, 72, 90, 100, 119.98F, 144};
    assert_true(vr_pacing_choose_rate(rates, 6, 120, 50) == 119.98F);
    assert_true(vr_pacing_choose_rate(rates, 6, 0, 59.94) == 119.98F);
    assert_true(vr_pacing_choose_rate(rates, 6, 0, 50) == 100);
    assert_true(vr_pacing_choose_rate(rates, 6, 80, 59.94) == 0 &&
                vr_pacing_choose_rate(rates, 3, 0, 59.94) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_and_pitch_hold_at_every_rate_and_across_changes),
        cmocka_unit_test(frames_last_equally_long_where_the_rates_allow_and_else_within_a_refresh),
        cmocka_unit_test(missed_refreshes_are_made_up_but_a_stall_is_not),
        cmocka_unit_test(the_rate_is_the_runtimes_own_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
