/* What a report says of a guest that is stuck. */
#include "cpu/ppc/internal.h"

enum { BRANCH_TO_SELF = 0x48000000, STORE_FAULT = 1 << 25 };

bool ppc_has_given_up(Cpu *cpu) {
    uint32_t word;
    return !(ppc_registers(cpu)->msr & (PPC_MSR_EE | PPC_MSR_IR)) &&
           cpu_preview(cpu, *cpu->pc, &word) && word == BRANCH_TO_SELF;
}

void ppc_print_cause(FILE *out, const CpuFault *fault) {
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

/* Each frame begins with the address of its caller's, whose second word is the way back. A function
 * that has made no call has that in LR alone. */
size_t ppc_find_callers(Cpu *cpu, const CpuFault *fault, uint32_t *addresses, size_t most) {
    size_t count = 0;
    addresses[count++] = fault->lr;
    uint32_t frame = fault->sp, outer, back;
    for (size_t depth = 1; depth < most; depth++, frame = outer) {
        if (!cpu_peek(cpu, frame, &outer) || outer <= frame || !cpu_peek(cpu, outer + 4, &back))
            break;
        if (back && (depth > 1 || back != fault->lr))
            addresses[count++] = back;
    }
    return count;
}
