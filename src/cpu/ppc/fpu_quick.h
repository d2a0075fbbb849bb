/* What fpu_soft gives, for ordinary operands, by the host's arithmetic. The host supplies the
 * nearest double and, by an error-free transformation, the side on which the exact value lies.
 * Those two decide FR, FI and the result in every precision and rounding mode. */
#pragma once

#include "cpu/ppc/fpu_lane.h"

#define FPU_INLINE static inline __attribute__((always_inline))

typedef struct FpuSplit {
    double nearest;
    double error; /* Has the sign of the exact value minus `nearest`, and is zero if that is. */
} FpuSplit;

/* Zero, or so far inside the range of doubles that no term below is denormal or overflows. */
FPU_INLINE bool fpu_is_ordinary(uint64_t bits) {
    const unsigned reach = 256;
    return ppc_double_exponent(bits) - (PPC_DOUBLE_BIAS - reach) < 2 * reach || fpu_is_zero(bits);
}

/* Knuth's two-sum. */
FPU_INLINE FpuSplit fpu_split_sum(double x, double y) {
    double sum = x + y, y_part = sum - x;
    return (FpuSplit){sum, (x - (sum - y_part)) + (y - y_part)};
}

FPU_INLINE FpuSplit fpu_split_product(double x, double y) {
    double product = x * y;
    return (FpuSplit){product, __builtin_fma(x, y, -product)};
}

/* Boldo and Muller's error of a fused multiply-add. */
FPU_INLINE FpuSplit fpu_split_fused(double x, double y, double z) {
    FpuSplit product = fpu_split_product(x, y);
    if (product.error == 0)
        return fpu_split_sum(product.nearest, z);
    double fused = __builtin_fma(x, y, z);
    FpuSplit low = fpu_split_sum(z, product.error);
    FpuSplit high = fpu_split_sum(product.nearest, low.nearest);
    return (FpuSplit){fused, ((high.nearest - fused) + high.error) + low.error};
}

FPU_INLINE FpuSplit fpu_split_quotient(double x, double y) {
    double quotient = x / y;
    return (FpuSplit){quotient, __builtin_fma(-quotient, y, x) * y};
}

FPU_INLINE bool fpu_split(FpuFormula formula, uint64_t a, uint64_t b, uint64_t c, FpuSplit *split) {
    double x = cpu_double_from_bits(a);
    double y = cpu_double_from_bits(formula.single ? ppc_round_multiplier(c) : c);
    double z = cpu_double_from_bits(formula.subtract ? b ^ PPC_DOUBLE_SIGN : b);
    if (formula.kind == FPU_SUM && fpu_is_ordinary(a) && fpu_is_ordinary(b))
        *split = fpu_split_sum(x, z);
    else if (formula.kind == FPU_PRODUCT && fpu_is_ordinary(a) && fpu_is_ordinary(c))
        *split = fpu_split_product(x, y);
    else if (formula.kind == FPU_FUSED && fpu_is_ordinary(a) && fpu_is_ordinary(b) &&
             fpu_is_ordinary(c))
        *split = fpu_split_fused(x, y, z);
    else if (formula.kind == FPU_QUOTIENT && fpu_is_ordinary(a) && fpu_is_ordinary(b) && z != 0)
        *split = fpu_split_quotient(x, z);
    else if (formula.kind == FPU_ROUNDED && fpu_is_ordinary(b))
        *split = (FpuSplit){z, 0};
    else
        return false;
    return true;
}

/* Returns false, and leaves the work to fpu_soft, if anything is out of the ordinary. */
FPU_INLINE bool fpu_quick(FpuFormula formula, uint64_t a, uint64_t b, uint64_t c, uint32_t fpscr,
                          FpuResult *result) {
    if (formula.kind == FPU_RECIPROCAL && ppc_reciprocal_is_normal(b)) {
        uint32_t inexact = ppc_reciprocal_fraction(b) % 2 * PPC_FPSCR_FI;
        *result = (FpuResult){ppc_reciprocal(b), fpu_normal_class(b) | inexact};
        return true;
    }
    FpuSplit split;
    if (!fpu_split(formula, a, b, c, &split))
        return false;
    PpcRounding rounding = fpu_rounding(fpscr);
    uint64_t bits = cpu_double_bits(split.nearest), error = cpu_double_bits(split.error);
    uint64_t flip = formula.negate ? PPC_DOUBLE_SIGN : 0;
    if (fpu_is_zero(bits)) {
        *result = fpu_zero(bits ^ flip);
        return rounding != PPC_ROUND_DOWN; /* In which terms cancel to -0. */
    }
    bool inexact = !fpu_is_zero(error);
    bool away = inexact & (bits ^ error) >> 63;
    uint64_t truncated = bits - away;
    if (formula.single) {
        /* Rounded to odd, a double rounds to the same single as the exact value does. */
        uint64_t odd = truncated | inexact;
        if (ppc_double_exponent(odd) - PPC_SINGLE_MIN_EXPONENT >=
            PPC_SINGLE_MAX_EXPONENT - PPC_SINGLE_MIN_EXPONENT)
            return false;
        bits = ppc_round_fraction(odd, rounding);
        inexact = bits != odd;
        away = bits > odd;
    } else if (rounding != PPC_ROUND_NEAREST) {
        away = inexact && fpu_directed_away(rounding, bits & PPC_DOUBLE_SIGN);
        bits = truncated + away;
    }
    bits ^= flip;
    *result = (FpuResult){bits, fpu_normal_class(bits) | fpu_inexact_status(inexact, away)};
    return true;
}
