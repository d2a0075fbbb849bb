/* Random microcode with every row in it, run from random states by both tiers. */
#include "dsp/bench.h"

#include "recomp/dsp/microcode.h"

enum { INSTRUCTIONS = 2 * DSP_FIRST_EXTENSION, ROUNDS = 20000, SLICE = 60 };
enum { PRETENDED = 1 << 30 }; /* Interpreted instructions that make the microcode hot at once. */

static Bench interpreted, native;
static unsigned seed = 7;

static unsigned random_below(unsigned limit) {
    return rand_r(&seed) % limit;
}

static uint16_t random_word(void) {
    static const uint16_t edges[] = {0, 1, 0x7FFF, 0x8000, 0xFFFF, 0xFFDD, 0xFFFE};
    switch (random_below(3)) {
    case 0: return edges[random_below(COUNT_OF(edges))];
    case 1: return random_below(INSTRUCTIONS);
    default: return rand_r(&seed);
    }
}

static uint16_t random_encoding(const DspRow *row) {
    return dsp_row_bits(row, "1") | (rand_r(&seed) & dsp_row_bits(row, "dstci"));
}

/* Yields the number of words. */
static unsigned write_program(uint16_t *code) {
    unsigned size = 0, extension = 0;
    for (unsigned i = 0; i < INSTRUCTIONS; i++) {
        const DspRow *row = &dsp_rows[i * 37 % DSP_FIRST_EXTENSION];
        uint16_t word = random_encoding(row), room = dsp_row_bits(row, "e");
        if (room)
            word |= room &
                    random_encoding(&dsp_rows[DSP_FIRST_EXTENSION +
                                              extension++ % (DSP_ROW_COUNT - DSP_FIRST_EXTENSION)]);
        code[size++] = word;
        if (dsp_row_size(row) == 2) {
            code[size] = row->flow == DSP_ON ? random_word() : size + 1 + random_below(6);
            size++;
        }
        if (i % 8 == 7) /* Native code can be entered after this. */
            code[size++] = dsp_row_bits(&dsp_rows[DSP_OP_ret], "1") | DSP_ALWAYS;
    }
    return size;
}

static void scramble(DspCore *core, unsigned size) {
    for (unsigned i = 0; i < DSP_REGISTERS; i++)
        core->registers.plain[i] = random_word();
    core->registers.plain[DSP_CR] = random_below(2) ? 0xFF : 0;
    core->registers.plain[DSP_SR] &= ~(DSP_SR_FLAGS | DSP_SR_OVERFLOWED);
    for (unsigned i = 0; i < 2; i++)
        core->hot.ac[i] =
            (int8_t)random_word() * (1LL << 32) + random_word() * 0x10000LL + random_word();
    for (unsigned i = 0; i < DSP_STACK_DEPTH; i++)
        core->registers.stacks[DSP_CALLS][i] = random_below(size);
    core->registers.plain[DSP_ST + DSP_CALLS] = random_below(size);
    core->pc = random_below(size);
    core->pending = 0;
    core->halted = false;
}

/* Yields how many instructions ran natively. */
static uint64_t compare_tiers(void) {
    seed = 7;
    DspChip *first = bench_load(&interpreted, ""), *second = bench_load(&native, "");
    unsigned size = write_program(first->core.code);
    Microcodes *microcodes = microcodes_create(second, &(RecompOptions){.mode = RECOMP_WAIT});
    memcpy(second->core.code, first->core.code, sizeof first->core.code);
    dsp_chip_run(first, 0);
    dsp_chip_run(second, 0);
    second->supplier(microcodes, second);
    second->interpreted = PRETENDED;
    for (unsigned round = 0; round < ROUNDS; round++) {
        scramble(&first->core, size);
        memcpy(&second->core, &first->core, offsetof(DspCore, data));
        first->hardware.interrupts_cpu = second->hardware.interrupts_cpu = false;
        DspSlice expected = dsp_chip_run(first, SLICE), actual = dsp_chip_run(second, SLICE);
        assert_int_equal(actual.cycles, expected.cycles);
        assert_int_equal(actual.idle, expected.idle);
        assert_memory_equal(&second->core, &first->core, offsetof(DspCore, data));
    }
    assert_memory_equal(second->core.data, first->core.data, sizeof first->core.data);
    assert_memory_equal(&second->hardware, &first->hardware, sizeof first->hardware);
    microcodes_destroy(microcodes);
    return second->executed - (second->interpreted - PRETENDED);
}

TEST(the_tiers_agree_and_a_second_run_needs_no_compiler) {
    assert_true(compare_tiers() > ROUNDS);
    setenv("CC", "false", 1);
    assert_true(compare_tiers() > ROUNDS);
}

int main(void) {
    return RUN_TESTS();
}
