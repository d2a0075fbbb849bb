/* What a console starts: a program, from its own file, a disc or a cartridge. */
#pragma once

#include "console/console.h"
#include "formats/executable.h"
#include "formats/n64_rom.h"

typedef struct GameProgram {
    ConsoleInfo info;
    /* A disc's is only described here, for its apploader to load; it is empty if the disc's header
     * names none that is sound. */
    Executable executable;
    const DiscInfo *disc; /* These three are zero unless it boots from a disc. */
    DiscVolume *volume;
    Bytes dol;
    N64Rom rom; /* A cartridge, in place of all those. */
} GameProgram;

/* Release with game_close_program, even after a failure. */
bool game_open_program(ConsoleGame game, GameProgram *program, Error *error);
void game_close_program(GameProgram *program);
