/* A console and a sound device with clocks of their own, in simulated time. */
#include "present/sound_queue.h"

#include "present/testing.h"

#include <math.h>
#include <stdbool.h>

enum { RATE = 32000, FRAME = 533, BUFFER = 512, PITCH = 100, LOUDNESS = 20000 };

typedef struct Run {
    double drift;               /* How much faster the console's clock is. */
    double stall_at, stall_for; /* The console stops for a while, */
    double choke_at, choke_for; /* or the device does. */
    size_t silent_buffers;      /* After the sound has begun. */
    int largest_step;
    double pitch;
} Run;

static void push_frame(SoundQueue *queue, size_t *position) {
    SoundSample samples[FRAME];
    for (size_t i = 0; i < FRAME; i++, ++*position) {
        int16_t level = (int16_t)(LOUDNESS * sin(2 * M_PI * PITCH * (double)*position / RATE));
        samples[i] = (SoundSample){level, level};
    }
    sound_queue_push(queue, samples, FRAME, RATE);
}

static Run simulate(Run run, double seconds) {
    SoundQueue *queue = sound_queue_create(1);
    size_t position = 0, crossings = 0;
    double frame_due = 0;
    int last = 0;
    for (size_t pulled = 0; (double)pulled < seconds * SOUND_QUEUE_RATE; pulled += BUFFER) {
        double now = (double)pulled / SOUND_QUEUE_RATE;
        while (frame_due <= now) {
            if (now < run.stall_at || now >= run.stall_at + run.stall_for)
                push_frame(queue, &position);
            frame_due += (double)FRAME / RATE / (1 + run.drift);
        }
        if (now >= run.choke_at && now < run.choke_at + run.choke_for)
            continue;
        SoundSample samples[BUFFER];
        sound_queue_pull(queue, samples, BUFFER);
        int quiet = 0;
        for (size_t i = 0; i < BUFFER; last = samples[i++].left) {
            run.largest_step = MAX(run.largest_step, abs(samples[i].left - last));
            crossings += last < 0 && samples[i].left >= 0;
            quiet += samples[i].left == 0;
        }
        run.silent_buffers += crossings && quiet > 10;
    }
    sound_queue_destroy(queue);
    run.pitch = (double)crossings / seconds;
    return run;
}

/* The tone's own steepest step is 262. */
enum { SMOOTH = 700 };

TEST(drifting_clocks_leave_no_gap_and_drop_nothing) {
    for (int sign = -1; sign <= 1; sign += 2) {
        Run run = simulate((Run){.drift = sign * 0.003}, 60);
        assert_int_equal(run.silent_buffers, 0);
        assert_in_range(run.largest_step, 200, SMOOTH);
        assert_float_equal(run.pitch, PITCH * (1 + run.drift), 0.1);
    }
}

TEST(a_stalled_game_fades_out_and_in) {
    Run run = simulate((Run){.stall_at = 0.503, .stall_for = 0.5}, 2);
    assert_in_range(run.silent_buffers, 40, 52);
    assert_in_range(run.largest_step, 200, SMOOTH);
}

TEST(a_stalled_device_skips_ahead_without_a_click) {
    Run run = simulate((Run){.choke_at = 0.503, .choke_for = 0.5}, 2);
    assert_int_equal(run.silent_buffers, 0);
    assert_in_range(run.largest_step, 200, SMOOTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drifting_clocks_leave_no_gap_and_drop_nothing),
        cmocka_unit_test(a_stalled_game_fades_out_and_in),
        cmocka_unit_test(a_stalled_device_skips_ahead_without_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
