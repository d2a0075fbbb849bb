/* Notices a guest that only faults, and says where and how it got there. */
#include "machine/internal.h"

#include <stdio.h>

enum {
    STUCK_REPEATS = 1000, /* A handler that pages memory in needs a few. */
    DEEPEST_STACK = 12,
    BRANCH_TO_SELF = 0x48000000,
    LONGEST_HANDLER = 1 << 29, /* In ticks: about a second. */
    STORE_FAULT = 1 << 25,
};

void machine_note_fault(void *context, PpcVector vector, bool retry) {
    Machine *machine = context;
    const PpcCpu *cpu = machine_cpu(machine);
    if (machine->fault.repeats >= STUCK_REPEATS)
        return;
    if (retry && machine->fault.vector) {
        if (++machine->fault.repeats == STUCK_REPEATS)
            machine_pause(machine);
        return;
    }
    if (machine->fault.overdue)
        return; /* Its handler has not finished with the last one. */
    machine->fault = (MachineFault){.vector = vector,
                                    .pc = cpu->spr[PPC_SRR0],
                                    .cause = cpu->spr[vector == PPC_DSI ? PPC_DSISR : PPC_SRR1],
                                    .address = cpu->spr[PPC_DAR],
                                    .lr = cpu->lr,
                                    .sp = cpu->gpr[1]};
    if (cpu->spr[PPC_SRR1] & PPC_MSR_EE)
        machine->fault.overdue = machine_now(machine) + LONGEST_HANDLER;
}

static void give_up(Machine *machine) {
    machine->fault.repeats = STUCK_REPEATS;
    machine_pause(machine);
}

/* A handler that shows a crash screen never lets interrupts in again. */
void machine_note_stop(Machine *machine) {
    if (machine_cpu(machine)->msr & PPC_MSR_EE)
        machine->fault.overdue = 0;
    else if (machine->fault.overdue && machine_now(machine) >= machine->fault.overdue)
        give_up(machine);
}

/* A handler that branches to itself with interrupts and translation still off has given up. */
void machine_note_idle(Machine *machine) {
    Ppc *ppc = machine->ppc;
    uint32_t word;
    if (ppc->in_fault && !(ppc->core.cpu.msr & (PPC_MSR_EE | PPC_MSR_IR)) &&
        ppc_preview(ppc, ppc->core.cpu.pc, &word) && word == BRANCH_TO_SELF)
        give_up(machine);
}

static void print_cause(FILE *out, const MachineFault *fault) {
    switch (fault->vector) {
    case PPC_DSI:
        fprintf(out, "a %s unmapped or protected address %08x",
                fault->cause & STORE_FAULT ? "write to" : "read from", fault->address);
        break;
    case PPC_ALIGNMENT: fprintf(out, "a misaligned access to %08x", fault->address); break;
    case PPC_ISI: fputs("a jump to where there is no code", out); break;
    case PPC_FP_UNAVAILABLE: fputs("floating point while it is turned off", out); break;
    default:
        fputs(fault->cause & PPC_CAUSE_ILLEGAL     ? "an illegal instruction"
              : fault->cause & PPC_CAUSE_PRIVILEGE ? "a privileged instruction"
              : fault->cause & PPC_CAUSE_TRAP      ? "a trap"
                                                   : "a floating-point exception",
              out);
    }
}

static void print_place(FILE *out, const Machine *machine, const char *before, uint32_t address) {
    const char *name = machine_name(machine, address);
    fprintf(out, "%s%08x", before, address);
    if (name)
        fprintf(out, " (%.60s)", name);
}

/* Each frame begins with the address of its caller's, whose second word is the way back. A function
 * that has made no call has that in LR alone. */
static void print_call_stack(FILE *out, const Machine *machine) {
    uint32_t frame = machine->fault.sp, outer, back;
    print_place(out, machine, "; call stack: ", machine->fault.lr);
    for (unsigned depth = 0; depth < DEEPEST_STACK; depth++, frame = outer) {
        if (!ppc_peek(machine->ppc, frame, &outer) || outer <= frame ||
            !ppc_peek(machine->ppc, outer + 4, &back))
            break;
        if (back && (depth || back != machine->fault.lr))
            print_place(out, machine, ", ", back);
    }
}

bool machine_stuck(Machine *machine, Error *error) {
    if (machine->fault.repeats < STUCK_REPEATS)
        return false;
    char text[sizeof error->message] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out) {
        print_place(out, machine, " at ", machine->fault.pc);
        fputs(" on ", out);
        print_cause(out, &machine->fault);
        print_call_stack(out, machine);
        fclose(out);
    }
    error_format(error, ERROR_GUEST, "the program is stuck%s", text);
    return true;
}
