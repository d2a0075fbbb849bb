#include "console/gamecube/bus.h"
#include "console/rig.h"
#include "cpu/ppc/state.h"

enum { CAUSE = 0x3000, MASK = 0x3004, BASE = 0x300C, END = 0x3010, WRITE = 0x3014, RESET = 0x3024 };
enum { FIFO = 0x100000, WRAPPED = 1 << 26, MI_REGION = 0x4000, MI_CAUSE = 0x401E };

TEST(an_interrupt_reaches_the_cpu_only_through_the_mask) {
    PpcCpu *cpu = ppc_registers(machine_cpu(rig.gamecube->machine));
    store_be32(rig.ram + 0x500, 0x48000000); /* b . */
    machine_ram_written(rig.gamecube->machine, 0x500, 4);
    cpu->msr |= PPC_MSR_EE;
    run_frame();
    run_ticks(100);
    assert_true(raised(PI_VI));
    assert_int_equal(cpu->pc, 0x80003100);
    write32(MASK, PI_VI);
    run_ticks(100);
    assert_int_equal(cpu->pc, 0x500);
}

TEST(an_access_beyond_memory_is_an_error_until_acknowledged) {
    PpcCpu *cpu = ppc_registers(machine_cpu(rig.gamecube->machine));
    store_be32(rig.ram + 0x30FC, 0x80640000); /* lwz r3, 0(r4) */
    cpu->gpr[4] = 0x10000000;
    cpu->pc = 0x30FC;
    cpu->msr = 0;
    run_ticks(100);
    assert_true(raised(PI_ERROR));
    write32(CAUSE, PI_ERROR);
    assert_false(raised(PI_ERROR));
}

TEST(the_fifo_wraps_after_its_last_block) {
    uint8_t bursts[5 * 32];
    for (size_t i = 0; i < sizeof bursts; i++)
        bursts[i] = 1 + i / 32;
    write32(BASE, FIFO);
    write32(END, FIFO + 4 * 32 - 4);
    write32(WRITE, FIFO + 32);
    pi_write_fifo(rig.gamecube, (Bytes){bursts, 2 * 32});
    assert_int_equal(read32(WRITE), FIFO + 3 * 32);
    pi_write_fifo(rig.gamecube, (Bytes){bursts + 2 * 32, 3 * 32});
    assert_int_equal(read32(WRITE), WRAPPED | (FIFO + 2 * 32));
    const uint8_t expected[] = {4, 5, 2, 3, 0};
    for (size_t i = 0; i < sizeof expected; i++)
        assert_int_equal(rig.ram[FIFO + i * 32 + 31], expected[i]);
    write32(WRITE, FIFO);
    assert_int_equal(read32(WRITE), FIFO);
}

TEST(a_pointer_past_the_end_runs_on) {
    const uint8_t bursts[64] = {[63] = 7};
    write32(END, 0x04000000);
    write32(WRITE, FIFO);
    pi_write_fifo(rig.gamecube, (Bytes){bursts, sizeof bursts});
    assert_int_equal(read32(WRITE), FIFO + 64);
    assert_int_equal(rig.ram[FIFO + 63], 7);
}

TEST(resetting_the_drive_does_not_reset_the_console) {
    write32(RESET, read32(RESET) & ~4U);
    assert_false(rig.gamecube->state.pi.reset_requested);
    write32(RESET, 0);
    run_frame();
    assert_true(rig.gamecube->state.pi.reset_requested);
    assert_int_equal(gamecube_now(rig.gamecube), 0);
}

TEST(registers_take_accesses_of_any_width) {
    assert_int_equal(read16(CAUSE), 1); /* The reset button is up. */
    write32(BASE, 0x01234560);
    write16(BASE + 2, 0x8980);
    assert_int_equal(read32(BASE), 0x01238980);
    write32(MI_REGION, 0x12345678);
    bus_write(rig.gamecube, BUS_BASE + MI_REGION + 2, 1, 0x9A);
    assert_int_equal(read16(MI_REGION + 2), 0x9A78);
    assert_int_equal(bus_read(rig.gamecube, BUS_BASE + MI_REGION + 1, 1), 0x34);
    write16(MI_CAUSE, 0x1F);
    assert_int_equal(read16(MI_CAUSE), 0);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
