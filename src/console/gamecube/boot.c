#include "console/gamecube/boot.h"

#include "console/gamecube/apploader.h"
#include "console/gamecube/arguments.h"
#include "console/gamecube/gamecube.h"
#include "cpu/ppc/state.h"

#include <inttypes.h>
#include <string.h>

static const uint32_t cached_ram = 0x80000000;

enum {
    FIRST_VECTOR = 0x100,
    LOADER = 0x1800, /* Homebrew returns here to exit. The vectors end here too. */
    VECTOR_SIZE = 0x100,
    RFI = 0x4C000064,
    VIDEO_STANDARD = 0xCC,
    STACK = 0x016FFFF0,
    ARENA_HIGH = 0x34,
    FILE_TABLE = 0x38,
    FILE_TABLE_SIZE = 0x3C,
    BI2 = 0xF4,
    LARGEST_FILE_TABLE = 8 << 20,
};

static const struct {
    uint32_t address, value;
} boot_words[] = {
    {0x20, 0x0D15EA5E}, /* Started by the boot ROM. */
    {0x24, 1},
    {0x28, GAMECUBE_RAM_SIZE},
    {0x2C, 3}, /* The last retail board. */
    {ARENA_HIGH, 0x817FE8C0},
    {0xD0, ARAM_SIZE},
    {0xF0, GAMECUBE_RAM_SIZE},
    {0xF8, GAMECUBE_BUS_HERTZ},
    {0xFC, GAMECUBE_TICKS_PER_SECOND},
    /* A loader that resets the console, with the signature that libogc looks for. */
    {LOADER + 0x00, 0x4800000C}, /* b +12 */
    {LOADER + 0x04, 0x53545542}, /* "STUB" */
    {LOADER + 0x08, 0x48415858}, /* "HAXX" */
    {LOADER + 0x0C, 0x7C0000A6}, /* mfmsr r0 */
    {LOADER + 0x10, 0x70000020}, /* andi. r0, r0, MSR_IR */
    {LOADER + 0x14, 0x7C000124}, /* mtmsr r0 */
    {LOADER + 0x18, 0x3C600C00}, /* lis r3, 0x0C00 */
    {LOADER + 0x1C, 0x90033024}, /* stw r0, 0x3024(r3) */
    {LOADER + 0x20, 0x48000000}, /* b . */
};

static const struct {
    PpcSpr spr;
    uint32_t value;
} boot_registers[] = {
    {PPC_HID0, 0x0011C464},       {PPC_HID2, 0xE0000000}, /* Paired singles, quantised loads and the
                                                             gather pipe are on. */
    {PPC_WPAR, 0x0C008000},       {PPC_IBAT0U, 0x80001FFF}, /* 256 MB from address 0: cached at
                                                               0x80000000, */
    {PPC_IBAT0U + 1, 0x00000002}, {PPC_DBAT0U, 0x80001FFF}, {PPC_DBAT0U + 1, 0x00000002},
    {PPC_DBAT0U + 2, 0xC0001FFF}, /* and uncached at 0xC0000000. */
    {PPC_DBAT0U + 3, 0x0000002A},
};

static void write_low_memory(Gamecube *gamecube) {
    uint8_t *ram = machine_ram(gamecube->machine, 0, GAMECUBE_RAM_SIZE);
    for (size_t i = 0; i < COUNT_OF(boot_words); i++)
        store_be32(ram + boot_words[i].address, boot_words[i].value);
    store_be32(ram + VIDEO_STANDARD, gamecube->options.region == CONSOLE_PAL);
    for (uint32_t vector = FIRST_VECTOR; vector < LOADER; vector += VECTOR_SIZE)
        store_be32(ram + vector, RFI);
    machine_ram_written(gamecube->machine, 0, LOADER + VECTOR_SIZE);
}

/* New RAM is zero, so the program's BSS needs no clearing. */
static void load_program(Machine *machine, const Executable *executable) {
    for (size_t i = 0; i < executable->segments.count; i++) {
        const ExecutableSegment *segment = &executable->segments.items[i];
        uint32_t address = segment->address - cached_ram, size = segment->bytes.size;
        memcpy(machine_ram(machine, address, size), segment->bytes.data, size);
        machine_ram_written(machine, address, size);
    }
}

