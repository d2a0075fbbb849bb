/* What the console's boot ROM does: it copies the cartridge's own boot code to the RSP's memory,
 * and starts it with a few facts in registers. */
#include "base/log.h"
#include "console/n64/devices.h"
#include "cpu/mips/state.h"

#define BOOT_CODE 0xA4000040U
#define BOOT_STACK 0xA4001FF0U
#define BOOT_RETURN 0xA4001550U
#define FIRST_CAUSE 0xB000007CU /* As a console has it before any exception. */
#define CARTRIDGE 0xB0000000U

enum { T3 = 11, S4 = 20, S6 = 22, SP = 29, RA = 31 };

/* Words that boot code leaves in RAM. It measures the size only if it finds RAM not set up. */
enum {
    LOW_VIDEO = 0x300,
    LOW_CARTRIDGE = 0x308,
    LOW_LOCKOUT = 0x310,
    LOW_RAM_SIZE = 0x318,
    LOW_RAM_SIZE_6105 = 0x3F0,
};

/* What every boot code does. Returns the program's entry. */
static uint32_t load_program(N64 *n64) {
    const N64Rom *rom = n64->rom;
    store_be32(n64->ram + LOW_VIDEO, n64->video);
    store_be32(n64->ram + LOW_CARTRIDGE, CARTRIDGE);
    n64_write_ram(n64, rom->entry & 0x1FFFFFFF, rom->bytes.data + N64_ROM_PROGRAM,
                  N64_ROM_PROGRAM_SIZE);
    return rom->entry;
}

/* Homebrew may leave the boot code out, for a loader or a flash cartridge to supply. */
static bool lacks_boot_code(const N64Rom *rom) {
    static const uint8_t blank[N64_ROM_PROGRAM - N64_ROM_BOOT_CODE];
    return rom->entry && !memcmp(rom->bytes.data + N64_ROM_BOOT_CODE, blank, sizeof blank);
}

/* The 6105's boot code deciphers itself with what the boot ROM leaves of its own code, so it cannot
 * run. This does its work, and leaves the pieces of it in RAM that games look for. */
static uint32_t stand_in_for_6105(N64 *n64) {
    enum { LOADER_IN_ROM = 0x554, LOADER_IN_RAM = 4, LOADER_SIZE = 0x334, SAMPLED = 0x1E8 };
    enum { SCATTERED = 0x2FB1F0, PIECES = 24, PIECE = 8, STRIDE = 0xFF0 };
    const uint8_t *rom = n64->rom->bytes.data;
    n64_write_ram(n64, LOADER_IN_RAM, rom + LOADER_IN_ROM, LOADER_SIZE);
    for (unsigned i = 0; i < PIECES; i++)
        n64_write_ram(n64, SCATTERED + i * STRIDE, n64->ram + SAMPLED + i * PIECE, PIECE);
    memset(n64->ram + LOW_VIDEO, 0, LOW_RAM_SIZE - LOW_VIDEO);
    store_be32(n64->ram + LOW_LOCKOUT, 6105);
    store_be32(n64->ram + LOW_RAM_SIZE_6105, n64->ram_size);
    return load_program(n64);
}

void n64_boot(N64 *n64) {
    const N64Rom *rom = n64->rom;
    if (rom->was_repaired)
        log_notice("the ROM's checksum is wrong, so it is patched or damaged; it is tried anyway");
    memcpy(n64->rsp->dmem, rom->bytes.data, N64_ROM_PROGRAM);
    MipsCpu *cpu = mips_registers(machine_cpu(n64->machine));
    cpu->pc = rom->lockout == N64_CIC_6105 ? stand_in_for_6105(n64)
              : lacks_boot_code(rom)       ? load_program(n64)
                                           : BOOT_CODE;
    cpu->gpr[T3] = (int32_t)BOOT_CODE;
    cpu->gpr[S4] = n64->video;
    cpu->gpr[S6] = n64_lockout_seed(rom->lockout);
    cpu->gpr[SP] = (int32_t)BOOT_STACK;
    cpu->gpr[RA] = (int32_t)BOOT_RETURN;
    cpu->cop0[MIPS_CAUSE] = FIRST_CAUSE;
    store_be32(n64->ram + LOW_RAM_SIZE, n64->ram_size);
}
