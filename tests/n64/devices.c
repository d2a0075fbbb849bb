#include "n64/rig.h"

#include "cpu/mips/state.h"

#include <math.h>

enum { VI_INTERRUPT = 3, VI_CURRENT, VI_V_TOTAL = 6, VI_H_TOTAL };
enum { AI_ADDRESS, AI_LENGTH, AI_CONTROL, AI_STATUS, AI_DIVIDER };
enum { PI_RAM, PI_CARTRIDGE, PI_TO_RAM = 3, PI_STATUS };
enum { LINE_TICKS = 5958, MILLISECOND = N64_TICKS_PER_SECOND / 1000, VIEWER = 0x13FF0000 };

TEST(the_header_chooses_the_video_standard_and_the_setting_does_where_it_is_silent) {
    ConsoleOptions pal = {.region = CONSOLE_PAL};
    assert_true(fabs(n64_retrace_rate(rig_start("NFYE", pal)) - 59.83) < 0.01);
    assert_true(fabs(n64_retrace_rate(rig_start("NFYP", (ConsoleOptions){0})) - 49.92) < 0.01);
    assert_true(n64_retrace_rate(rig_start("\0\0\0\0", pal)) < 50);
}

TEST(video_interrupts_at_its_line_and_survives_impossible_timing) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    n64_vi_write(n64, VI_INTERRUPT, 200);
    rig_run(100 * LINE_TICKS - 100);
    assert_int_equal(n64_vi_read(n64, VI_CURRENT), 198);
    assert_false(n64_is_interrupting(n64, N64_VI));
    rig_run(200);
    assert_true(n64_is_interrupting(n64, N64_VI));
    n64_vi_write(n64, VI_CURRENT, 0);
    assert_false(n64_is_interrupting(n64, N64_VI));
    n64_vi_write(n64, VI_V_TOTAL, 1);
    n64_vi_write(n64, VI_H_TOTAL, 1);
    rig_run(40 * MILLISECOND);
    assert_in_range(n64_retrace_rate(n64), 59, 60);
}

static void queue_sound(uint32_t address, uint32_t size) {
    n64_ai_write(rig.n64, AI_ADDRESS, address);
    n64_ai_write(rig.n64, AI_LENGTH, size);
}

TEST(two_buffers_play_without_a_gap_and_the_late_carry_moves_the_second) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    for (unsigned i = 0; i < 200; i++)
        store_be32(n64->ram + 0x4000 - 400 + 4 * i, (i + 1) << 16 | 7);
    n64_ai_write(n64, AI_DIVIDER, 1520);
    n64_ai_write(n64, AI_CONTROL, 1);
    queue_sound(0x4000 - 400, 400);
    queue_sound(0x4000 - 0x2000, 400);
    assert_true(n64_ai_read(n64, AI_STATUS) >> 31);
    n64_ai_write(n64, AI_STATUS, 0);
    rig_run(3 * MILLISECOND);
    assert_false(n64_is_interrupting(n64, N64_AI));
    assert_int_equal(n64_ai_read(n64, AI_LENGTH), 16);
    rig_run(7 * MILLISECOND);
    assert_true(n64_is_interrupting(n64, N64_AI));
    assert_int_equal(n64_ai_read(n64, AI_LENGTH), 0);
    assert_in_range(heard.rate, 32000, 32010);
    assert_int_equal(heard.sound.count, 320);
    for (unsigned i = 0; i < heard.sound.count; i++) {
        assert_int_equal(heard.sound.items[i].left, i < 200 ? i + 1 : 0);
        assert_int_equal(heard.sound.items[i].right, i < 200 ? 7 : 0);
    }
}

TEST(the_cartridge_gives_five_megabytes_a_second_and_an_open_bus_past_its_end) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    const uint8_t *ram = rig_read_cartridge(RIG_ROM + 0x1002, 50000);
    assert_memory_equal(ram, rig.rom.bytes.data + 0x1002, 50000);
    assert_in_range(n64_now(n64), 9 * MILLISECOND, 10 * MILLISECOND);
    assert_int_equal(n64_pi_load(n64, RIG_ROM + 0x2001234), 0x12341234);
}

