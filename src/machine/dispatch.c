/* The run loop: guest code in whichever tier has it, from one stop to the next. */
#include "machine/internal.h"

/* The longest that guest code runs before the pipe is drained and the supplier has its turn. */
enum { SLICE = 1 << 21 };

/* Runs from cpu.pc until guest code stops. */
static void run_to_stop(Machine *machine) {
    Cpu *cpu = machine->cpu;
    Core *core = &cpu->core;
    for (unsigned reason = 0; !(reason & CPU_EXIT_STOP) && core->left >= -CPU_OVERDUE;) {
        uint64_t start = cpu_now(cpu);
        bool goes_on = cpu->model->prepare_fetch(cpu);
        machine->interpreted += cpu_now(cpu) - start - !goes_on; /* A fault's tick is no tier's. */
        if (machine_has_strayed(machine)) {
            machine_pause(machine);
            return;
        }
        if (!goes_on)
            return;
        const CpuSite *site = cpu_site(cpu, *cpu->pc);
        CpuNative *native = reason ? site->general : site->best;
        start = cpu_now(cpu);
        CpuExit exit =
            (native ? native : cpu->model->interpret)(cpu_own_core(cpu), core->left, *cpu->pc);
        core->left = exit.left;
        *cpu->pc = exit.pc & ~CPU_EXIT_REASON;
        reason = exit.pc & CPU_EXIT_REASON;
        if (!native)
            machine->interpreted += cpu_now(cpu) - start;
        if (core->untidy)
            cpu->model->tidy(cpu);
    }
}

/* Nothing that the loop reads can change before the next event, unless the pipe changes it. */
static void skip_idle_time(Machine *machine) {
    Cpu *cpu = machine->cpu;
    machine_note_idle(machine);
    uint64_t now = cpu_now(cpu), until = MIN(machine_next_due(machine), machine->wake);
    if (cpu->longest_sleep)
        until = MIN(until, now + cpu->longest_sleep);
    cpu->longest_sleep = 0;
    bool settled = !(cpu->model->pipe_has_burst && cpu->model->pipe_has_burst(cpu)) &&
                   !cpu->model->interrupt_is_ready(cpu);
    if (settled && until > now && !machine->paused) {
        machine->skipped += until - now;
        cpu->core.left -= cpu_instructions(cpu, until - now);
    }
    machine->wake = MACHINE_NEVER;
    cpu->core.idle = false;
    cpu_hasten(cpu, cpu_now(cpu));
}

static void begin_slice(Machine *machine) {
    Cpu *cpu = machine->cpu;
    if (machine->supplier.poll)
        machine->supplier.poll(machine->supplier.context);
    uint64_t now = cpu_now(cpu);
    cpu->core.deadline = MIN(machine_next_due(machine), now + SLICE);
    cpu->core.left = cpu_instructions(cpu, cpu->core.deadline - now);
}

/* Takes up what the host has changed since the last run. */
static void resume(Machine *machine) {
    for (; machine->surveyed < machine->code.count; machine->surveyed++) {
        MachineRange range = machine->code.items[machine->surveyed];
        if (machine->cpu->model->survey)
            machine->cpu->model->survey(machine->cpu, range.address, range.size);
    }
    machine->paused = false;
    cpu_enter(machine->cpu);
}

void machine_run(Machine *machine) {
    Cpu *cpu = machine->cpu;
    resume(machine);
    for (;;) {
        if (cpu->core.left <= 0) {
            if (cpu->model->drain_pipe)
                cpu->model->drain_pipe(cpu);
            machine_run_due_events(machine);
            if (machine->paused)
                break;
            begin_slice(machine);
        }
        cpu->model->take_interrupt(cpu);
        run_to_stop(machine);
        if (cpu->core.idle)
            skip_idle_time(machine);
        machine_note_stop(machine);
    }
    cpu_leave(cpu);
}

void machine_set_speed(Machine *machine, unsigned times) {
    machine->cpu->core.haste = __builtin_ctz(times);
}

void machine_pause(Machine *machine) {
    machine->paused = true;
    cpu_hasten(machine->cpu, machine_now(machine));
}

MachineStats machine_stats(const Machine *machine) {
    unsigned haste = machine->cpu->core.haste;
    return (MachineStats){.executed = (machine_now(machine) - machine->skipped - machine->jumped)
                                      << haste,
                          .interpreted = machine->interpreted << haste,
                          .skipped = machine->skipped << haste};
}
