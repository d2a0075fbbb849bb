/* Expected values are worked out from the public manual of the DSP. */
#include "dsp/bench.h"

static Bench bench;

/* Each program leaves its answer in ac0. */
static const struct {
    int64_t answer;
    const char *text;
} programs[] = {
    /* Accumulators have 40 bits, and sr has the sticky overflow, the overflow and the sign. */
    {-0x8000000000, "lri ac0.h, 0x7F\n lri ac0.m, -1\n lri ac0.l, -1\n inc ac0"},
    {0xBA, "lri ac1.h, 0x7F\n lri ac1.m, -1\n incm ac1\n mrr ac0.l, sr"},
    {0x25, "lris ac1.m, 5\n cmpis ac1, 5\n mrr ac0.l, sr"},
    {0xFEFF, "lri sr, 0xFFFF\n mrr ac0.l, sr"},
    {-0x10000, "lri ac0.l, 7\n set40\n lri ac0.m, -1"},
    {0xFFFF0007, "lri ac0.l, 7\n lri ac0.m, -1"},
    {0x7FFF, "set40\n lri ac1.h, 1\n mrr ac0.l, ac1.m"},
    {0x00FFFFFFFF, "dec ac0\n lsr ac0, -8"},
    {-0x100, "decm ac0\n asr ac0, -8"},
    {0x40000, "lris ac0.m, 1\n lris ac1.m, -2\n lsrn"},
    {0x20000, "lri ac0.m, 2\n lri ac0.l, 0x8000\n clrl ac0"},
    {0x40000, "lri ac0.m, 3\n lri ac0.l, 0x8000\n clrl ac0"},
    /* Products */
    {-12, "lris ax0.l, -2\n lris ax0.h, 3\n mul ax0\n movp ac0"},
    {-12, "m0\n lris ax0.l, -2\n lris ax0.h, 3\n mul ax0\n madd ax0\n mulmv ax1, ac0"},
    {0xFFFE0001, "m0\n set15\n lris ax0.l, -1\n lris ax1.l, -1\n mulx low, low\n movp ac0"},
    {-0xFFFF, "m0\n set15\n lris ax0.l, -1\n lris ax1.h, -1\n mulx low, high\n movp ac0"},
    {0xFFF000FF, "clrp\n mrr ac0.m, prod.m1\n mrr ac0.l, prod.h"},
    {0x100000000, "lri prod.m1, 0xFFFF\n lri prod.m2, 1\n movp ac0"},
    /* A ring of five words is 0x13 to 0x17. */
    {0x13, "lri wr1, 4\n lri ar1, 0x17\n iar ar1\n mrr ac0.l, ar1"},
    {0x17, "lri wr1, 4\n lri ar1, 0x13\n dar ar1\n mrr ac0.l, ar1"},
    {0x14, "lri wr1, 4\n lri ar1, 0x16\n lri ix2, 3\n addarn ar1, ix2\n mrr ac0.l, ar1"},
    {0x16, "lri wr1, 4\n lri ar1, 0x14\n lri ix1, 3\n subarn ar1\n mrr ac0.l, ar1"},
    /* Both halves of an instruction see the registers as they were. */
    {0x50003, "lris ax0.h, 5\n lris ac1.m, 3\n addr ac0, ax0.h : mv ax0.h, ac1.m\n"
              "mrr ac0.l, ax0.h"},
    {9, "lris ac1.m, 9\n clr ac1 : s ar0, ac1.m\n lr ac0.l, 0"},
    {0x10002, "si 0, 1\n lris ac1.l, 2\n lri ar3, 0x400\n srr ar3, ac1.l\n nx : ldax ax1, ar0\n"
              "movax ac0, ax1"},
    {0x10001, "si 0, 1\n si 1, 2\n lri ar3, 1\n nx : ldax ax1, ar0\n movax ac0, ax1"},
    /* Loops and calls */
    {15, "bloopi 3, last\n loopi 5\n inc ac0\n last: nop"},
    {0x30000, "loopi 3\n addi ac0, 1"},
    {1, "bloopi 0, last\n incm ac0\n last: incm ac0\n inc ac0"},
    {2, "bloopi 4, last\n lri ax0.h, 1\n xorr ac1, ax0.h\n if.z\n last: inc ac0"},
    {2, "call twice\n halt\n twice: call once\n once: inc ac0\n ret"},
    {0x10002, "lri st1, 1\n lri st1, 2\n mrr ac0.l, st1\n mrr ac0.m, st1"},
};

TEST(programs_give_the_manuals_answers) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        char *text = alloc_printf("%s\n halt", programs[i].text);
        const DspChip *chip = bench_load(&bench, text);
        bench_run(&bench);
        if (chip->core.hot.ac[0] != programs[i].answer)
            fail_msg("%s\ngave %llx", text, (long long)chip->core.hot.ac[0]);
        free(text);
    }
}

TEST(a_loop_on_a_variable_sleeps_until_the_cpu_interrupts) {
    DspChip *chip = bench_load(&bench, "jmp start\n org 14\n si 5, 1\n rti\n start: sbset 5\n"
                                       "wait: lr ax0.h, 5\n tstaxh ax0\n jmp.z wait\n halt");
    bench_run(&bench);
    assert_false(chip->core.halted);
    dsp_chip_raise(chip, DSP_CPU_INTERRUPT);
    bench_run(&bench);
    assert_true(chip->core.halted);
    assert_true(chip->core.registers.plain[DSP_SR] & DSP_SR_INTERRUPT);
}

TEST(a_loop_that_counts_its_polls_is_not_idle) {
    DspChip *chip = bench_load(&bench, "wait: inc ac0\n lr ax0.h, 0xFFFE\n jmp wait");
    assert_false(dsp_chip_run(chip, 1000).idle);
}

TEST(no_words_keep_a_slice_from_ending) {
    unsigned seed = 1;
    DspChip *chip = bench_load(&bench, "");
    for (int round = 0; round < 40; round++) {
        for (size_t i = 0; i < BENCH_RAM_SIZE; i++)
            bench.ram[i] = rand_r(&seed) >> (i % 2 || rand_r(&seed) % 2 ? 0 : 26);
        dsp_chip_load_code(chip, 0, (Bytes){bench.ram, 2 * DSP_RAM_WORDS});
        for (int slice = 0; slice < 40; slice++) {
            chip->core.pc = rand_r(&seed) % DSP_RAM_WORDS;
            chip->core.halted = chip->hardware.interrupts_cpu = false;
            chip->core.registers.plain[DSP_CR] = 0xFF;
            assert_in_range(dsp_chip_run(chip, 500).cycles, 1, 40000);
        }
    }
}

static void visit(void *chip, State *state) {
    dsp_chip_state(chip, state);
}

TEST(a_state_goes_on_in_the_middle_of_loops_and_calls) {
    DspChip *chip = bench_load(&bench, "bloopi 100, last\n call add\n last: nop\n halt\n"
                                       "add: lr ac0.l, 9\n inc ac0\n sr 9, ac0.l\n ret");
    assert_false(dsp_chip_run(chip, 200).idle);
    Bytes records;
    Error error;
    assert_true(state_save(visit, chip, &records, &error));
    chip = bench_load(&bench, "halt");
    bench_run(&bench);
    assert_true(state_load(visit, chip, records, STATE_VERSION, &error));
    bench_run(&bench);
    assert_int_equal(chip->core.data[9], 100);
    free((void *)records.data);
}

int main(void) {
    return RUN_TESTS();
}
