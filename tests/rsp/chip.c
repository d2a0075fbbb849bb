#include "rsp/bench.h"

enum { SET_INTERRUPT_ON_BREAK = 1 << 8, CLEAR_SIGNAL_0 = 1 << 9, SET_SIGNAL_0 = 1 << 10 };

static Bench bench;

TEST(every_row_decodes_from_its_own_encoding) {
    unsigned seed = 1;
    for (RspOp op = RSP_OP_none; op < RSP_OPS; op++)
        for (unsigned i = 0; i < 16; i++)
            assert_int_equal(rsp_decode(rsp_encode(op, 2U * rand_r(&seed))), op);
}

TEST(a_delay_slot_runs_and_a_break_interrupts) {
    RspChip *chip = bench_reset(&bench);
    rsp_chip_write(chip, RSP_STATUS, SET_INTERRUPT_ON_BREAK);
    assert_int_equal(
        bench_run(chip, JUMP(jal, 12), IMMEDIATE(addi, 1, 31, 1), IMMEDIATE(addi, 1, 0, 99)), 3);
    assert_int_equal(chip->core.scalar.registers[1], 9);
    assert_int_equal(rsp_chip_read(chip, RSP_STATUS) & 3, RSP_HALTED | RSP_BROKE);
    assert_true(bench.interrupting);
}

TEST(a_word_wraps_around_dmem) {
    RspChip *chip = bench_reset(&bench);
    chip->core.scalar.registers[1] = 0x11223344;
    bench_run(chip, IMMEDIATE(sw, 1, 0, -1), IMMEDIATE(lw, 2, 0, 0xFFF));
    assert_int_equal(rsp_chip_read_memory(chip, 0), 0x22334400);
    assert_int_equal(chip->core.scalar.registers[2], 0x11223344);
}

TEST(dma_takes_rows_and_wraps_in_its_memory) {
    RspChip *chip = bench_reset(&bench);
    memset(chip->dmem, 0xEE, sizeof chip->dmem);
    memcpy(bench.ram + BENCH_RAM_SIZE - 24, "first...skipped.second..", 24);
    rsp_chip_write(chip, RSP_MEMORY_ADDRESS, 0xFF8);
    rsp_chip_write(chip, RSP_RAM_ADDRESS, BENCH_RAM_SIZE - 24);
    rsp_chip_write(chip, RSP_READ_LENGTH, 8 << 20 | 2 << 12 | 7);
    assert_memory_equal(chip->dmem + 0xFF8, "first...", 8);
    assert_memory_equal(chip->dmem, "second..\0\0\0\0\0\0\0\0\xEE", 17);
    assert_int_equal(rsp_chip_read(chip, RSP_MEMORY_ADDRESS), 0x10);
    rsp_chip_write(chip, RSP_READ_LENGTH, 7); /* It starts where the last one did. */
    assert_int_equal(rsp_chip_read(chip, RSP_MEMORY_ADDRESS), 0);
}

TEST(microcode_can_follow_a_transfer_that_fills_its_memory) {
    RspChip *chip = bench_reset(&bench);
    const uint32_t *seen = chip->core.scalar.registers;
    bench_run(chip, IMMEDIATE(ori, 1, 0, 0xFFF), CONTROL(mtc0, 1, RSP_READ_LENGTH),
              CONTROL(mfc0, 2, RSP_MEMORY_ADDRESS), IMMEDIATE(slti, 1, 2, 0x800),
              IMMEDIATE(bne, 1, 0, -3), 0, CONTROL(mfc0, 3, RSP_RAM_ADDRESS),
              CONTROL(mfc0, 4, RSP_READ_LENGTH), CONTROL(mfc0, 5, RSP_DMA_BUSY),
              CONTROL(mfc0, 6, RSP_RAM_ADDRESS), CONTROL(mfc0, 7, RSP_READ_LENGTH));
    assert_true(rsp_chip_halted(chip));
    assert_in_range(seen[2], 0x800, 0x840);
    assert_in_range(seen[3], seen[2], 0x880);
    assert_in_range(seen[4], 0x700, 0x7F8);
    assert_int_equal(seen[5], 0);
    assert_int_equal(seen[6], 0x1000);
    assert_int_equal(seen[7], 0xFF8);
}

TEST(an_overlay_replaces_the_next_instruction) {
    RspChip *chip = bench_reset(&bench);
    store_be32(bench.ram, IMMEDIATE(ori, 2, 0, 7));
    store_be32(bench.ram + 4, BREAK);
    for (unsigned loads = 0; loads < 2; loads++) {
        bench_run(chip, IMMEDIATE(ori, 1, 0, 0x1010), CONTROL(mtc0, 1, RSP_MEMORY_ADDRESS),
                  CONTROL(mtc0, 0, RSP_RAM_ADDRESS), loads ? CONTROL(mtc0, 0, RSP_READ_LENGTH) : 0,
                  IMMEDIATE(addi, 2, 0, 5));
        assert_int_equal(chip->core.scalar.registers[2], loads ? 7 : 5);
    }
}

TEST(waiting_for_a_signal_costs_one_turn_a_slice) {
    RspChip *chip = bench_reset(&bench);
    rsp_chip_write(chip, RSP_STATUS, SET_SIGNAL_0);
    bench_run(chip, CONTROL(mfc0, 1, RSP_STATUS), IMMEDIATE(andi, 1, 1, RSP_SIGNAL_0),
              IMMEDIATE(bne, 1, 0, -3), 0);
    uint64_t before = chip->executed;
    assert_int_equal(rsp_chip_run(chip, 5000), 5000);
    assert_int_equal(chip->executed - before, 4);
    rsp_chip_write(chip, RSP_STATUS, CLEAR_SIGNAL_0);
    assert_int_equal(rsp_chip_run(chip, 5000), 5);
    assert_true(rsp_chip_halted(chip));
}

TEST(a_slice_goes_on_after_a_signal_but_not_for_ever) {
    RspChip *chip = bench_reset(&bench);
    for (unsigned signals = 0; signals < 2; signals++) {
        chip->core.scalar.registers[1] = 495;
        chip->core.scalar.registers[2] = 20;
        bench_run(chip, IMMEDIATE(bne, 1, 0, -1), IMMEDIATE(addi, 1, 1, -1),
                  signals ? CONTROL(mtc0, 0, RSP_STATUS) : 0, IMMEDIATE(bne, 2, 0, -1),
                  IMMEDIATE(addi, 2, 2, -1));
        assert_int_equal(rsp_chip_halted(chip), signals);
    }
    assert_in_range(bench_run(chip, JUMP(j, 0), CONTROL(mtc0, 0, RSP_STATUS)), 1000, 20000);
}

TEST(a_slice_ends_even_among_branches_in_delay_slots) {
    RspChip *chip = bench_reset(&bench);
    assert_in_range(bench_run(chip, JUMP(j, 0), JUMP(j, 0)), 1000, 1002);
    assert_false(rsp_chip_halted(chip));
}

int main(void) {
    return RUN_TESTS();
}
