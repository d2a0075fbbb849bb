#include "console/console.h"

#include "base/file.h"
#include "base/log.h"
#include "console/game.h"
#include "console/gamecube/boot.h"
#include "console/gamecube/gamecube.h"
#include "console/gamecube/saves.h"
#include "console/market.h"
#include "formats/state_file.h"

#include "console/wii/boot.h"
#include "console/wii/wii.h"
#include <stdio.h>
#include <string.h>

struct Console {
    GameProgram program;
    Gamecube *gamecube;
    uint64_t retraces;
    Wii *wii; /* If the GameCube is part of one. */
};

static const char *name_address(void *console, uint32_t effective_address) {
    return console_symbol(console, effective_address);
}

static bool boot_wii(Console *console, ConsoleGame game, const ConsoleOptions *options,
                     Error *error) {
    const GameProgram *program = &console->program;
    console->wii = wii_create(options, error);
    if (!console->wii)
        return false;
    console->gamecube = console->wii->gamecube;
    drive_boot(console->gamecube, game);
    if (program->volume)
        return wii_boot_disc(console->wii, program->volume, &program->executable, error);
    wii_boot_executable(console->wii, &program->executable, program->info.program_hash >> 32);
    return true;
}

static bool boot(Console *console, ConsoleGame game, ConsoleOptions options, Error *error) {
    const GameProgram *program = &console->program;
    market_choose(&options, program->disc);
    if (program->executable.is_wii)
        return boot_wii(console, game, &options, error);
    console->gamecube = gamecube_create(&options, error);
    if (!console->gamecube ||
        !saves_attach(console->gamecube, program->disc ? program->info.id : NULL, error))
        return false;
    drive_boot(console->gamecube, game);
    if (program->volume)
        return boot_disc(console->gamecube, program->volume, &program->executable, error);
    boot_executable(console->gamecube, &program->executable);
    return true;
}

Console *console_create(ConsoleGame game, const ConsoleOptions *options, Error *error) {
    Console *console = alloc_zeroed(1, sizeof *console);
    if (!game_open_program(game, &console->program, error) ||
        !boot(console, game, *options, error)) {
        console_destroy(console);
        return NULL;
    }
    machine_set_namer(console_machine(console), name_address, console);
    return console;
}

void console_destroy(Console *console) {
    if (!console)
        return;
    if (console->wii)
        wii_destroy(console->wii);
    else if (console->gamecube)
        gamecube_destroy(console->gamecube);
    game_close_program(&console->program);
    free(console);
}

const ConsoleInfo *console_info(const Console *console) {
    return &console->program.info;
}

Machine *console_machine(Console *console) {
    return console->gamecube->machine;
}

DspChip *console_dsp(Console *console) {
    return console->gamecube->dsp_chip;
}

const char *console_symbol(const Console *console, uint32_t effective_address) {
    const ExecutableSymbol *symbol =
        executable_function_at(&console->program.executable, effective_address);
    return symbol ? symbol->name : NULL;
}

void console_set_pad(Console *console, unsigned port, const Pad *pad) {
    bool linked = console->wii && bluetooth_set_remote(console->wii, port, &pad->remote);
    controller_set(&console->gamecube->state.si.controllers[port],
                   linked && pad->remote.replaces_pad ? &(Pad){0} : pad);
}

bool console_rumble(const Console *console, unsigned port) {
    bool rumbling = console->gamecube->state.si.controllers[port].rumbling ||
                    (console->wii && bluetooth_rumble(console->wii, port));
    return rumbling && !console_finished(console);
}

void console_change_disc(Console *console) {
    Gamecube *gamecube = console->gamecube;
    if (!gamecube->game.disc_count)
        return;
    drive_change_disc(gamecube);
    const DiscInfo *next = disc_info(gamecube->game.discs[gamecube->state.drive.disc]);
    log_notice("putting in disc %u of %s", next->number + 1U, next->title);
}

bool console_run_frame(Console *console, Error *error) {
    console->retraces++;
    bool running = gamecube_run_frame(console->gamecube, error);
    if (console->wii)
        wii_end_frame(console->wii);
    return running;
}

Frame *console_take_frame(Console *console) {
    Frame *frame = console->gamecube->frame;
    console->gamecube->frame = NULL;
    return frame;
}

double console_retrace_rate(const Console *console) {
    return vi_retrace_rate(console->gamecube);
}

bool console_finished(const Console *console) {
    return console->gamecube->state.pi.reset_requested;
}

uint64_t console_retraces(const Console *console) {
    return console->retraces;
}

static void visit_state(void *context, State *state) {
    Console *console = context;
    uint64_t hash = console->program.info.program_hash;
    if (state_number(state, "program_hash", hash, UINT64_MAX) != hash)
        state_refuse(state, ERROR_FOREIGN, "the state is of another revision of this game");
    uint64_t retraces = state_number(state, "retraces", console->retraces, INT64_MAX);
    if (state_pass(state) == STATE_LOADING)
        console->retraces = retraces;
    gamecube_state(console->gamecube, state);
    if (console->wii)
        wii_state(console->wii, state);
}

bool console_save_state(Console *console, Bytes *file, Error *error) {
    StateFile state = {.version = STATE_VERSION};
    snprintf(state.console, sizeof state.console, "%s", console->program.info.console);
    snprintf(state.id, sizeof state.id, "%s", console->program.info.id);
    if (!state_save(visit_state, console, &state.records, error))
        return false;
    *file = state_file_pack(&state);
    file_free(&state.records);
    return true;
}

bool console_load_state(Console *console, const StateFile *state, Error *error) {
    const ConsoleInfo *info = &console->program.info;
    if (strcmp(state->console, info->console) != 0 || strcmp(state->id, info->id) != 0)
        return error_set(error, ERROR_FOREIGN,
                         "the state is of another game: %s %s, and this is %s %s", state->console,
                         state->id, info->console, info->id);
    if (!state_load(visit_state, console, state->records, state->version, error))
        return false;
    gamecube_scan_out(console->gamecube);
    return true;
}
