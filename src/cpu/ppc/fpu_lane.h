/* One lane's arithmetic, on the bits of doubles. Private to the floating-point unit. */
#pragma once

#include "cpu/ppc/fpu.h"
#include "cpu/ppc/fpu_convert.h"

#define FPU_ONE 0x3FF0000000000000ULL
#define FPU_QUIET 0x0008000000000000ULL
#define FPU_WORD_BOX 0xFFF8000000000000ULL /* The NaN around the word of fctiw and mffs. */

typedef enum FpuKind {
    FPU_SUM,      /* a + b */
    FPU_PRODUCT,  /* a * c */
    FPU_FUSED,    /* a * c + b */
    FPU_QUOTIENT, /* a / b */
    FPU_ROUNDED,  /* b, as are the rest */
    FPU_RECIPROCAL,
    FPU_RECIPROCAL_ROOT,
} FpuKind;

typedef struct FpuFormula {
    uint8_t kind;  /* An FpuKind. */
    bool subtract; /* b is negated first, */
    bool negate;   /* and the result after it is rounded; but a NaN never is. */
    bool single;
} FpuFormula;

typedef struct FpuResult {
    uint64_t bits;
    uint32_t status; /* FPSCR's exception bits, FR, FI and FPRF. */
} FpuResult;

/* Any operands, in integer arithmetic. Of `fpscr`, RN, NI, OE and UE count. */
FpuResult fpu_soft(FpuFormula formula, uint64_t a, uint64_t b, uint64_t c, uint32_t fpscr);

/* fctiw. It has no FPRF. */
FpuResult fpu_to_integer(uint64_t bits, PpcRounding rounding);

static inline bool fpu_is_zero(uint64_t bits) {
    return !(bits << 1);
}

static inline bool fpu_is_nan(uint64_t bits) {
    return bits << 1 > PPC_DOUBLE_INFINITY << 1;
}

static inline bool fpu_is_signalling(uint64_t bits) {
    return fpu_is_nan(bits) && !(bits & FPU_QUIET);
}

static inline PpcRounding fpu_rounding(uint32_t fpscr) {
    return (PpcRounding)(fpscr & PPC_FPSCR_RN);
}

/* Whether a directed mode takes an inexact value of this sign away from zero. */
static inline bool fpu_directed_away(PpcRounding rounding, bool negative) {
    return rounding == (negative ? PPC_ROUND_DOWN : PPC_ROUND_UP);
}

static inline uint32_t fpu_inexact_status(bool inexact, bool away) {
    return inexact * (PPC_FPSCR_XX | PPC_FPSCR_FI) | away * PPC_FPSCR_FR;
}

/* FPRF of a normal number; C makes it a denormal's and FU an infinity's. */
static inline uint32_t fpu_normal_class(uint64_t bits) {
    return bits & PPC_DOUBLE_SIGN ? PPC_FPSCR_FL : PPC_FPSCR_FG;
}

static inline FpuResult fpu_zero(uint64_t sign) {
    return (FpuResult){sign, sign ? PPC_FPSCR_C | PPC_FPSCR_FE : PPC_FPSCR_FE};
}

/* `fpscr` with VX and FEX made to agree with the rest. */
static inline uint32_t fpu_summarise(uint32_t fpscr) {
    const uint32_t exception_per_enable = PPC_FPSCR_XX / PPC_FPSCR_XE;
    fpscr &= ~(PPC_FPSCR_VX | PPC_FPSCR_FEX);
    if (fpscr & PPC_FPSCR_INVALID)
        fpscr |= PPC_FPSCR_VX;
    if (fpscr / exception_per_enable & fpscr & PPC_FPSCR_ENABLES)
        fpscr |= PPC_FPSCR_FEX;
    return fpscr;
}

/* `fpscr` with the bits of `status` set, and what follows from new exceptions among them. */
static inline uint32_t fpu_raise(uint32_t fpscr, uint32_t status) {
    if (__builtin_expect(status & ~fpscr & PPC_FPSCR_EXCEPTIONS, 0))
        return fpu_summarise(fpscr | status | PPC_FPSCR_FX);
    return fpscr | status;
}
