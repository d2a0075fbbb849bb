/* What a save state holds of the machine: the CPU, the clock and its events, the program's code. */
#include "machine/internal.h"

#include <stdio.h>

#define LATEST_TIME (1ULL << 62)

enum { MOST_RANGES = 1 << 12, LATEST_EVENT = 1 << 24 };

static STATE_TABLE(fault_table, CpuFault, NULL, STATE_FIELD(CpuFault, vector),
                   STATE_FIELD(CpuFault, pc), STATE_FIELD(CpuFault, cause),
                   STATE_FIELD(CpuFault, address), STATE_FIELD(CpuFault, lr),
                   STATE_FIELD(CpuFault, sp), STATE_FIELD(CpuFault, repeats),
                   STATE_FIELD(CpuFault, overdue));

static STATE_TABLE(range_table, MachineRange, NULL, STATE_FIELD(MachineRange, address),
                   STATE_FIELD(MachineRange, size));

void machine_name_event(Machine *machine, MachineEvent event, const char *name) {
    machine->timers.items[event].name = name;
}

/* An event that repeats would take for ever to catch up from far in the past. */
static void event_state(MachineTimer *timer, State *state, uint64_t now) {
    uint64_t due = MACHINE_NEVER;
    if (timer->name) {
        char name[STATE_NAME_SIZE];
        snprintf(name, sizeof name, "events.%s", timer->name);
        due = state_number(state, name, timer->due, MACHINE_NEVER);
        state_require(state, name, due >= now || now - due < LATEST_EVENT);
    } else if (state_pass(state) == STATE_SAVING && timer->due != MACHINE_NEVER) {
        state_refuse(state, ERROR_UNSUPPORTED,
                     "save states are not supported here: an event has no name");
    }
    if (state_pass(state) == STATE_LOADING)
        timer->due = due;
}

static void code_state(Machine *machine, State *state) {
    size_t count = state_number(state, "code.count", machine->code.count, MOST_RANGES);
    size_t surveyed = state_number(state, "code.surveyed", machine->surveyed, count);
    if (state_pass(state) == STATE_LOADING) {
        machine->code.count = 0;
        machine->surveyed = surveyed;
    }
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        MachineRange range =
            state_pass(state) == STATE_SAVING ? machine->code.items[i] : (MachineRange){0};
        state_enter(state, "code", i);
        total += ((const MachineRange *)state_struct(state, "range", &range_table, &range))->size;
        state_leave(state);
        if (state_pass(state) == STATE_LOADING)
            array_push(&machine->code, range);
    }
    state_require(state, "code", total <= CPU_RAM_LIMIT);
}

uint64_t machine_state(Machine *machine, State *state) {
    uint64_t before = machine_now(machine);
    uint64_t now = state_number(state, "time", before, LATEST_TIME);
    uint64_t wake = state_number(state, "wake", machine->wake, MACHINE_NEVER);
    array_each(timer, &machine->timers) {
        event_state(timer, state, now);
    }
    state_struct(state, "fault", &fault_table, &machine->fault);
    code_state(machine, state);
    cpu_state(machine->cpu, state);
    machine_hooks_state(machine, state);
    if (state_pass(state) == STATE_LOADING) {
        machine->wake = wake;
        machine->jumped += now - before;
        machine->cpu->core.deadline = now;
        machine->cpu->core.left = 0;
    }
    return now;
}
