/* The demo on the console, judged by its debug text and its sound. */
#include "base/alloc.h"
#include "console/console.h"
#include "present/script.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

extern const char demo_dol[], tour[];
extern const size_t demo_dol_size;

typedef struct Run {
    int frame, star_frame; /* When the first star was taken. */
    int stars, gems;
    int sound_frame, loudest;
} Run;

static void read_text(void *context, const char *line) {
    Run *run = context;
    const char *prefix = "star: CLOVER, ";
    assert_memory_equal(line, prefix, strlen(prefix));
    char *rest;
    assert_int_equal(strtol(line + strlen(prefix), &rest, 10), ++run->stars);
    run->gems = strtol(rest + strlen(" stars,"), NULL, 10);
    if (run->stars == 1)
        run->star_frame = run->frame;
}

static void listen_to(void *context, const SoundSample *samples, size_t count, double rate) {
    (void)rate;
    Run *run = context;
    for (size_t i = 0; i < count; i++)
        run->loudest = MAX(run->loudest, MAX(abs(samples[i].left), abs(samples[i].right)));
    if (!run->loudest)
        run->sound_frame = run->frame + 1;
}

static Run play(ConsoleRegion region, const char *text, int frames) {
    Run run = {0};
    Error error = {0};
    Script *script = script_parse((Bytes){(const uint8_t *)text, strlen(text)}, "script", &error);
    ConsoleOptions options = {region, .text_sink = read_text, .sound_sink = listen_to,
                              .sink_context = &run};
    Console *console = console_create(
        (ConsoleGame){.program = {(const uint8_t *)demo_dol, demo_dol_size}}, &options, &error);
    assert_true(script && console);
    for (; run.frame < frames; run.frame++) {
        Pad pads[PAD_PORTS];
        script_pads(script, run.frame, pads);
        console_set_pad(console, 0, &pads[0]);
        assert_true(console_run_frame(console, &error));
    }
    console_destroy(console);
    script_destroy(script);
    return run;
}

TEST(the_tour_collects_the_first_planets_stars) {
    Run run = play(CONSOLE_NTSC, tour, 450);
    assert_int_equal(run.stars, 3);
    assert_in_range(run.gems, 12, 30);
    assert_in_range(run.sound_frame, 1, 10);
    assert_in_range(run.loudest, 8000, INT16_MAX - 1);
}

TEST(the_hero_runs_as_fast_in_pal) {
    enum { START = 10 };
    const char *script = "10-200 stick=0,1";
    Run ntsc = play(CONSOLE_NTSC, script, 110), pal = play(CONSOLE_PAL, script, 100);
    assert_true(ntsc.stars == 1 && pal.stars == 1);
    assert_float_equal((ntsc.star_frame - START) / 59.94, (pal.star_frame - START) / 50.0, 0.04);
}

int main(void) {
    return RUN_TESTS();
}
