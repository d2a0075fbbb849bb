/* What hooks.c and calls.c share. */
#pragma once

#include "base/map.h"
#include "cpu/calls.h"
#include "machine/fiber.h"
#include "machine/internal.h"

/* A place among the hooks that a step runs: each is tried at `pc`, and then each at its slot. */
typedef struct Turn {
    uint32_t pc, sp;
    size_t index;
} Turn;

/* One run of a hook; or, with no fiber, a call between runs. */
typedef struct Visit {
    Machine *machine;
    Fiber *fiber;
    const MachineHook *hook;
    Turn turn;
    uint32_t address, link;
    uint32_t goes_to;     /* When it next gives way: an address, or CPU_GO_ON. */
    bool waits, has_left; /* For a call that was made with this stack pointer: */
    uint32_t call_sp;
    bool has_original; /* What it returns, unless `returned` has a type. */
    MachineResult original;
    MachineValue returned;
} Visit;

struct MachineHooks {
    CpuHooks cpu;
    const CpuCalls *calls;
    bool wide;
    ARRAY(MachineHook) list;
    Map keys; /* Their addresses and first words, for a quick refusal. */
    ARRAY(Visit *) waiting, spare;
    ARRAY(Turn) passes; /* The guest is on its way back to these, and goes on from there. */
    Visit *running;
    Error failure;
};

/* They are made when first needed. */
MachineHooks *hooks_of(Machine *machine);
uint32_t hooks_stack_pointer(const Machine *machine);
/* Gives the function's registers what the visit returns. */
void calls_leave_result(Machine *machine, const Visit *visit);
