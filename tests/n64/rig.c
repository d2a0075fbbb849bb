#include "n64/rig.h"

#include "cpu/mips/state.h"

Rig rig;

bool rig_try(const char *code, ConsoleOptions options, Error *error) {
    enum { CODE = 0x3B, BRANCH_TO_ITSELF = 0x1000FFFF };
    uint8_t file[2 * N64_ROM_PROGRAM] = {0x80, 0x37, 0x12, 0x40};
    rig_stop(NULL);
    memcpy(file + CODE, code, N64_ROM_BOOT_CODE - CODE);
    for (size_t i = N64_ROM_PROGRAM; i < sizeof file; i++)
        file[i] = i;
    assert_true(n64_rom_parse((Bytes){file, sizeof file}, &rig.rom, error));
    options.text_sink = hear_text;
    options.sound_sink = hear_sound;
    rig.n64 = n64_create(&rig.rom, &options, error);
    if (!rig.n64)
        return false;
    store_be32(rig.n64->ram, BRANCH_TO_ITSELF);
    mips_registers(machine_cpu(rig.n64->machine))->pc = 0x80000000;
    alarm_attach(&rig.alarm, rig.n64->machine);
    return true;
}

N64 *rig_start(const char *code, ConsoleOptions options) {
    Error error;
    if (!rig_try(code, options, &error))
        fail_msg("%s", error.message);
    return rig.n64;
}

int rig_stop(void **state) {
    (void)state;
    if (rig.n64)
        n64_destroy(rig.n64);
    n64_rom_free(&rig.rom);
    heard_forget();
    rig = (Rig){0};
    return 0;
}

void rig_run(uint64_t ticks) {
    alarm_run_until(&rig.alarm, n64_now(rig.n64) + ticks);
}

static void wait_for(N64Interrupt line) {
    for (unsigned tries = 0; !n64_is_interrupting(rig.n64, line); tries++) {
        assert_true(tries < 1000);
        rig_run(10000);
    }
    n64_interrupt(rig.n64, line, false);
}

static void transfer(unsigned length_register, uint32_t address, uint32_t size) {
    n64_pi_write(rig.n64, 0, RIG_BUFFER);
    n64_pi_write(rig.n64, 1, address);
    n64_pi_write(rig.n64, length_register, size - 1);
    wait_for(N64_PI);
}

uint8_t *rig_read_cartridge(uint32_t address, uint32_t size) {
    transfer(3, address, size);
    return rig.n64->ram + RIG_BUFFER;
}

void rig_write_cartridge(uint32_t address, const void *bytes, uint32_t size) {
    memcpy(rig.n64->ram + RIG_BUFFER, bytes, size);
    transfer(2, address, size);
}

const uint8_t *rig_ask(unsigned channel, const void *request, unsigned size, unsigned wanted) {
    enum { READ_PIF = 1, WRITE_PIF = 4 };
    uint8_t *block = memset(rig.n64->ram + RIG_BUFFER, 0, N64_PIF_RAM_SIZE);
    uint8_t *command = block + channel + 1;
    memcpy(command - 1, (uint8_t[]){0xFF, size, wanted}, 3);
    memcpy(command + 2, request, size);
    command[2 + size + wanted] = 0xFE;
    block[N64_PIF_RAM_SIZE - 1] = 1;
    n64_si_write(rig.n64, 0, RIG_BUFFER);
    n64_si_write(rig.n64, WRITE_PIF, 0);
    wait_for(N64_SI);
    n64_si_write(rig.n64, READ_PIF, 0);
    wait_for(N64_SI);
    return command[1] == wanted ? command + 2 + size : NULL;
}
