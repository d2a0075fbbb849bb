/* What console.c needs of each kind of console. The functions are console.h's, on the `device` that
 * `start` returns. */
#pragma once

#include "console/game.h"

typedef struct ConsoleParts {
    Machine *machine;
    DspChip *dsp;
    RspChip *rsp;
} ConsoleParts;

typedef struct ConsoleSystem {
    /* Leaves in `parts` the processors that it has. The program outlives it. */
    void *(*start)(const GameProgram *program, ConsoleGame game, ConsoleOptions options,
                   ConsoleParts *parts, Error *error);
    void (*destroy)(void *device);
    void (*set_pad)(void *device, unsigned port, const Pad *pad);
    bool (*rumble)(const void *device, unsigned port);
    bool (*run_frame)(void *device, Error *error);
    Frame *(*take_frame)(void *device);
    double (*retrace_rate)(const void *device);
    void (*state)(void *device, State *state);

    /* These may be NULL. */
    void (*change_disc)(void *device);
    bool (*finished)(const void *device);
    void (*loaded)(void *device); /* After a state. */
    void (*tend_saves)(void *device);
} ConsoleSystem;

extern const ConsoleSystem system_gamecube; /* And the Wii. */
extern const ConsoleSystem system_playback; /* It has no parts. */
extern const ConsoleSystem system_n64;
