/* A game's speed and pitch at each refresh rate, with a sound device whose clock is its own. */
#include "vr/pacing.h"

#include "rig.h"

#include <math.h>

enum { SOUND_RATE = 48000, TONE = 1000, MOST = 2048 };

typedef struct Run {
    double seconds;
    uint64_t made, heard, retraces;
    uint64_t crossings, gaps;
    int16_t last;
} Run;

/* The window's own would drop it, for want of a device. */
static void queue_sound(Presenter *presenter, const SoundSample *samples, size_t count,
                        double rate) {
    sound_queue_push(((Window *)presenter)->sound, samples, count, rate);
}

static void make_sound(Run *run) {
    SoundSample samples[MOST];
    size_t count =
        (size_t)((double)++run->retraces * SOUND_RATE / rig.presenter->retrace_rate) - run->made;
    for (size_t i = 0; i < count; i++)
        samples[i].left = samples[i].right =
            run->made++ % (SOUND_RATE / TONE) < SOUND_RATE / TONE / 2 ? 9000 : -9000;
    rig.presenter->play_sound(rig.presenter, samples, count, SOUND_RATE);
}

/* The device runs a twentieth of a percent fast. */
static void hear_sound(Run *run) {
    SoundSample samples[MOST];
    size_t count = (size_t)(run->seconds * SOUND_QUEUE_RATE * 1.0005) - run->heard;
    assert_true(count <= MOST);
    sound_queue_pull(rig.headset->window.sound, samples, count);
    run->heard += count;
    for (size_t i = 0; i < count; run->last = samples[i++].left) {
        run->crossings += run->last < 0 && samples[i].left >= 0;
        run->gaps += run->last == 0 && samples[i].left == 0;
    }
}

static void play_until(Run *run, double seconds) {
    while (run->seconds < seconds) {
        assert_true(rig_step());
        while (run->retraces < rig.retraces)
            make_sound(run);
        run->seconds = rig.record->seconds;
        hear_sound(run);
    }
}

/* The Frame refuses the request, the Quest takes it and does nothing, and the plain headset can
 * neither be asked nor tell of a change. */
TEST_WITH(speed_and_pitch_hold_at_every_rate_when_refused_and_across_changes, NULL, rig_stop) {
    static const struct {
        double retrace_rate;
        unsigned retraces;
        const char *settings, *logged;
    } games[] = {
        {59.94, 3, "simulator.device=quest", "120 Hz requested"},
        {59.94, 2, "simulator.device=plain", "absent: XR_FB_display_refresh_rate"},
        {50, 1, "simulator.device=frame headset.refresh_rate=100", "100 Hz refused"},
        {59.94, 1, "simulator.device=frame headset.refresh_rate=120", "120 Hz refused"},
    };
    static const float rates[] = {90, 72, 120, 144};
    for (size_t game = 0; game < COUNT_OF(games); game++) {
        rig_start("0 refresh=90\n2 refresh=72\n3.5 refresh=120\n5 refresh=144",
                  games[game].settings);
        rig.presenter->retrace_rate = games[game].retrace_rate;
        rig.retraces_a_picture = games[game].retraces;
        rig.headset->play_sound = queue_sound;
        Run run = {0};
        play_until(&run, 0.45);
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            Run before = run;
            play_until(&run, 1.95 + 1.5 * (double)i);
            double seconds = run.seconds - before.seconds;
            assert_true(rig.record->refresh_rate == rates[i]);
            assert_float_equal((double)(run.retraces - before.retraces),
                               (seconds * games[game].retrace_rate), 1.2);
            assert_float_equal(((double)(run.crossings - before.crossings) / seconds), TONE,
                               3); /* Five cents. */
            assert_int_equal(run.gaps, before.gaps);
        }
        assert_logged(games[game].logged);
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
    return RUN_TESTS();
}
