/* Arithmetic instructions: which lanes they read and write, and what they leave in FPSCR. */
#include "cpu/ppc/fpu_quick.h"

static const FpuFormula formulas[] = {
    [PPC_FPU_ADD] = {.kind = FPU_SUM},
    [PPC_FPU_SUB] = {.kind = FPU_SUM, .subtract = true},
    [PPC_FPU_MUL] = {.kind = FPU_PRODUCT},
    [PPC_FPU_DIV] = {.kind = FPU_QUOTIENT},
    [PPC_FPU_MADD] = {.kind = FPU_FUSED},
    [PPC_FPU_MSUB] = {.kind = FPU_FUSED, .subtract = true},
    [PPC_FPU_NMADD] = {.kind = FPU_FUSED, .negate = true},
    [PPC_FPU_NMSUB] = {.kind = FPU_FUSED, .subtract = true, .negate = true},
    [PPC_FPU_RES] = {.kind = FPU_RECIPROCAL},
    [PPC_FPU_RSQRTE] = {.kind = FPU_RECIPROCAL_ROOT},
    [PPC_FPU_RSP] = {.kind = FPU_ROUNDED},
    [PPC_FPU_SUM0] = {.kind = FPU_SUM},
    [PPC_FPU_SUM1] = {.kind = FPU_SUM},
    [PPC_FPU_MULS0] = {.kind = FPU_PRODUCT},
    [PPC_FPU_MULS1] = {.kind = FPU_PRODUCT},
    [PPC_FPU_MADDS0] = {.kind = FPU_FUSED},
    [PPC_FPU_MADDS1] = {.kind = FPU_FUSED},
};

FPU_INLINE FpuResult lane(PpcFpuOp op, bool single, double a, double b, double c, uint32_t fpscr) {
    FpuFormula formula = formulas[op];
    formula.single = single;
    uint64_t x = cpu_double_bits(a), y = cpu_double_bits(b), z = cpu_double_bits(c);
    FpuResult result;
    if (__builtin_expect(fpu_quick(formula, x, y, z, fpscr, &result), 1))
        return result;
    return fpu_soft(formula, x, y, z, fpscr);
}

/* Whether an enabled exception keeps the result from being written. */
FPU_INLINE bool is_withheld(uint32_t status, uint32_t fpscr) {
    return __builtin_expect(status & (PPC_FPSCR_INVALID | PPC_FPSCR_ZX), 0) &&
           ((status & PPC_FPSCR_INVALID && fpscr & PPC_FPSCR_VE) ||
            (status & PPC_FPSCR_ZX && fpscr & PPC_FPSCR_ZE));
}

/* Records the status of one lane or two, and returns whether the result may be written. FPRF
 * follows the first lane, even if an exception in the second withholds the result. */
FPU_INLINE bool record(PpcCpu *cpu, uint32_t first, uint32_t second) {
    uint32_t fpscr = cpu->fpscr & ~(PPC_FPSCR_FR | PPC_FPSCR_FI);
    if (!is_withheld(first, fpscr))
        fpscr = (fpscr & ~PPC_FPSCR_FPRF) | (first & PPC_FPSCR_FPRF);
    cpu->fpscr = fpu_raise(fpscr, (first | second) & ~PPC_FPSCR_FPRF);
    return !is_withheld(first | second, fpscr);
}

FPU_INLINE void write_pair(PpcFpr *d, uint64_t ps0, uint64_t ps1) {
    *d = (PpcFpr){cpu_double_from_bits(ps0), cpu_double_from_bits(ps1)};
}

FPU_INLINE void convert_to_integer(PpcCpu *cpu, PpcRounding rounding, PpcFpr *d, double b) {
    FpuResult result = fpu_to_integer(cpu_double_bits(b), rounding);
    if (record(cpu, result.status | (cpu->fpscr & PPC_FPSCR_FPRF), 0))
        d->ps0 = cpu_double_from_bits(result.bits);
}

