/* The clock and its events. There are few, so they are simply searched. */
#include "machine/internal.h"

uint64_t machine_now(const Machine *machine) {
    return cpu_now(machine->cpu);
}

MachineEvent machine_add_event(Machine *machine, MachineEventHandler *handler, void *context) {
    array_push(&machine->timers, (MachineTimer){MACHINE_NEVER, handler, context, NULL});
    return machine->timers.count - 1;
}

void machine_schedule(Machine *machine, MachineEvent event, uint64_t due) {
    machine->timers.items[event].due = due;
    cpu_hasten(machine->cpu, due);
}

void machine_cancel(Machine *machine, MachineEvent event) {
    machine->timers.items[event].due = MACHINE_NEVER;
}

void machine_wake_at(Machine *machine, uint64_t due) {
    if (machine->wake <= machine_now(machine) || due < machine->wake)
        machine->wake = due;
}

void machine_set_interrupt(Machine *machine, bool raised) {
    machine->cpu->core.external = raised;
    if (machine->cpu->model->interrupt_is_ready(machine->cpu))
        cpu_hasten(machine->cpu, machine_now(machine));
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

void machine_schedule_cpu_timer(void *context) {
    Machine *machine = context;
    machine_schedule(machine, machine->cpu_timer, machine->cpu->model->timer_due(machine->cpu));
}

static void cpu_timer_expired(void *context, uint64_t due) {
    Machine *machine = context;
    (void)due;
    machine->cpu->model->timer_expired(machine->cpu);
    machine_schedule_cpu_timer(machine);
}

void machine_add_cpu_timer(Machine *machine) {
    machine->cpu_timer = machine_add_event(machine, cpu_timer_expired, machine);
    machine_name_event(machine, machine->cpu_timer, machine->cpu->model->timer_name);
    machine_schedule_cpu_timer(machine);
}
