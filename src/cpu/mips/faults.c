/* What a report says of a guest that is stuck. */
#include "cpu/mips/internal.h"

enum { LONGEST_FUNCTION = 4096 }; /* In instructions. */

bool mips_has_given_up(Cpu *cpu) {
    Instruction in;
    return mips_registers(cpu)->cop0[MIPS_STATUS] & MIPS_STATUS_EXL &&
           mips_describe(cpu, *cpu->pc, &in) && in.branch.target == *cpu->pc &&
           !in.branch.conditional;
}

void mips_print_cause(FILE *out, const CpuFault *fault) {
    static const char *const causes[] = {
        [MIPS_TLB_MODIFIED] = "a write to protected address",
        [MIPS_TLB_LOAD] = "a read from unmapped address",
        [MIPS_TLB_STORE] = "a write to unmapped address",
        [MIPS_ADDRESS_LOAD] = "a read from misaligned or forbidden address",
        [MIPS_ADDRESS_STORE] = "a write to misaligned or forbidden address",
        [MIPS_BREAKPOINT] = "a breakpoint",
        [MIPS_RESERVED] = "an illegal instruction",
        [MIPS_UNUSABLE] = "a coprocessor that is turned off",
        [MIPS_OVERFLOW] = "an overflow",
        [MIPS_TRAP] = "a trap",
        [MIPS_FLOAT] = "a floating-point exception",
    };
    uint32_t exception = fault->vector - 1;
    bool has_address = exception <= MIPS_ADDRESS_STORE;
    if (has_address && fault->address == fault->pc)
        fputs("a jump to where there is no code", out);
    else if (exception < COUNT_OF(causes) && causes[exception])
        fprintf(out, has_address ? "%s %08x" : "%s", causes[exception], fault->address);
}

typedef struct Frame {
    int32_t size, link; /* Where ra is saved; negative if it is not. */
} Frame;

/* Frames are not chained, so this looks back for the prologue, as far as another's return. */
static Frame find_frame(Cpu *cpu, uint32_t pc) {
    Frame frame = {0, -1};
    uint32_t word;
    for (unsigned i = 1; i < LONGEST_FUNCTION && cpu_preview(cpu, pc - 4 * i, &word); i++) {
        MipsInstruction in = mips_decode(word);
        int32_t offset = (int16_t)word;
        if (in.name == MIPS_jr && in.rs_field == MIPS_RA)
            break;
        if (in.rs_field != MIPS_SP)
            continue;
        if ((in.name == MIPS_sw || in.name == MIPS_sd) && in.rt_field == MIPS_RA)
            frame.link = offset + (in.name == MIPS_sd ? 4 : 0);
        if ((in.name == MIPS_addiu || in.name == MIPS_daddiu) && in.rt_field == MIPS_SP &&
            offset < 0) {
            frame.size = -offset;
            break;
        }
    }
    return frame;
}

size_t mips_find_callers(Cpu *cpu, const CpuFault *fault, uint32_t *addresses, size_t most) {
    size_t count = 0;
    for (uint32_t pc = fault->pc, sp = fault->sp; count < most; addresses[count++] = pc) {
        Frame frame = find_frame(cpu, pc);
        if (frame.link < 0 && !count)
            pc = fault->lr;
        else if (frame.link < 0 || !cpu_peek(cpu, sp + frame.link, &pc))
            break;
        sp += frame.size;
    }
    return count;
}
