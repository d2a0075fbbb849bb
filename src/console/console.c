#include "console/console.h"

#include "console/game.h"
#include "console/gamecube/boot.h"
#include "console/gamecube/gamecube.h"
#include "console/market.h"

struct Console {
    GameProgram program;
    Gamecube *gamecube;
};

static const char *name_address(void *console, uint32_t effective_address) {
    return console_symbol(console, effective_address);
}

static bool boot(Console *console, ConsoleGame game, ConsoleOptions options, Error *error) {
    const GameProgram *program = &console->program;
    if (program->executable.is_wii)
        return error_set(error, ERROR_UNSUPPORTED,
                         "this is a Wii program, which is not supported yet; ferry plays GameCube "
                         "programs");
    market_choose(&options, program->disc);
    console->gamecube = gamecube_create(&options, error);
    if (!console->gamecube)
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
    if (console->gamecube)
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

const char *console_symbol(const Console *console, uint32_t effective_address) {
    const ExecutableSymbol *symbol =
        executable_function_at(&console->program.executable, effective_address);
    return symbol ? symbol->name : NULL;
}

void console_set_pad(Console *console, unsigned port, const Pad *pad) {
    controller_set(&console->gamecube->state.si.controllers[port], pad);
}

bool console_rumble(const Console *console, unsigned port) {
    return console->gamecube->state.si.controllers[port].rumbling && !console_finished(console);
}

void console_change_disc(Console *console) {
    if (console->gamecube->game.disc_count)
        drive_change_disc(console->gamecube);
}

bool console_run_frame(Console *console, Error *error) {
    return gamecube_run_frame(console->gamecube, error);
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
