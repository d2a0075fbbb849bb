/* What the machine's own files share. */
#pragma once

#include "machine/native.h"

#define MACHINE_NEVER UINT64_MAX

typedef struct MachineTimer {
    uint64_t due;
    MachineEventHandler *handler;
    void *context;
    const char *name;
} MachineTimer;

/* A fault, and how often faults have followed it with no instruction completed in between. */
typedef struct MachineFault {
    PpcVector vector;
    uint32_t pc, cause, address, lr, sp;
    unsigned repeats;
    uint64_t overdue; /* When interrupts, which it turned off, should be on again; or 0. */
} MachineFault;

struct Machine {
    Ppc *ppc;
    ARRAY(MachineDevice) devices;
    MachinePipeSink *pipe_sink;
    void *pipe_context;

    ARRAY(MachineTimer) timers;
    MachineEvent decrementer;
    uint32_t scheduled_decrementer; /* The offset for which that event was set. */
    uint64_t wake;                  /* The latest that an idle loop may skip to. */
    bool paused;
    uint64_t interpreted, skipped;
    uint64_t jumped; /* What loading states has added to the time. */
    MachineFault fault;

    ARRAY(MachineRange) code;
    size_t surveyed; /* How many of those the CPU has seen. */
    MachineSupplier supplier;
    MachineNamer *namer;
    void *namer_context;
};

/* events.c */
uint64_t machine_next_due(const Machine *machine);
void machine_run_due_events(Machine *machine);
void machine_add_decrementer(Machine *machine);
void machine_schedule_decrementer(void *context);

/* stuck.c */
void machine_note_fault(void *context, PpcVector vector, bool retry);
void machine_note_stop(Machine *machine);
/* The guest has stopped in an idle loop. */
void machine_note_idle(Machine *machine);
