#include "fuzz/guest/guest.h"

#include "base/file.h"
#include "base/scratch.h"
#include "cpu/mips/state.h"
#include "cpu/ppc/state.h"

#include <assert.h>
#include <dirent.h>
#include <stdio.h>
#include <string.h>

enum { PARKING = 0x4000, LONGEST_FRAME = 729000000 / 20 };

Guest guest;
GuestTally guest_tally;

static char *folder, *saves;
static Disc *discs[2];
static MachineEvent alarm_event;
static bool rang;

static void remove_folder(void) {
    disc_close(discs[GUEST_GAMECUBE]);
    disc_close(discs[GUEST_WII]);
    scratch_end(folder);
    free(saves);
}

/* The saves lie deep enough that a path which climbs out of them ends in this folder. */
static void make_folder(void) {
    static const uint8_t contents[100000] = "level";
    Error error;
    folder = scratch_named_folder(P_tmpdir, "ferry-guest-");
    if (!folder)
        abort();
    atexit(remove_folder);
    saves = alloc_printf("%s/1/2/3/saves", folder);
    char *disc = alloc_printf("%s/disc", folder), *file = alloc_printf("%s/level", disc);
    if (!file_make_folder(disc, &error) || !file_make_folder(saves, &error) ||
        !file_write(file, (Bytes){contents, sizeof contents}, &error))
        abort();
    discs[GUEST_GAMECUBE] = disc_open_labelled(disc, &(DiscLabel){false, "GFYP01", "A"}, &error);
    discs[GUEST_WII] = disc_open_labelled(disc, &(DiscLabel){true, "RFYP01", "A"}, &error);
    assert(discs[GUEST_GAMECUBE] && discs[GUEST_WII]);
    free(file);
    free(disc);
}

static unsigned count_files(const char *name) {
    char *path = alloc_printf("%s/%s", folder, name);
    DIR *listing = opendir(path);
    assert(listing);
    unsigned count = 0;
    while (readdir(listing))
        count++;
    closedir(listing);
    free(path);
    return count - 2;
}

/* A program that loads something into the second RAM is a Wii's. */
static Bytes make_program(GuestKind kind) {
    static const uint8_t rom[0x2000] = {0x80, 0x37, 0x12, 0x40};
    static uint8_t dol[0x120];
    enum { ADDRESSES = 0x48, SIZES = 0x90, ENTRY = 0xE0, FIRST_DATA = 7 * 4 };
    for (unsigned section = 0; section <= FIRST_DATA; section += FIRST_DATA) {
        store_be32(dol + section, 0x100);
        store_be32(dol + SIZES + section, 0x20);
    }
    store_be32(dol + ADDRESSES, 0x80000000 + PARKING);
    store_be32(dol + ADDRESSES + FIRST_DATA, kind == GUEST_WII ? 0x90001000 : 0x80005000);
    store_be32(dol + ENTRY, 0x80000000 + PARKING);
    return kind == GUEST_N64 ? (Bytes){rom, sizeof rom} : (Bytes){dol, sizeof dol};
}

static void hear(void *context, const SoundSample *samples, size_t count, double rate) {
    (void)context, (void)samples;
    assert(count && rate >= 2000 && rate <= 400000);
}

static void ring(void *context, uint64_t due) {
    (void)context, (void)due;
    rang = true;
    machine_pause(guest.machine);
}

void guest_start(GuestKind kind, bool draws) {
    if (!saves)
        make_folder();
    guest = (Guest){kind, .game.program = make_program(kind)};
    if (kind != GUEST_N64) {
        guest.game.discs[0] = guest.game.discs[1] = discs[kind];
        guest.game.disc_count = below(3);
    }
    ConsoleOptions options = {.reader = viewer_start(draws), .sound_sink = hear};
    char *card = alloc_printf("%s/sd", saves);
    options.record_frames = draws || !one_in(8);
    options.region = below(2);
    options.saves_folder = one_in(4) ? saves : NULL;
    options.sd_folder = options.saves_folder ? card : NULL;
    options.n64.unexpanded = one_in(4);
    options.n64.pak = below(CONSOLE_PAK_NONE + 1);
    Error error;
    guest.console =
        file_make_folder(card, &error) ? console_create(guest.game, &options, &error) : NULL;
    free(card);
    assert(guest.console);
    guest.machine = console_machine(guest.console);
    guest.ram_size = machine_cpu(guest.machine)->ram_size;
    alarm_event = machine_add_event(guest.machine, ring, NULL);
}

