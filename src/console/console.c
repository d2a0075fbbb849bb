#include "console/console.h"

#include "base/file.h"
#include "console/system.h"
#include "formats/state_file.h"

#include <stdio.h>
#include <string.h>

struct Console {
    ConsoleGame game;
    GameProgram program;
    const ConsoleSystem *system;
    void *device;
    ConsoleParts parts;
    uint64_t retraces;
};

static const char *name_address(void *console, uint32_t effective_address) {
    return console_symbol(console, effective_address);
}

Console *console_create(ConsoleGame game, const ConsoleOptions *options, Error *error) {
    Console *console = alloc_zeroed(1, sizeof *console);
    console->game = game;
    if (game_open_program(game, &console->program, error)) {
        console->system = game.playback                     ? &system_playback
                          : console->program.rom.bytes.size ? &system_n64
                                                            : &system_gamecube;
        console->device =
            console->system->start(&console->program, game, *options, &console->parts, error);
    }
    if (!console->device) {
        console_destroy(console);
        return NULL;
    }
    if (console_machine(console))
        machine_set_namer(console_machine(console), name_address, console);
    return console;
}

void console_destroy(Console *console) {
    if (!console)
        return;
    if (console->device)
        console->system->destroy(console->device);
    game_close_program(&console->program);
    free(console);
}

const ConsoleInfo *console_info(const Console *console) {
    return &console->program.info;
}

Machine *console_machine(Console *console) {
    return console->parts.machine;
}

DspChip *console_dsp(Console *console) {
    return console->parts.dsp;
}

RspChip *console_rsp(Console *console) {
    return console->parts.rsp;
}

const char *console_symbol(const Console *console, uint32_t effective_address) {
    const ExecutableSymbol *symbol =
        executable_function_at(&console->program.executable, effective_address);
    return symbol ? symbol->name : NULL;
}

void console_set_pad(Console *console, unsigned port, const Pad *pad) {
    console->system->set_pad(console->device, port, pad);
}

bool console_rumble(const Console *console, unsigned port) {
    return console->system->rumble(console->device, port) && !console_finished(console);
}

void console_change_disc(Console *console) {
    if (console->system->change_disc)
        console->system->change_disc(console->device);
}

bool console_run_frame(Console *console, Error *error) {
    console->retraces++;
    return console->system->run_frame(console->device, error);
}

void console_tend_saves(Console *console) {
    if (console->system->tend_saves)
        console->system->tend_saves(console->device);
}

Frame *console_take_frame(Console *console) {
    return console->system->take_frame(console->device);
}

double console_retrace_rate(const Console *console) {
    return console->system->retrace_rate(console->device);
}

bool console_finished(const Console *console) {
    return console->system->finished && console->system->finished(console->device);
}

uint64_t console_retraces(const Console *console) {
    return console->retraces;
}

const uint64_t *console_former_hashes(const Console *console) {
    static const uint64_t none;
    return console->game.former_hashes ? console->game.former_hashes : &none;
}

static bool is_former(const Console *console, uint64_t hash) {
    const uint64_t *former = console_former_hashes(console);
    while (*former && *former != hash)
        former++;
    return *former != 0;
}

static void visit_state(void *context, State *state) {
    Console *console = context;
    uint64_t hash = console->program.info.program_hash;
    uint64_t saved = state_number(state, "program_hash", hash, UINT64_MAX);
    if (saved != hash && !is_former(console, saved))
        state_refuse(state, ERROR_FOREIGN, "the state is of another revision of this game");
    uint64_t retraces = state_number(state, "retraces", console->retraces, INT64_MAX);
    if (state_pass(state) == STATE_LOADING)
        console->retraces = retraces;
    console->system->state(console->device, state);
}

bool console_has_states(const Console *console, Error *error) {
    return !console->game.source ||
           error_set(error, ERROR_USAGE,
                     "a source port has no save states; the game's own saves are kept as usual");
}

bool console_save_state(Console *console, Bytes *file, Error *error) {
    if (!console_has_states(console, error))
        return false;
    StateFile state = {.version = STATE_VERSION};
    snprintf(state.console, sizeof state.console, "%s", console->program.info.console);
    snprintf(state.id, sizeof state.id, "%s", console->program.info.id);
    if (!state_save(visit_state, console, &state.records, error))
        return false;
    *file = state_file_pack(&state);
    file_free(&state.records);
    return true;
}

bool console_owns_state(const Console *console, const StateFile *state) {
    const uint64_t *hash = &console->program.info.program_hash;
    Bytes saved = state_find(state->records, "program_hash");
    return saved.size == sizeof *hash && memcmp(saved.data, hash, sizeof *hash) == 0;
}

bool console_load_state(Console *console, const StateFile *state, Error *error) {
    const ConsoleInfo *info = &console->program.info;
    if (!console_has_states(console, error))
        return false;
    if (strcmp(state->console, info->console) != 0 ||
        (strcmp(state->id, info->id) != 0 && !is_former(console, strtoull(state->id, NULL, 16))))
        return error_set(error, ERROR_FOREIGN,
                         "the state is of another game: %s %s, and this is %s %s", state->console,
                         state->id, info->console, info->id);
    if (!state_load(visit_state, console, state->records, state->version, error))
        return false;
    if (console->system->loaded)
        console->system->loaded(console->device);
    return true;
}
