/* A GameCube, alone or as part of a Wii. */
#include "base/log.h"
#include "console/gamecube/boot.h"
#include "console/gamecube/gamecube.h"
#include "console/gamecube/saves.h"
#include "console/market.h"
#include "console/system.h"
#include "console/wii/boot.h"
#include "console/wii/wii.h"

typedef struct Device {
    Gamecube *gamecube;
    Wii *wii; /* Or NULL. */
} Device;

static bool boot_wii(Device *device, const GameProgram *program, ConsoleGame game,
                     const ConsoleOptions *options, Error *error) {
    device->wii = wii_create(options, error);
    if (!device->wii)
        return false;
    device->gamecube = device->wii->gamecube;
    drive_boot(device->gamecube, game);
    if (program->volume)
        return wii_boot_disc(device->wii, program->volume, &program->executable, error);
    wii_boot_executable(device->wii, &program->executable, program->info.program_hash >> 32);
    return true;
}

static bool boot_gamecube(Device *device, const GameProgram *program, ConsoleGame game,
                          const ConsoleOptions *options, Error *error) {
    device->gamecube = gamecube_create(options, error);
    if (!device->gamecube ||
        !saves_attach(device->gamecube, program->disc || game.source ? program->info.id : NULL,
                      error))
        return false;
    drive_boot(device->gamecube, game);
    if (program->volume)
        return boot_disc(device->gamecube, program->volume, &program->executable, error);
    boot_executable(device->gamecube, &program->executable);
    return true;
}

static void destroy(void *context) {
    Device *device = context;
    if (device->wii)
        wii_destroy(device->wii);
    else if (device->gamecube)
        gamecube_destroy(device->gamecube);
    free(device);
}

static void *start(const GameProgram *program, ConsoleGame game, ConsoleOptions options,
                   ConsoleParts *parts, Error *error) {
    Device *device = alloc_zeroed(1, sizeof *device);
    market_choose(&options, program->disc);
    options.source = game.source;
    if (!(program->executable.is_wii ? boot_wii : boot_gamecube)(device, program, game, &options,
                                                                 error)) {
        destroy(device);
        return NULL;
    }
    if (game.source) {
        boot_source(device->gamecube);
        game.source->attach(device->gamecube->machine, &program->executable);
    }
    *parts =
        (ConsoleParts){.machine = device->gamecube->machine, .dsp = device->gamecube->dsp_chip};
    return device;
}

static void set_pad(void *context, unsigned port, const Pad *pad) {
    Device *device = context;
    bool linked = device->wii && bluetooth_set_remote(device->wii, port, &pad->remote);
    controller_set(&device->gamecube->state.si.controllers[port],
                   linked && pad->remote.replaces_pad ? &(Pad){0} : pad);
}

static bool rumble(const void *context, unsigned port) {
    const Device *device = context;
    return device->gamecube->state.si.controllers[port].rumbling ||
           (device->wii && bluetooth_rumble(device->wii, port));
}

static bool run_frame(void *context, Error *error) {
    Device *device = context;
    bool running = gamecube_run_frame(device->gamecube, error);
    if (device->wii)
        wii_tend_saves(device->wii);
    return running;
}

static void tend_saves(void *context) {
    Device *device = context;
    gamecube_tend_saves(device->gamecube);
    if (device->wii)
        wii_tend_saves(device->wii);
}

static Frame *take_frame(void *device) {
    Gamecube *gamecube = ((Device *)device)->gamecube;
    Frame *frame = gamecube->frame;
    gamecube->frame = NULL;
    return frame;
}

static double retrace_rate(const void *device) {
    return vi_retrace_rate(((const Device *)device)->gamecube);
}

static void visit_state(void *context, State *state) {
    Device *device = context;
    gamecube_state(device->gamecube, state);
    if (device->wii)
        wii_state(device->wii, state);
}

static void change_disc(void *device) {
    Gamecube *gamecube = ((Device *)device)->gamecube;
    if (!gamecube->game.disc_count)
        return;
    drive_change_disc(gamecube);
    const DiscInfo *next = disc_info(gamecube->game.discs[gamecube->state.drive.disc]);
    log_notice("putting in disc %u of %s", next->number + 1U, next->title);
}

static bool finished(const void *device) {
    return ((const Device *)device)->gamecube->state.pi.reset_requested;
}

static void loaded(void *device) {
    gamecube_scan_out(((Device *)device)->gamecube);
}

const ConsoleSystem system_gamecube = {start,       destroy,    set_pad,      rumble,
                                       run_frame,   take_frame, retrace_rate, visit_state,
                                       change_disc, finished,   loaded,       tend_saves};
