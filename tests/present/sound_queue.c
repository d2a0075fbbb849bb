/* A console and a sound device with clocks of their own, in simulated time. */
#include "present/sound_queue.h"

#include "player/pacer.h"
#include "support/testing.h"

#include <math.h>
#include <stdbool.h>

enum { RATE = 32000, FRAME = 533, BUFFER = 512, PITCH = 100, LOUDNESS = 20000 };

typedef enum Mishap {
    MISHAP_NONE,
    MISHAP_LONG_FRAME,
    MISHAP_PAUSE,
    MISHAP_LOAD,
    MISHAP_STALLED_DEVICE,
    MISHAP_NEW_DEVICE,
} Mishap;

typedef struct Run {
    double drift; /* How much faster the device's clock is than the host's. */
    Mishap mishap;
    double at, lasts;

    SoundQueue *queue;
    Pacer pacer;
    double frame_due;
    bool happened;
    size_t frames, frames_during, phase;
    size_t silent_buffers; /* After the sound has begun. */
    size_t crossings;
    int last, largest_step;
    double last_speed;
} Run;

static bool is_during(const Run *run, double now) {
    return now >= run->at && now < run->at + run->lasts;
}

static void push_frame(Run *run) {
    SoundSample samples[FRAME];
    for (size_t i = 0; i < FRAME; i++, run->phase++) {
        int16_t level = (int16_t)(LOUDNESS * sin(2 * M_PI * PITCH * (double)run->phase / RATE));
        samples[i] = (SoundSample){level, level};
    }
    sound_queue_push(run->queue, samples, FRAME, RATE);
    run->frames++;
}

static void run_frame(Run *run) {
    double now = run->frame_due;
    bool begins = now >= run->at && !run->happened;
    run->happened |= begins;
    if (begins && run->mishap == MISHAP_LONG_FRAME) {
        run->frame_due += run->lasts;
        return;
    }
    if (begins && run->mishap == MISHAP_LOAD) {
        sound_queue_cut(run->queue);
        run->phase += RATE / PITCH / 2;
    }
    if (run->mishap != MISHAP_PAUSE || !is_during(run, now))
        push_frame(run);
    run->frames_during += is_during(run, now);
    run->last_speed = sound_queue_speed(run->queue);
    run->frame_due = fmax(now, pacer_next(&run->pacer, now, run->last_speed * RATE / FRAME));
}

static void pull_buffer(Run *run) {
    SoundSample samples[BUFFER];
    sound_queue_pull(run->queue, samples, BUFFER);
    int quiet = 0;
    for (size_t i = 0; i < BUFFER; run->last = samples[i++].left) {
        run->largest_step = MAX(run->largest_step, abs(samples[i].left - run->last));
        run->crossings += run->last < 0 && samples[i].left >= 0;
        quiet += samples[i].left == 0;
    }
    run->silent_buffers += run->crossings && quiet > 10;
}

/* Empties the queue, and gives the milliseconds that were in it. */
static double drain(SoundQueue *queue) {
    size_t count = 0;
    for (unsigned quiet = 0; quiet < 10; count++) {
        SoundSample sample;
        sound_queue_pull(queue, &sample, 1);
        quiet = sample.left ? 0 : quiet + 1;
    }
    return (double)count * 1000 / SOUND_QUEUE_RATE - 5; /* Less the fade. */
}

/* The tone's own steepest step is 262, and a fade adds at most as much again. */
enum { SMOOTH = 530 };

/* Whatever happens, there is no click, and in the end 32 ms are queued, give or take a frame. */
static Run simulate(Run run, double seconds) {
    run.queue = sound_queue_create(1);
    double period = BUFFER / (SOUND_QUEUE_RATE * (1 + run.drift));
    for (unsigned buffer = 0; buffer * period < seconds; buffer++) {
        double now = buffer * period;
        while (run.frame_due <= now)
            run_frame(&run);
        bool away = run.mishap == MISHAP_STALLED_DEVICE || run.mishap == MISHAP_NEW_DEVICE;
        if (away && is_during(&run, now))
            continue;
        if (run.mishap == MISHAP_NEW_DEVICE && is_during(&run, now - period)) {
            sound_queue_connect(run.queue);
            run.last = 0;
        }
        pull_buffer(&run);
    }
    assert_in_range(run.largest_step, 200, SMOOTH);
    assert_float_equal(run.last_speed, 1 + run.drift, 0.004);
    assert_in_range(drain(run.queue), 32 - 17, 32 + 17);
    sound_queue_destroy(run.queue);
    return run;
}

TEST(the_game_follows_the_clock_of_the_device) {
    enum { SECONDS = 20 };
    for (int sign = -1; sign <= 1; sign++) {
        Run run = simulate((Run){.drift = sign * 0.01}, SECONDS);
        assert_int_equal(run.silent_buffers, 0);
        assert_float_equal(run.frames, (1 + run.drift) * SECONDS * RATE / FRAME, 2);
        assert_float_equal(run.crossings, (1 + run.drift) * SECONDS * PITCH, 5);
    }
}

/* At several places in the tone and between the buffers. */
static void assert_silence(Mishap mishap, double lasts, size_t least, size_t most) {
    for (int place = 0; place < 3; place++) {
        Run run = simulate((Run){.mishap = mishap, .at = 1 + place * 0.017, .lasts = lasts}, 3.5);
        assert_in_range(run.silent_buffers, least, most);
    }
}

TEST(the_queue_hides_a_frame_that_is_a_frame_late) {
    assert_silence(MISHAP_LONG_FRAME, 0.016, 0, 0);
}

TEST(a_long_frame_fades_out_and_in) {
    assert_silence(MISHAP_LONG_FRAME, 0.08, 4, 7);
}

TEST(a_pause_fades_out_and_in) {
    assert_silence(MISHAP_PAUSE, 0.5, 44, 49);
}

TEST(a_loaded_state_fades_in) {
    assert_silence(MISHAP_LOAD, 0, 1, 4);
}

TEST(a_stalled_device_skips_ahead) {
    assert_silence(MISHAP_STALLED_DEVICE, 0.5, 0, 0);
}

TEST(the_game_keeps_its_speed_between_two_devices) {
    Run run = simulate((Run){.mishap = MISHAP_NEW_DEVICE, .at = 1.003, .lasts = 2}, 5);
    assert_in_range(run.frames_during, 119, 121);
    assert_int_equal(run.silent_buffers, 0);
}

int main(void) {
    return RUN_TESTS();
}
