/* Comparisons, and the instructions that read and write FPSCR. */
#include "base/field.h"
#include "cpu/ppc/fpu_lane.h"

enum {
    EXTENDED_OPCODE = FIELD(1, 10),
    FRB = FIELD(11, 5),
    IMM = FIELD(12, 4),
    FM = FIELD(17, 8),
    CRFS = FIELD(18, 3),
    FRD = FIELD(21, 5), /* Also crbD. */
    CRFD = FIELD(23, 3),
};

enum { MTFSB1 = 38, MCRFS = 64, MTFSB0 = 70, MTFSFI = 134, MFFS = 583, MTFSF = 711 };

/* One of the eight fields of FPSCR, counted from the top. */
static unsigned fpscr_field(unsigned index) {
    return FIELD(28 - 4 * index, 4);
}

static void set_cr_field(PpcCpu *cpu, unsigned index, uint32_t value) {
    for (unsigned bit = 0; bit < 4; bit++)
        cpu->cr[4 * index + bit] = value >> (3 - bit) & 1;
}

/* Integers in the order of the numbers, which hold even where the host takes denormals for zero. */
static int64_t rank(uint64_t bits) {
    int64_t magnitude = (int64_t)(bits & ~PPC_DOUBLE_SIGN);
    return bits & PPC_DOUBLE_SIGN ? -magnitude : magnitude;
}

static uint32_t comparison_status(uint64_t a, uint64_t b, bool ordered, uint32_t fpscr) {
    if (!fpu_is_nan(a) && !fpu_is_nan(b))
        return rank(a) < rank(b) ? PPC_FPSCR_FL : rank(a) > rank(b) ? PPC_FPSCR_FG : PPC_FPSCR_FE;
    bool signalling = fpu_is_signalling(a) || fpu_is_signalling(b);
    bool invalid = ordered && !(signalling && fpscr & PPC_FPSCR_VE);
    return PPC_FPSCR_FU | (signalling ? PPC_FPSCR_VXSNAN : 0) | (invalid ? PPC_FPSCR_VXVC : 0);
}

void ppc_fpu_compare(PpcCpu *cpu, unsigned cr_field, double a, double b, bool ordered) {
    uint32_t status =
        comparison_status(cpu_double_bits(a), cpu_double_bits(b), ordered, cpu->fpscr);
    cpu->fpscr = fpu_raise(cpu->fpscr & ~PPC_FPSCR_FPCC, status);
    set_cr_field(cpu, cr_field, (status & PPC_FPSCR_FPCC) / PPC_FPSCR_FU);
}

static uint32_t copy_fields(uint32_t fpscr, uint32_t source, uint32_t chosen) {
    uint32_t mask = 0;
    for (unsigned index = 0; index < 8; index++)
        if (chosen >> (7 - index) & 1)
            mask |= field_mask(fpscr_field(index));
    return (fpscr & ~mask) | (source & mask);
}

void ppc_fpu_move_fpscr(PpcCpu *cpu, uint32_t word) {
    uint32_t fpscr = cpu->fpscr;
    unsigned d = field_get(word, FRD), crfd = field_get(word, CRFD);
    switch (field_get(word, EXTENDED_OPCODE)) {
    case MFFS: cpu->fpr[d].ps0 = cpu_double_from_bits(FPU_WORD_BOX | fpscr); break;
    case MTFSB0: fpscr &= ~(PPC_FPSCR_FX >> d); break;
    case MTFSB1: fpscr = fpu_raise(fpscr, PPC_FPSCR_FX >> d); break;
    case MTFSFI: fpscr = field_set(fpscr, fpscr_field(crfd), field_get(word, IMM)); break;
    case MTFSF:
        fpscr = copy_fields(fpscr, (uint32_t)cpu_double_bits(cpu->fpr[field_get(word, FRB)].ps0),
                            field_get(word, FM));
        break;
    case MCRFS: {
        unsigned source = fpscr_field(field_get(word, CRFS));
        set_cr_field(cpu, crfd, field_get(fpscr, source));
        fpscr &= ~(field_mask(source) & (PPC_FPSCR_FX | PPC_FPSCR_EXCEPTIONS));
        break;
    }
    }
    cpu->fpscr = fpu_summarise(fpscr & ~PPC_FPSCR_RESERVED);
}
