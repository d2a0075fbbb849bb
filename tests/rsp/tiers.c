/* Random microcode with every row in it, run from random states by both tiers. */
#include "rsp/bench.h"

#include "recomp/rsp/overlays.h"

enum { INSTRUCTIONS = 3 * RSP_OPS, ROUNDS = 10000, SLICE = 40 };

static Bench interpreted, native;
static unsigned seed;

static void write_code(uint32_t address, uint32_t word) {
    rsp_chip_write_memory(interpreted.chip, RSP_MEMORY_SIZE + address, word);
    rsp_chip_write_memory(native.chip, RSP_MEMORY_SIZE + address, word);
}

/* Without DMA, which would replace the code. */
static uint32_t random_instruction(RspOp op) {
    uint32_t word = (uint32_t)rand_r(&seed) << 16 ^ rand_r(&seed);
    if (rsp_rows[op].kind == RSP_BRANCH)
        word = (word & ~0xFFFFU) | (uint16_t)(rand_r(&seed) % 16 - 4);
    if (rsp_rows[op].kind == RSP_JUMP)
        word = rand_r(&seed) % INSTRUCTIONS;
    return rsp_encode(op, op == RSP_OP_mtc0 ? word & ~(2U << 11) : word);
}

static uint32_t random_entry(void) {
    return 4 * (rand_r(&seed) % INSTRUCTIONS & ~7);
}

static void scramble(RspCore *core) {
    for (unsigned i = 1; i < 32; i++) {
        uint32_t edge = (uint32_t)bench_random_lane(&seed) << 16 | bench_random_lane(&seed);
        core->scalar.registers[i] = rand_r(&seed) % 2 ? edge : random_entry();
        for (unsigned lane = 0; lane < 8; lane++)
            core->vector.registers[i][lane] = bench_random_lane(&seed);
    }
}

/* Yields how many instructions ran natively. */
static uint64_t compare_rounds(void) {
    RspChip *first = interpreted.chip, *second = native.chip;
    uint64_t before = second->executed - second->interpreted;
    for (unsigned round = 0; round < ROUNDS; round++) {
        scramble(&first->core);
        bench_start(first, random_entry());
        memcpy(&second->core, &first->core, offsetof(RspCore, left));
        assert_int_equal(rsp_chip_run(second, SLICE), rsp_chip_run(first, SLICE));
        assert_memory_equal(&second->core, &first->core, offsetof(RspCore, left));
    }
    assert_memory_equal(second->dmem, first->dmem, sizeof first->dmem);
    assert_memory_equal(native.rdp, interpreted.rdp, sizeof native.rdp);
    return second->executed - second->interpreted - before;
}

static Overlays *begin(void) {
    seed = 7;
    bench_reset(&interpreted);
    bench_reset(&native);
    for (unsigned i = 0; i < INSTRUCTIONS; i++)
        write_code(4 * i, random_instruction(RSP_OP_none + i * 37 % (RSP_OPS - RSP_OP_none)));
    for (unsigned i = INSTRUCTIONS; i < RSP_WORDS; i++)
        write_code(4 * i, BREAK);
    write_code(RSP_PC_MASK, JUMP(j, 0)); /* No unit uses a jump whose delay slot wraps. */
    return overlays_create(native.chip, &(RecompOptions){.mode = RECOMP_WAIT});
}

TEST(the_tiers_agree_once_the_code_is_hot) {
    Overlays *overlays = begin();
    compare_rounds();
    native.chip->interpreted += OVERLAYS_HOT;
    native.chip->executed += OVERLAYS_HOT;
    assert_true(compare_rounds() > 4ULL * ROUNDS);
    overlays_destroy(overlays);
}

TEST(a_cached_unit_serves_wherever_its_own_words_are) {
    setenv("CC", "false", 1);
    Overlays *overlays = begin();
    const RspUnit *unit = native.chip->supplier(overlays, native.chip);
    assert_non_null(unit);
    write_code(RSP_PC_MASK, 0);
    assert_true(compare_rounds() > 4ULL * ROUNDS);
    write_code(0, IMMEDIATE(addi, 1, 1, 1));
    assert_int_equal(compare_rounds(), 0);
    write_code(0, unit->words[0]);
    assert_true(compare_rounds() > 4ULL * ROUNDS);
    overlays_destroy(overlays);
}

int main(void) {
    return RUN_TESTS();
}
