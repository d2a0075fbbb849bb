#include "console/gamecube/apploader.h"

#include "console/gamecube/gamecube.h"
#include "cpu/ppc/state.h"
#include "formats/disc/layout.h"

#include <inttypes.h>

static const uint32_t cached_ram = 0x80000000;

/* An apploader loads nothing over itself or the boot ROM's code, which follows it. */
enum {
    APPLOADER = 0x01200000,
    WAIT = 0x01300000, /* Calls return to this loop. */
    REPORT = WAIT + 4, /* What the apploader has for printf. */
    RESULTS = WAIT + DMA_BLOCK,
    STACK = WAIT + 0x10000,
    APPLOADER_ROOM = WAIT - APPLOADER,
};

enum { BRANCH_TO_SELF = 0x48000000, BLR = 0x4E800020, RESULT_COUNT = 3 };

/* A DOL has 18 sections, and a call that takes a field is a slow one. */
enum { MOST_FIELDS = 300 };

typedef struct Loader {
    Gamecube *gamecube;
    DiscVolume *volume;
    unsigned fields;
    uint32_t returned, results[RESULT_COUNT];
    Error *error;
} Loader;

static bool load(const Loader *loader, uint32_t address, uint64_t offset, uint32_t size) {
    Machine *machine = loader->gamecube->machine;
    uint32_t physical = address & (WII_DMA_ADDRESS_MASK | (DMA_BLOCK - 1));
    uint8_t *ram = machine_ram(machine, physical, size);
    if (!ram)
        return error_set(loader->error, ERROR_DAMAGED,
                         "the disc's apploader asks for %" PRIu32 " bytes at 0x%08" PRIX32
                         ", outside RAM",
                         size, address);
    bool done = disc_volume_read(loader->volume, offset, ram, size, loader->error);
    machine_ram_written(machine, physical, size);
    return done;
}

static bool run_until_return(Loader *loader) {
    Machine *machine = loader->gamecube->machine;
    do {
        if (loader->fields++ == MOST_FIELDS || loader->gamecube->state.pi.reset_requested)
            return error_set(loader->error, ERROR_DAMAGED,
                             "the disc's apploader gives up or never ends, at 0x%08" PRIX32,
                             ppc_registers(machine_cpu(machine))->pc);
        machine_run(machine);
        if (machine_stuck(machine, loader->error))
            return error_prefix(loader->error, "in the disc's apploader");
    } while (ppc_registers(machine_cpu(machine))->pc != cached_ram + WAIT);
    return true;
}

/* Each function takes the report function, or three places for its results, or nothing. */
static bool call(Loader *loader, uint32_t function, uint32_t first_argument) {
    Machine *machine = loader->gamecube->machine;
    PpcCpu *cpu = ppc_registers(machine_cpu(machine));
    uint8_t *ram = machine_ram(machine, 0, GAMECUBE_RAM_SIZE);
    store_be32(ram + WAIT, BRANCH_TO_SELF);
    store_be32(ram + REPORT, BLR);
    machine_ram_written(machine, WAIT, DMA_BLOCK);
    for (unsigned i = 0; i < RESULT_COUNT; i++)
        cpu->gpr[3 + i] = cached_ram + first_argument + 4 * i;
    cpu->pc = function;
    cpu->lr = cached_ram + WAIT;
    if (!run_until_return(loader))
        return false;
    loader->returned = cpu->gpr[3];
    for (unsigned i = 0; i < RESULT_COUNT; i++)
        loader->results[i] = load_be32(ram + RESULTS + 4 * i);
    return true;
}

static bool load_apploader(const Loader *loader, uint32_t *entry) {
    DiscExtent extent = disc_volume_contents(loader->volume)->apploader;
    uint8_t header[DISC_APPLOADER_HEADER_SIZE];
    if (!disc_volume_read(loader->volume, DISC_APPLOADER, header, sizeof header, loader->error))
        return false;
    *entry = load_be32(header + APPLOADER_ENTRY);
    uint64_t size = extent.size - sizeof header;
    if (size > APPLOADER_ROOM || *entry - cached_ram - APPLOADER >= size)
        return error_set(loader->error, ERROR_DAMAGED,
                         "the disc has no apploader that can be run, so it does not boot");
    return load(loader, cached_ram + APPLOADER, DISC_APPLOADER + sizeof header, (uint32_t)size);
}

/* For as long as it returns true, the main function gives an address, a size and an offset. */
static bool serve_requests(Loader *loader, uint32_t main_function) {
    while (call(loader, main_function, RESULTS)) {
        if (!loader->returned)
            return true;
        uint64_t offset = (uint64_t)loader->results[2] << disc_shift(loader->gamecube->in_wii);
        if (loader->results[1] && !load(loader, loader->results[0], offset, loader->results[1]))
            return false;
    }
    return false;
}

bool apploader_run(Gamecube *gamecube, DiscVolume *volume, Error *error) {
    Loader loader = {gamecube, volume, .error = error};
    PpcCpu *cpu = ppc_registers(machine_cpu(gamecube->machine));
    uint32_t entry, way_out = cpu->lr, stack = cpu->gpr[1];
    cpu->gpr[1] = cached_ram + STACK;
    if (!load_apploader(&loader, &entry) || !call(&loader, entry, RESULTS))
        return false;
    uint32_t init = loader.results[0], main_function = loader.results[1], close = loader.results[2];
    if (!call(&loader, init, REPORT) || !serve_requests(&loader, main_function) ||
        !call(&loader, close, RESULTS))
        return false;
    cpu->pc = loader.returned;
    cpu->lr = way_out;
    cpu->gpr[1] = stack;
    /* The run, and so its sound, begins here. */
    gamecube->state.audio_dma.played_until = gamecube_now(gamecube);
    return true;
}
