#include "dsp/bench.h"

#include "cpu/dsp/assemble.h"

#include <complex.h>
#include <math.h>

enum { SAMPLES = 32, INPUTS = 0x100, VOLUMES = 0x200, SUMS = 0x300, SPARE = 0x400 };
enum { PHASES = 128, TAPS = 4 };

static Bench bench;

static int16_t input(unsigned i) {
    return (int16_t)(i * 2731 - 30000);
}

static int32_t old_sum(unsigned i) {
    return (int32_t)i * 9001 - 200000;
}

static void check_mixer(unsigned entry, unsigned channels, bool ramps, const char *mode) {
    const uint16_t volumes[] = {0x7000, 0xFF00, 0x9000, 0x0123};
    char *text = alloc_printf("%s\n set15\n lri ar0, %d\n lri ix0, %d\n lri ar1, %d\n lri ar2, %d\n"
                              "lri ix1, %d\n lri ar3, %d\n call %u\n halt",
                              mode, INPUTS, INPUTS + SAMPLES, VOLUMES, SUMS, SUMS + 2 * SAMPLES,
                              ramps ? SPARE : SUMS, entry);
    DspCore *core = &bench_load(&bench, text)->core;
    free(text);
    memcpy(core->data + VOLUMES, volumes, sizeof volumes);
    for (unsigned i = 0; i < 2 * SAMPLES; i++) {
        core->data[INPUTS + i] = input(i);
        core->data[SUMS + 2 * i] = old_sum(i) >> 16;
        core->data[SUMS + 2 * i + 1] = old_sum(i);
    }
    bench_run(&bench);
    assert_true(core->pc < DSP_ROM);
    for (unsigned channel = 0; channel < channels; channel++) {
        uint16_t volume = volumes[2 * channel];
        int32_t scaled = 0;
        for (unsigned i = channel * SAMPLES; i < (channel + 1) * SAMPLES; i++) {
            const uint16_t *sum = core->data + SUMS + 2 * i;
            scaled = input(i) * volume >> 15;
            assert_int_equal((int32_t)((uint32_t)sum[0] << 16 | sum[1]), old_sum(i) + scaled);
            volume += ramps ? volumes[2 * channel + 1] : 0;
        }
        assert_int_equal(core->data[VOLUMES + 2 * channel], volume);
        if (scaled == (int16_t)scaled)
            assert_int_equal((int16_t)core->registers.plain[channel ? DSP_AXH + 1 : DSP_AXL],
                             scaled);
    }
}

TEST(the_mixers_scale_and_add_in_either_mode) {
    for (int wide = 0; wide < 2; wide++) {
        const char *mode = wide ? "set40" : "set16";
        check_mixer(0x81F9, 1, false, mode);
        check_mixer(0x80E7, 2, false, mode);
        check_mixer(0x845D, 1, true, mode);
        check_mixer(0x8282, 2, true, mode);
    }
}

TEST(a_task_saves_its_data_and_hands_over_to_another) {
    static uint16_t next[DSP_CODE_WORDS];
    Error error;
    assert_true(dsp_assemble("halt\n lr ac0.l, 0x20\n halt", next, &error));
    for (size_t i = 0; i < 4; i++)
        store_be16(bench.ram + 0x200 + 2 * i, next[i]);
    const DspChip *chip =
        bench_load(&bench, "si 0x10, 42\n lri ax0.l, 0x100\n lris ax1.h, 0x10\n lris ax1.l, 4\n"
                           "call 0x808B\n lris ax1.h, 0x20\n lri ix1, 0x200\n lri ix3, 8\n"
                           "lri ar0, 1\n jmp 0x80B5");
    bench_run(&bench);
    assert_int_equal(load_be16(bench.ram + 0x100), 42);
    assert_int_equal(chip->core.hot.ac[0], 42);
}

/* The response of one phase to a tone, against a perfect delay. `band` is 1 at half the rate. */
static double complex response(const DspCore *core, unsigned filter, unsigned phase, double band) {
    const uint16_t *taps = core->data + DSP_COEFFICIENTS + (filter * PHASES + phase) * TAPS;
    double complex sum = 0;
    for (int i = 0; i < TAPS; i++)
        sum +=
            (int16_t)taps[i] / 32768.0 * cexp(I * M_PI * band * (i - 1 - (double)phase / PHASES));
    return sum;
}

TEST(the_filters_pass_low_tones_on_time_and_differ_in_bandwidth) {
    const DspCore *core = &bench_load(&bench, "")->core;
    for (unsigned phase = 0; phase < PHASES; phase++) {
        for (unsigned filter = 0; filter < 3; filter++) {
            assert_true(cabs(response(core, filter, phase, 0) - 1) < 0.001);
            assert_true(cabs(response(core, filter, phase, 0.1) - 1) < 0.03);
        }
        assert_true(cabs(response(core, 2, phase, 0.4) - 1) < 0.1);
        assert_true(cabs(response(core, 0, phase, 0.9)) < 0.2);
        for (unsigned filter = 0; filter < 2; filter++)
            assert_true(cabs(response(core, filter, phase, 0.6)) <
                        cabs(response(core, filter + 1, phase, 0.6)));
    }
}

int main(void) {
    return RUN_TESTS();
}
