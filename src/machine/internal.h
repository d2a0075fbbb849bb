/* What the machine's own files share. */
#pragma once

#include "machine/hooks.h"
#include "machine/native.h"

#define MACHINE_NEVER UINT64_MAX

typedef struct MachineTimer {
    uint64_t due;
    MachineEventHandler *handler;
    void *context;
    const char *name;
} MachineTimer;

typedef struct MachineHooks MachineHooks;

struct Machine {
    Cpu *cpu;
    ARRAY(MachineDevice) devices;
    MachinePipeSink *pipe_sink;
    void *pipe_context;

    ARRAY(MachineTimer) timers;
    MachineEvent cpu_timer;
    uint64_t wake; /* The latest that an idle loop may skip to. */
    bool paused;
    uint64_t interpreted, skipped;
    uint64_t jumped; /* What loading states has added to the time. */
    CpuFault fault;

    ARRAY(MachineRange) code;
    size_t surveyed; /* How many of those the CPU has seen. */
    MachineSupplier supplier;
    MachineNamer *namer;
    void *namer_context;
    MachineHooks *hooks; /* Or null. */
    MachineOwner owner;
};

/* events.c */
uint64_t machine_next_due(const Machine *machine);
void machine_run_due_events(Machine *machine);
void machine_add_cpu_timer(Machine *machine);
void machine_schedule_cpu_timer(void *context);

/* hooks.c */
bool machine_has_failed(const Machine *machine, Error *error);
void machine_hooks_state(Machine *machine, State *state);
void machine_destroy_hooks(Machine *machine);

/* stuck.c */
void machine_note_fault(void *context, const CpuFault *fault, bool interruptible, bool retry);
void machine_note_stop(Machine *machine);
/* Each page of addresses at which code has run takes host memory, for good. No program has so many,
 * but one that goes on mapping RAM anew would come to a million. */
static inline size_t machine_most_code(const Machine *machine) {
    return (size_t)4 * machine->cpu->ram_size;
}
static inline bool machine_has_strayed(const Machine *machine) {
    return machine->cpu->code.count > machine_most_code(machine) / CPU_PAGE;
}
/* The guest has stopped in an idle loop. */
void machine_note_idle(Machine *machine);
