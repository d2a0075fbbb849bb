/* What the floating-point tests share: names for values and FPSCR states, and seeded operands. */
#pragma once

#include "cpu/ppc/fpu_lane.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

#define QUIET_NAN(payload) __builtin_nan(#payload)
#define SIGNALLING_NAN(payload) __builtin_nans(#payload)

#define assert_same_double(a, b) assert_int_equal(cpu_double_bits(a), cpu_double_bits(b))

/* FPSCR after an instruction that found no exception bit set. */
#define RAISED(exceptions) (PPC_FPSCR_FX | (exceptions))
#define INVALID(cause) RAISED(PPC_FPSCR_VX | (cause))
#define TRUNCATED RAISED(PPC_FPSCR_XX | PPC_FPSCR_FI)
#define INCREMENTED (TRUNCATED | PPC_FPSCR_FR)

enum {
    POSITIVE = PPC_FPSCR_FG,
    NEGATIVE = PPC_FPSCR_FL,
    PLUS_ZERO = PPC_FPSCR_FE,
    MINUS_ZERO = PPC_FPSCR_C | PPC_FPSCR_FE,
    DENORMAL = PPC_FPSCR_C,
    INFINITE = PPC_FPSCR_FU,
    NOT_A_NUMBER = PPC_FPSCR_C | PPC_FPSCR_FU,
};

static inline uint64_t random_bits(unsigned short seed[3]) {
    uint64_t high = (uint32_t)jrand48(seed);
    return high << 32 | (uint32_t)jrand48(seed);
}

static inline unsigned random_below(unsigned short seed[3], unsigned limit) {
    return (unsigned)nrand48(seed) % limit;
}

/* Long runs of zeros and ones make the ties, carries and exact results that even bits never do. */
static inline uint64_t random_fraction(unsigned short seed[3]) {
    uint64_t bits = random_below(seed, 2) ? random_bits(seed) : 0;
    for (unsigned runs = random_below(seed, 4); runs; runs--)
        bits ^= PPC_DOUBLE_FRACTION >> random_below(seed, PPC_DOUBLE_FRACTION_BITS);
    return bits & PPC_DOUBLE_FRACTION & (random_below(seed, 2) ? ~PPC_DOUBLE_EXCESS : ~0ULL);
}

/* Any double but a NaN: most near 1, the rest where results reach the end of a range. */
static inline uint64_t random_operand(unsigned short seed[3]) {
    static const int edges[] = {-1023, -512, -256, -149, -126, -64, 64, 127, 256, 512, 1023};
    int exponent = (int)random_below(seed, 9) - 4;
    if (!random_below(seed, 3))
        exponent *= (int)random_below(seed, 16);
    if (!random_below(seed, 3))
        exponent += edges[random_below(seed, sizeof edges / sizeof *edges)];
    uint64_t sign = random_bits(seed) & PPC_DOUBLE_SIGN;
    if (exponent > PPC_DOUBLE_BIAS)
        return sign | PPC_DOUBLE_INFINITY;
    if (!random_below(seed, 24))
        return sign;
    uint64_t field = exponent < -PPC_DOUBLE_BIAS ? 0 : exponent + PPC_DOUBLE_BIAS;
    return sign | field << PPC_DOUBLE_FRACTION_BITS | random_fraction(seed);
}