void guest_stop(void) {
    Error error;
    machine_stuck(guest.machine, &error);
    console_destroy(guest.console);
    viewer_stop();
    assert(count_files("") == 2 && count_files("disc") == 1 && count_files("1") == 1 &&
           count_files("1/2") == 1 && count_files("1/2/3") == 1);
    file_remove_tree(saves);
}

void guest_prepare(const GuestPlan *plan) {
    if (plan->prepare)
        plan->prepare();
}

void guest_move(const GuestPlan *plan) {
    unsigned total = 0;
    for (const GuestMove *move = plan->moves; move->weight; move++)
        total += move->weight;
    const GuestMove *move = plan->moves;
    for (unsigned choice = below(MAX(total, 1)); choice >= move->weight; move++)
        choice -= move->weight;
    move->make();
}

uint32_t guest_read(uint32_t address, unsigned size) {
    const CpuBus *bus = &machine_cpu(guest.machine)->bus;
    return bus->read(bus->context, address, size);
}

void guest_write(uint32_t address, unsigned size, uint32_t value) {
    const CpuBus *bus = &machine_cpu(guest.machine)->bus;
    bus->write(bus->context, address, size, value & UINT32_MAX >> (32 - 8 * size));
}

void guest_store(uint32_t address, Bytes bytes) {
    while (bytes.size && !machine_ram(guest.machine, address, bytes.size))
        bytes.size /= 2;
    if (!bytes.size)
        return;
    memmove(machine_ram(guest.machine, address, bytes.size), bytes.data, bytes.size);
    machine_ram_written(guest.machine, address, bytes.size);
}

uint32_t any_address(void) {
    uint32_t place = GUEST_PLACES + GUEST_PLACE_SIZE * below(4);
    switch (below(16)) {
    case 0: return any_word();
    case 1:
        place = one_in(2) ? machine_cpu(guest.machine)->ram_end : guest.ram_size;
        return place - (1U << below(18));
    case 2: return place + below(GUEST_PLACE_SIZE);
    case 3 ... 6: return place + 32 * below(256);
    default: return place;
    }
}

/* A transfer may have landed on the loop. */
static void park(void) {
    static const uint8_t gekko[8] = {0x48}, vr4300[8] = {0x10, 0x00, 0xFF, 0xFF};
    Cpu *cpu = machine_cpu(guest.machine);
    if (guest.runs_code)
        return;
    guest_store(PARKING, (Bytes){guest.kind == GUEST_N64 ? vr4300 : gekko, sizeof gekko});
    *cpu->pc = 0x80000000 + PARKING;
    if (guest.kind == GUEST_N64)
        mips_registers(cpu)->cop0[MIPS_STATUS] = mips_registers(cpu)->pc_rest = 0;
    else
        ppc_registers(cpu)->msr = PPC_MSR_IR | PPC_MSR_DR;
}

void guest_run_ticks(uint64_t ticks) {
    park();
    machine_schedule(guest.machine, alarm_event, machine_now(guest.machine) + ticks);
    for (rang = false; !rang;)
        machine_run(guest.machine);
}

void guest_wait(void) {
    guest_run_ticks(1 << below(21));
}

void guest_end_frame(void) {
    Error error;
    uint64_t start = machine_now(guest.machine);
    park();
    guest.ended = !console_run_frame(guest.console, &error) || console_finished(guest.console);
    assert(machine_now(guest.machine) - start <= LONGEST_FRAME);
    double rate = console_retrace_rate(guest.console);
    assert(rate > 23 && rate < 131);
    guest_tally.frames++;
    viewer_show(console_take_frame(guest.console));
}

void guest_scribble(void) {
    uint8_t bytes[4096];
    size_t size = 1 << below(13);
    fill_with_noise(bytes, size);
    guest_store(any_address(), (Bytes){bytes, size});
}

void guest_touch_pad(void) {
    Pad pad = {.connected = !one_in(8)};
    pad.buttons = any_bits();
    pad.remote = (Remote){pad.connected, .pointing = true, .buttons = pad.buttons};
    pad.remote.motion_plus = one_in(2);
    pad.remote.extension = below(REMOTE_EXTENSIONS);
    console_set_pad(guest.console, below(PAD_PORTS), &pad);
}
