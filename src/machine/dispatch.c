/* The run loop: guest code in whichever tier has it, from one stop to the next. */
#include "machine/internal.h"

/* The longest that guest code runs before the pipe is drained and the supplier has its turn. */
enum { SLICE = 1 << 21 };

/* Runs from cpu.pc until guest code stops. */
static void run_to_stop(Machine *machine) {
    Ppc *ppc = machine->ppc;
    PpcCore *c = &ppc->core;
    for (unsigned reason = 0; !(reason & PPC_EXIT_STOP) && ppc->core.left >= -PPC_OVERDUE;) {
        if (!ppc_prepare_fetch(ppc))
            return;
        const PpcSite *site = &c->sites[c->cpu.pc / 4];
        PpcNative *native = reason ? site->general : site->best;
        uint64_t start = ppc_now(ppc);
        PpcExit exit = native ? native(c, ppc->core.left, c->cpu.pc)
                              : ppc_interpret(ppc, ppc->core.left, c->cpu.pc);
        ppc->core.left = exit.left;
        c->cpu.pc = exit.pc & ~PPC_EXIT_REASON;
        reason = exit.pc & PPC_EXIT_REASON;
        if (!native)
            machine->interpreted += ppc_now(ppc) - start;
        if (c->narrow_lanes)
            ppc_widen_lanes(ppc);
    }
}

/* Nothing that the loop reads can change before the next event, unless the pipe changes it. */
static void skip_idle_time(Machine *machine) {
    Ppc *ppc = machine->ppc;
    machine_note_idle(machine);
    uint64_t now = ppc_now(ppc), until = MIN(machine_next_due(machine), machine->wake);
    bool settled = ppc->core.pipe_fill < PPC_LINE && !ppc_interrupt_is_ready(ppc);
    if (settled && until > now && !machine->paused) {
        machine->skipped += until - now;
        ppc->core.left -= (int64_t)(until - now);
    }
    machine->wake = MACHINE_NEVER;
    ppc->core.idle = false;
    ppc_hasten(ppc, ppc_now(ppc));
}

static void begin_slice(Machine *machine) {
    Ppc *ppc = machine->ppc;
    if (machine->supplier.poll)
        machine->supplier.poll(machine->supplier.context);
    uint64_t now = ppc_now(ppc);
    ppc->core.deadline = MIN(machine_next_due(machine), now + SLICE);
    ppc->core.left = (int64_t)(ppc->core.deadline - now);
}

/* Takes up what the host has changed since the last run. */
static void resume(Machine *machine) {
    for (; machine->surveyed < machine->code.count; machine->surveyed++) {
        MachineRange range = machine->code.items[machine->surveyed];
        ppc_survey_code(machine->ppc, range.address, range.size);
    }
    if (machine->scheduled_decrementer != machine_cpu(machine)->decrementer_offset)
        machine_schedule_decrementer(machine);
    machine_cpu(machine)->pc &= ~3U;
    machine->paused = false;
    ppc_enter(machine->ppc);
}

void machine_run(Machine *machine) {
    Ppc *ppc = machine->ppc;
    resume(machine);
    for (;;) {
        if (ppc->core.left <= 0) {
            ppc_drain_pipe(ppc);
            machine_run_due_events(machine);
            if (machine->paused)
                break;
            begin_slice(machine);
        }
        ppc_take_interrupt(ppc);
        run_to_stop(machine);
        if (ppc->core.idle)
            skip_idle_time(machine);
        machine_note_stop(machine);
    }
    ppc_leave(ppc);
}

void machine_pause(Machine *machine) {
    machine->paused = true;
    ppc_hasten(machine->ppc, machine_now(machine));
}

MachineStats machine_stats(const Machine *machine) {
    return (MachineStats){.executed = machine_now(machine) - machine->skipped - machine->jumped,
                          .interpreted = machine->interpreted,
                          .skipped = machine->skipped};
}
