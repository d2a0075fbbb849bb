#include "dsp/bench.h"

static Bench bench;

/* Reads samples into data memory. At the end of the loop, the handler counts in ac1 and restores
 * the history, as microcode does. */
static void play(const char *set_up, const int16_t *expected, size_t count, int ends) {
    char *text = alloc_printf("jmp start\n org 10\n inc ac1\n si 0xDB, 0\n si 0xDC, 0\n rti\n"
                              "start: sbset 3\n %s\n bloopi %zu, last\n lr ac0.l, 0xFFDD\n"
                              "last: srri ar0, ac0.l\n halt",
                              set_up, count);
    const DspChip *chip = bench_load(&bench, text);
    bench_run(&bench);
    assert_memory_equal(chip->core.data, expected, 2 * count);
    assert_int_equal(chip->core.hot.ac[1], ends);
    free(text);
}

TEST(adpcm_takes_each_frames_header_and_saturates) {
    memcpy(bench.ram, (uint8_t[]){0, 0, 0, 0, 0, 0, 0, 0x1F, 0x1C, 0x77, 0x80}, 11);
    /* The second frame has a scale of 4,096, and the predictor that adds the last sample. */
    play("si 0xA2, 0x800\n si 0xDA, 4\n si 0xD5, 18\n si 0xD7, 20\n si 0xD9, 14",
         (int16_t[]){16, -16, 28656, 32767, -1, 28672}, 6, 1);
}

TEST(pcm_is_scaled_by_the_gain_and_loops) {
    memcpy(bench.ram, (uint8_t[]){0x12, 0x34, 0xFF, 0xFE}, 4);
    play("si 0xD1, 0x0A\n si 0xDE, 0x800\n si 0xD7, 1", (int16_t[]){0x1234, -2, 0x1234, -2}, 4, 2);
    play("si 0xD1, 0x19\n si 0xDE, 0x100\n si 0xD5, 1\n si 0xD7, 2",
         (int16_t[]){0x1200, 0x3400, -0x100, 0x3400}, 4, 1);
}

TEST(samples_stop_at_the_end_until_the_history_is_written) {
    memcpy(bench.ram, (uint8_t[]){0x12, 0x34}, 2);
    play("sbclr 3\n si 0xD1, 0x0A\n si 0xDE, 0x800", (int16_t[]){0x1234, 0, 0}, 3, 0);
}

TEST(raw_words_are_written_and_nothing_lies_beyond_memory) {
    play("si 0xD1, 0x0A\n si 0xDE, 0x800\n si 0xD6, 1\n si 0xD8, 0x8000\n si 0xD9, 0x7FFF\n"
         "si 0xD3, 77\n si 0xD3, 78\n si 0xD9, 0x7FFF",
         (int16_t[]){77, 0}, 2, 0);
}

TEST(raw_words_are_written_only_under_the_top_bit_of_the_address) {
    memcpy(bench.ram, (uint8_t[]){0x12, 0x34}, 2);
    play("si 0xD1, 0x0A\n si 0xDE, 0x800\n si 0xD7, 9\n si 0xD3, 77", (int16_t[]){0x1234}, 1, 0);
}

int main(void) {
    return RUN_TESTS();
}
