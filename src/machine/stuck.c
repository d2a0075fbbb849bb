/* Notices a guest that only faults, and says where and how it got there. */
#include "machine/internal.h"

enum {
    STUCK_REPEATS = 1000, /* A handler that pages memory in needs a few. */
    DEEPEST_STACK = 13,
    LONGEST_HANDLER = 1 << 29, /* In ticks: a second or a few. */
};

void machine_note_fault(void *context, const CpuFault *fault, bool interruptible, bool retry) {
    Machine *machine = context;
    if (machine->fault.repeats >= STUCK_REPEATS)
        return;
    if (retry && machine->fault.vector) {
        if (++machine->fault.repeats == STUCK_REPEATS)
            machine_pause(machine);
        return;
    }
    if (machine->fault.overdue)
        return; /* Its handler has not finished with the last one. */
    machine->fault = *fault;
    if (interruptible)
        machine->fault.overdue = machine_now(machine) + LONGEST_HANDLER;
}

static void give_up(Machine *machine) {
    machine->fault.repeats = STUCK_REPEATS;
    machine_pause(machine);
}

/* A handler that shows a crash screen never lets interrupts in again. */
void machine_note_stop(Machine *machine) {
    if (!machine->fault.overdue)
        return;
    if (machine->cpu->model->is_interruptible(machine->cpu))
        machine->fault.overdue = 0;
    else if (machine_now(machine) >= machine->fault.overdue)
        give_up(machine);
}

void machine_note_idle(Machine *machine) {
    if (machine->cpu->in_fault && machine->cpu->model->has_given_up(machine->cpu))
        give_up(machine);
}

static void print_place(FILE *out, const Machine *machine, const char *before, uint32_t address) {
    const char *name = machine_name(machine, address);
    fprintf(out, "%s%08x", before, address);
    if (name)
        fprintf(out, " (%.60s)", name);
}

bool machine_stuck(Machine *machine, Error *error) {
    if (machine_has_failed(machine, error))
        return true;
    if (machine_has_strayed(machine)) {
        error_format(error, ERROR_GUEST,
                     "the program has run astray: through over %zu MiB of addresses, to %08x",
                     machine_most_code(machine) >> 20, *machine->cpu->pc);
        return true;
    }
    if (machine->fault.repeats < STUCK_REPEATS)
        return false;
    const CpuModel *model = machine->cpu->model;
    uint32_t callers[DEEPEST_STACK];
    size_t count = model->find_callers(machine->cpu, &machine->fault, callers, DEEPEST_STACK);
    char text[sizeof error->message] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out) {
        print_place(out, machine, " at ", machine->fault.pc);
        fputs(" on ", out);
        model->print_cause(out, &machine->fault);
        for (size_t i = 0; i < count; i++)
            print_place(out, machine, i ? ", " : "; call stack: ", callers[i]);
        fclose(out);
    }
    error_format(error, ERROR_GUEST, "the program is stuck%s", text);
    return true;
}
