#include "console/n64/n64.h"
#include "console/system.h"

static void *start(const GameProgram *program, ConsoleGame game, ConsoleOptions options,
                   ConsoleParts *parts, Error *error) {
    (void)game;
    N64 *n64 = n64_create(&program->rom, &options, error);
    if (n64)
        *parts = (ConsoleParts){.machine = n64->machine, .rsp = n64->rsp};
    return n64;
}

static void destroy(void *n64) {
    n64_destroy(n64);
}

static void set_pad(void *n64, unsigned port, const Pad *pad) {
    n64_set_pad(n64, port, pad);
}

static bool rumble(const void *n64, unsigned port) {
    return ((const N64 *)n64)->state.controllers[port].rumbling;
}

static bool run_frame(void *n64, Error *error) {
    return n64_run_frame(n64, error);
}

static Frame *take_frame(void *context) {
    N64 *n64 = context;
    Frame *frame = n64->frame;
    n64->frame = NULL;
    return frame;
}

static double retrace_rate(const void *n64) {
    return n64_retrace_rate(n64);
}

static void visit_state(void *n64, State *state) {
    n64_state(n64, state);
}

static void loaded(void *n64) {
    n64_scan_out(n64);
}

static void tend_saves(void *n64) {
    n64_tend_saves(n64);
}

const ConsoleSystem system_n64 = {
    start,      destroy,      set_pad,     rumble,           run_frame,
    take_frame, retrace_rate, visit_state, .loaded = loaded, .tend_saves = tend_saves};