FPU_INLINE void scalar(PpcCpu *cpu, PpcFpuOp op, bool single, PpcFpr *d, double a, double b,
                       double c) {
    FpuResult result = lane(op, single, a, b, c, cpu->fpscr);
    if (!record(cpu, result.status, 0))
        return;
    if (single)
        write_pair(d, result.bits, result.bits);
    else
        d->ps0 = cpu_double_from_bits(result.bits);
}

/* ps_sum0 and ps_sum1 move the other lane from frC. */
FPU_INLINE void sum_across(PpcCpu *cpu, PpcFpuOp op, PpcFpr *d, PpcFpr a, PpcFpr b, PpcFpr c) {
    FpuResult sum = lane(op, true, a.ps0, b.ps1, 0, cpu->fpscr);
    if (!record(cpu, sum.status, 0))
        return;
    if (op == PPC_FPU_SUM0)
        write_pair(d, sum.bits, cpu_double_bits(c.ps1));
    else
        write_pair(d, ppc_move_to_ps0(cpu_double_bits(c.ps0), cpu->fpscr), sum.bits);
}

FPU_INLINE void paired(PpcCpu *cpu, PpcFpuOp op, PpcFpr *d, PpcFpr a, PpcFpr b, PpcFpr c) {
    if (op == PPC_FPU_MULS0 || op == PPC_FPU_MADDS0)
        c.ps1 = c.ps0;
    if (op == PPC_FPU_MULS1 || op == PPC_FPU_MADDS1)
        c.ps0 = c.ps1;
    FpuResult ps0 = lane(op, true, a.ps0, b.ps0, c.ps0, cpu->fpscr);
    FpuResult ps1 = lane(op, true, a.ps1, b.ps1, c.ps1, cpu->fpscr);
    if (record(cpu, ps0.status, ps1.status))
        write_pair(d, ps0.bits, ps1.bits);
}

FPU_INLINE void execute(PpcCpu *cpu, PpcFpuOp op, PpcFpuWidth width, PpcFpr *d, const PpcFpr *a,
                        const PpcFpr *b, const PpcFpr *c) {
    if (op == PPC_FPU_CTIW || op == PPC_FPU_CTIWZ)
        convert_to_integer(cpu, op == PPC_FPU_CTIW ? fpu_rounding(cpu->fpscr) : PPC_ROUND_TO_ZERO,
                           d, b->ps0);
    else if (op == PPC_FPU_SUM0 || op == PPC_FPU_SUM1)
        sum_across(cpu, op, d, *a, *b, *c);
    else if (op > PPC_FPU_SUM1 || width == PPC_FPU_PAIRED)
        paired(cpu, op, d, *a, *b, *c);
    else if (width == PPC_FPU_SINGLE)
        scalar(cpu, op, true, d, a->ps0, b->ps0, c->ps0);
    else
        scalar(cpu, op, false, d, a->ps0, b->ps0, c->ps0);
}

/* Each operation gets a copy of `execute` with its formula folded in. */
#define EXECUTE(name)                                                                              \
    case PPC_FPU_##name:                                                                           \
        execute(cpu, PPC_FPU_##name, width, fpr + d, fpr + a, fpr + b, fpr + c);                   \
        break

void ppc_fpu_arithmetic(PpcCpu *cpu, PpcFpuOp op, PpcFpuWidth width, unsigned d, unsigned a,
                        unsigned b, unsigned c) {
    PpcFpr *fpr = cpu->fpr;
    switch (op) {
        EXECUTE(ADD);
        EXECUTE(SUB);
        EXECUTE(MUL);
        EXECUTE(DIV);
        EXECUTE(MADD);
        EXECUTE(MSUB);
        EXECUTE(NMADD);
        EXECUTE(NMSUB);
        EXECUTE(RES);
        EXECUTE(RSQRTE);
        EXECUTE(RSP);
        EXECUTE(CTIW);
        EXECUTE(CTIWZ);
        EXECUTE(SUM0);
        EXECUTE(SUM1);
        EXECUTE(MULS0);
        EXECUTE(MULS1);
        EXECUTE(MADDS0);
        EXECUTE(MADDS1);
    }
}