TEST(a_transfer_to_an_unaligned_address_loses_the_end_of_its_first_block) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    uint8_t *ram = memset(n64->ram + RIG_BUFFER + 6, 0xAA, 256);
    n64_pi_write(n64, PI_RAM, RIG_BUFFER + 6);
    n64_pi_write(n64, PI_CARTRIDGE, RIG_ROM + N64_ROM_PROGRAM);
    n64_pi_write(n64, PI_TO_RAM, 199);
    for (unsigned i = 0; i < 210; i++)
        assert_int_equal(ram[i], (i >= 116 && i < 122) || i >= 200 ? 0xAA : i);
}

TEST(a_store_to_the_rom_is_read_back_for_a_moment) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    n64_pi_store(n64, RIG_ROM + 8, 0xBADC0FFE);
    assert_int_equal(n64_pi_read(n64, PI_STATUS), 2);
    assert_int_equal(n64_pi_load(n64, RIG_ROM), 0xBADC0FFE);
    n64_pi_store(n64, RIG_ROM, 0xBADC0FFE);
    rig_run(1000);
    assert_int_equal(n64_pi_load(n64, RIG_ROM), 0x80371240);
}

TEST(the_viewer_prints_a_text_or_a_ring) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    n64_pi_store(n64, VIEWER + 0x20, load_be32("a\nb\n"));
    n64_pi_store(n64, VIEWER + 0x14, 2);
    n64_pi_store(n64, VIEWER + 0x14, 2);
    n64_pi_store(n64, VIEWER, load_be32("IS64"));
    n64_pi_store(n64, VIEWER + 0x14, 2);
    n64_pi_store(n64, VIEWER + 0x14, 4);
    assert_string_equal(heard.text, "a|a|a|b|");
}

TEST(each_lock_out_chip_gives_boot_code_its_seed_and_the_6105_is_booted_for) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){.n64.unexpanded = true});
    const MipsCpu *cpu = mips_registers(machine_cpu(n64->machine));
    rig.rom.lockout = N64_CIC_6103;
    n64_boot(n64);
    assert_int_equal(cpu->gpr[22], 0x78);
    assert_int_equal(load_be32(n64->ram + 0x318), 4 << 20);
    rig.rom.lockout = N64_CIC_6105;
    rig.rom.entry = 0x80000400;
    /* Words of its boot code that games look for in RAM. */
    static const uint32_t left[][3] = {
        {0x73C, 0x2FB1F4, 0xAD090010}, {0x750, 0x2FE1C0, 0xAD170014}, {0x838, 0x2E8, 0xC86E2000}};
    for (size_t i = 0; i < COUNT_OF(left); i++)
        store_be32((uint8_t *)rig.rom.bytes.data + left[i][0], left[i][2]);
    n64_boot(n64);
    assert_int_equal((uint32_t)cpu->pc, 0x80000400);
    assert_int_equal(load_be32(n64->ram + 0x310), 6105);
    for (size_t i = 0; i < COUNT_OF(left); i++)
        assert_int_equal(load_be32(n64->ram + left[i][1]), left[i][2]);
    assert_memory_equal(n64->ram + 0x400, rig.rom.bytes.data + N64_ROM_PROGRAM, N64_ROM_PROGRAM);
}

TEST(a_rom_with_no_boot_code_is_loaded_and_started_at_its_entry) {
    N64 *n64 = rig_start("NFYE", (ConsoleOptions){0});
    rig.rom.entry = 0x80300000;
    n64_boot(n64);
    assert_int_equal((uint32_t)mips_registers(machine_cpu(n64->machine))->pc, 0x80300000);
    assert_int_equal(load_be32(n64->ram + 0x300), N64_NTSC);
    assert_int_equal(load_be32(n64->ram + 0x308), 0xB0000000);
    assert_memory_equal(n64->ram + 0x300000, rig.rom.bytes.data + N64_ROM_PROGRAM, N64_ROM_PROGRAM);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
