/* The clock and its events. There are few, so they are simply searched. */
#include "machine/internal.h"

uint64_t machine_now(const Machine *machine) {
    return ppc_now(machine->ppc);
}

MachineEvent machine_add_event(Machine *machine, MachineEventHandler *handler, void *context) {
    array_push(&machine->timers, (MachineTimer){MACHINE_NEVER, handler, context, NULL});
    return machine->timers.count - 1;
}

void machine_schedule(Machine *machine, MachineEvent event, uint64_t due) {
    machine->timers.items[event].due = due;
    ppc_hasten(machine->ppc, due);
}

void machine_cancel(Machine *machine, MachineEvent event) {
    machine->timers.items[event].due = MACHINE_NEVER;
}

void machine_wake_at(Machine *machine, uint64_t due) {
    if (machine->wake <= machine_now(machine) || due < machine->wake)
        machine->wake = due;
}

void machine_set_interrupt(Machine *machine, bool raised) {
    machine->ppc->core.external = raised;
    if (ppc_interrupt_is_ready(machine->ppc))
        ppc_hasten(machine->ppc, machine_now(machine));
}

static MachineTimer *earliest(const Machine *machine) {
    MachineTimer *first = machine->timers.items;
    for (size_t i = 1; i < machine->timers.count; i++)
        if (machine->timers.items[i].due < first->due)
            first = &machine->timers.items[i];
    return first;
}

uint64_t machine_next_due(const Machine *machine) {
    return earliest(machine)->due;
}

void machine_run_due_events(Machine *machine) {
    for (MachineTimer *timer; (timer = earliest(machine))->due <= machine_now(machine);) {
        uint64_t due = timer->due;
        timer->due = MACHINE_NEVER;
        timer->handler(timer->context, due);
    }
}

/* The decrementer interrupts as it passes from 0 to -1. */
void machine_schedule_decrementer(void *context) {
    Machine *machine = context;
    uint64_t steps = machine_now(machine) / PPC_TICKS_PER_TIME_BASE;
    steps += ppc_decrementer(machine->ppc) + 1ULL;
    machine->scheduled_decrementer = machine_cpu(machine)->decrementer_offset;
    machine_schedule(machine, machine->decrementer, steps * PPC_TICKS_PER_TIME_BASE);
}

static void decrementer_passed_zero(void *context, uint64_t due) {
    Machine *machine = context;
    (void)due;
    machine->ppc->core.decremented = true;
    machine_schedule_decrementer(machine);
}

void machine_add_decrementer(Machine *machine) {
    machine->decrementer = machine_add_event(machine, decrementer_passed_zero, machine);
    machine_name_event(machine, machine->decrementer, "decrementer");
    machine_cpu(machine)->decrementer_offset = UINT32_MAX;
    machine_schedule_decrementer(machine);
}