static void declare_code(Machine *machine, const Executable *executable) {
    for (size_t i = 0; i < executable->code.count; i++) {
        const ExecutableRange *range = &executable->code.items[i];
        machine_declare_code(machine, range->address, range->size);
    }
}

static void set_registers(Gamecube *gamecube, uint32_t entry) {
    if (gamecube_runs_source(gamecube))
        return;
    PpcCpu *cpu = ppc_registers(machine_cpu(gamecube->machine));
    for (size_t i = 0; i < COUNT_OF(boot_registers); i++)
        cpu->spr[boot_registers[i].spr] = boot_registers[i].value;
    cpu->msr = PPC_MSR_FP | PPC_MSR_IR | PPC_MSR_DR | PPC_MSR_RI;
    cpu->pc = entry;
    cpu->lr = cached_ram + LOADER;
    cpu->gpr[1] = cached_ram + STACK;
    /* The time base keeps the calendar's time. */
    cpu->time_base_offset = (uint64_t)gamecube->state.ipl.clock_offset *
                            (gamecube_ticks_per_second(gamecube) / PPC_TICKS_PER_TIME_BASE);
}

void boot_executable(Gamecube *gamecube, const Executable *executable) {
    write_low_memory(gamecube);
    set_registers(gamecube, executable->entry);
    load_program(gamecube->machine, executable);
    arguments_pass(gamecube, executable);
    declare_code(gamecube->machine, executable);
}

void boot_prepare(Gamecube *gamecube) {
    write_low_memory(gamecube);
    set_registers(gamecube, 0);
}

bool boot_disc(Gamecube *gamecube, DiscVolume *volume, const Executable *dol, Error *error) {
    boot_prepare(gamecube);
    return boot_through_apploader(gamecube, volume, dol, error);
}

/* A source port has no PowerPC to run the apploader, and needs only these two things of it. */
static bool load_tables(Gamecube *gamecube, DiscVolume *volume, Error *error) {
    DiscExtent table = disc_volume_contents(volume)->fst;
    if (table.size > LARGEST_FILE_TABLE)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the disc's file table has %" PRIu64 " bytes, too many for RAM",
                         table.size);
    uint8_t *ram = machine_ram(gamecube->machine, 0, GAMECUBE_RAM_SIZE);
    uint32_t place = (GAMECUBE_RAM_SIZE - table.size) & -DMA_BLOCK, bi2 = place - DISC_BI2_SIZE;
    store_be32(ram + ARENA_HIGH, cached_ram + place);
    store_be32(ram + FILE_TABLE, cached_ram + place);
    store_be32(ram + FILE_TABLE_SIZE, table.size);
    store_be32(ram + BI2, cached_ram + bi2);
    return disc_volume_read(volume, table.offset, ram + place, table.size, error) &&
           disc_volume_read(volume, DISC_BI2, ram + bi2, DISC_BI2_SIZE, error);
}

void boot_source(Gamecube *gamecube) {
    /* The gaps have text and single bytes. */
    static const struct {
        uint32_t start, end;
    } words[] = {{0x20, 0x100}, {0x3100, 0x315C}, {0x3184, 0x319C}};
    uint8_t *ram = machine_ram(gamecube->machine, 0, GAMECUBE_RAM_SIZE);
    if (!gamecube->game.disc_count)
        memcpy(ram, gamecube->options.source->label.id, DISC_ID_LENGTH);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        for (uint32_t at = words[i].start; at < words[i].end; at += sizeof(uint32_t))
            memcpy(ram + at, &(uint32_t){load_be32(ram + at)}, sizeof(uint32_t));
}

bool boot_through_apploader(Gamecube *gamecube, DiscVolume *volume, const Executable *dol,
                            Error *error) {
    if (gamecube_runs_source(gamecube))
        return load_tables(gamecube, volume, error);
    if (!apploader_run(gamecube, volume, error))
        return false;
    declare_code(gamecube->machine, dol);
    return true;
}
