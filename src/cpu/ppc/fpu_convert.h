/* The Gekko's conversions between floating-point formats, on bit patterns. Emitted code includes
 * this too.
 *
 * Both lanes of a register have a double's exponent range, but ps1 has only a single's fraction.
 *
 *   lfd, fmr, fneg, fabs, fnabs, fsel,  write all 64 bits of ps0 and leave ps1
 *     mffs, fctiw, fctiwz, frsqrte,
 *     double arithmetic
 *   lfs                                 writes ppc_load_single to both lanes
 *   frsp, fres, single arithmetic       write their result to both lanes
 *   psq_l of floats                     writes ppc_load_single to each lane (W=1: 1.0 to ps1)
 *   ps_mr, ps_neg, ps_abs, ps_nabs,     write ppc_move_to_ps0 to ps0 and ppc_move_to_ps1 to ps1,
 *     ps_merge, ps_sel                  which change only a value that came from a wide ps0
 *   stfs; psq_st of floats              store ppc_store_single; ppc_store_paired
 *
 * Single and paired arithmetic reads all 64 bits of ps0, but for frC's ppc_round_multiplier, and
 * rounds once. Moves, loads and stores leave FPSCR alone and keep NaNs signalling. fsel and ps_sel
 * take frC if frA >= 0, which -0 is and a NaN is not. */
#pragma once

#include "cpu/core.h"

#define PPC_DOUBLE_SIGN 0x8000000000000000ULL
#define PPC_DOUBLE_INFINITY 0x7FF0000000000000ULL /* Also the mask of the exponent. */
#define PPC_DOUBLE_FRACTION 0x000FFFFFFFFFFFFFULL
#define PPC_DOUBLE_EXCESS 0x000000001FFFFFFFULL /* The fraction bits that a single lacks. */
#define PPC_SINGLE_SIGN 0x80000000U

enum {
    PPC_DOUBLE_FRACTION_BITS = 52,
    PPC_SINGLE_FRACTION_BITS = 23,
    PPC_EXCESS_BITS = PPC_DOUBLE_FRACTION_BITS - PPC_SINGLE_FRACTION_BITS,
    PPC_DOUBLE_BIAS = 1023,
    /* The exponent fields that singles have when held as doubles. */
    PPC_SINGLE_MAX_EXPONENT = PPC_DOUBLE_BIAS + 127,
    PPC_SINGLE_MIN_EXPONENT = PPC_DOUBLE_BIAS - 126,
    PPC_SINGLE_MIN_DENORMAL_EXPONENT = PPC_SINGLE_MIN_EXPONENT - PPC_SINGLE_FRACTION_BITS,
};

typedef enum PpcRounding {
    PPC_ROUND_NEAREST,
    PPC_ROUND_TO_ZERO,
    PPC_ROUND_UP,
    PPC_ROUND_DOWN,
} PpcRounding;

static inline unsigned ppc_double_exponent(uint64_t bits) {
    return (unsigned)(bits << 1 >> (PPC_DOUBLE_FRACTION_BITS + 1));
}

static inline uint64_t ppc_load_single(uint32_t single) {
    float value;
    __builtin_memcpy(&value, &single, sizeof value);
    if (__builtin_expect(!__builtin_isnan(value), 1))
        return cpu_double_bits(value);
    return (uint64_t)(single & PPC_SINGLE_SIGN) << 32 | PPC_DOUBLE_INFINITY |
           (uint64_t)single << PPC_EXCESS_BITS;
}

/* The sign, the exponent's top bit and its low seven, and the top of the fraction. Nothing is
 * rounded, and an exponent out of range wraps. */
static inline uint32_t ppc_select_single_bits(uint64_t bits) {
    return (uint32_t)((bits >> 32 & 0xC0000000) | (bits >> PPC_EXCESS_BITS & 0x3FFFFFFF));
}

static inline uint32_t ppc_store_single(uint64_t bits) {
    unsigned above = ppc_double_exponent(bits) - PPC_SINGLE_MIN_DENORMAL_EXPONENT;
    if (__builtin_expect(above >= PPC_SINGLE_FRACTION_BITS, 1))
        return ppc_select_single_bits(bits);
    uint64_t significand = (bits & PPC_DOUBLE_FRACTION) | (PPC_DOUBLE_FRACTION + 1);
    return (uint32_t)((bits >> 32 & PPC_SINGLE_SIGN) |
                      significand >> (PPC_DOUBLE_FRACTION_BITS - above));
}

/* psq_st stores denormals as zero. */
static inline uint32_t ppc_store_paired(uint64_t bits) {
    bool tiny = ppc_double_exponent(bits) < PPC_SINGLE_MIN_EXPONENT;
    return ppc_select_single_bits(tiny ? bits & PPC_DOUBLE_SIGN : bits);
}

static inline uint64_t ppc_move_to_ps1(uint64_t bits) {
    return bits & ~PPC_DOUBLE_EXCESS;
}

/* Rounds a finite double's fraction to a single's, and keeps the exponent's range. */
static inline uint64_t ppc_round_fraction(uint64_t bits, PpcRounding rounding) {
    if (__builtin_expect(rounding == PPC_ROUND_NEAREST, 1))
        bits += PPC_DOUBLE_EXCESS / 2 + (bits >> PPC_EXCESS_BITS & 1);
    else if (rounding == (bits & PPC_DOUBLE_SIGN ? PPC_ROUND_DOWN : PPC_ROUND_UP))
        bits += PPC_DOUBLE_EXCESS;
    return bits & ~PPC_DOUBLE_EXCESS;
}

static inline uint64_t ppc_move_to_ps0(uint64_t bits, uint32_t fpscr) {
    if (__builtin_expect(!(bits & PPC_DOUBLE_EXCESS), 1))
        return bits;
    if ((bits & PPC_DOUBLE_INFINITY) == PPC_DOUBLE_INFINITY)
        return bits & ~PPC_DOUBLE_EXCESS;
    return ppc_round_fraction(bits, (PpcRounding)(fpscr & PPC_ROUND_DOWN));
}

/* A register holds its leading bit explicitly, so a double denormal that a paired move rounds away
 * becomes a zero whose exponent is still 1. Only stfs shows it, as this bit. */
#define PPC_SINGLE_UNNORMAL 0x00800000U
static inline bool ppc_moves_to_unnormal(uint64_t source, uint64_t moved) {
    return source << 1 && !(moved << 1);
}

/* Whether `word` is a paired move or paired arithmetic, not a comparison, load, store or dcbz_l. */
static inline bool ppc_is_paired_calculation(uint32_t word) {
    const uint32_t opcode = 4, moves = 1U << 8 | 1U << 16, arithmetic = 0xF7B4FC00;
    return word >> 26 == opcode && ((moves | arithmetic) >> (word >> 1 & 31) & 1);
}

/* lfd is not interlocked with paired instructions. Directly between one that writes its register
 * and one that reads it, it also puts its high word into ps1, as a single. That no looser
 * arrangement does so, and that the word stays there, are guesses. */
static inline bool ppc_lfd_leaks(uint32_t before, uint32_t lfd, uint32_t after) {
    unsigned d = lfd >> 21 & 31;
    return ppc_is_paired_calculation(before) && (before >> 21 & 31) == d &&
           ppc_is_paired_calculation(after) && ((after >> 16 & 31) == d || (after >> 11 & 31) == d);
}

/* Single and paired multiplication sees 25 bits of frC, with halves rounded away from zero in every
 * mode. For zeros, and normal numbers that do not round up to infinity. */
static inline uint64_t ppc_round_multiplier(uint64_t bits) {
    const uint64_t half = 1ULL << (PPC_EXCESS_BITS - 2);
    return (bits + half) & ~(2 * half - 1);
}

/* The estimates are straight lines through 32 intervals. */
typedef struct PpcEstimateLine {
    uint16_t start, slope;
} PpcEstimateLine;

/* The 24-bit fraction of fres. The hardware drops the last bit, and reports it in FPSCR[FI]. */
static inline uint32_t ppc_reciprocal_fraction(uint64_t bits) {
    static const PpcEstimateLine lines[32] = {
        {0x3FFC, 0x3E1}, {0x3C1C, 0x3A7}, {0x3875, 0x371}, {0x3504, 0x340}, {0x31C4, 0x313},
        {0x2EB1, 0x2EA}, {0x2BC8, 0x2C4}, {0x2904, 0x2A0}, {0x2664, 0x27F}, {0x23E5, 0x261},
        {0x2184, 0x245}, {0x1F40, 0x22A}, {0x1D16, 0x212}, {0x1B04, 0x1FB}, {0x190A, 0x1E5},
        {0x1725, 0x1D1}, {0x1554, 0x1BE}, {0x1396, 0x1AC}, {0x11EB, 0x19B}, {0x104F, 0x18B},
        {0x0EC4, 0x17C}, {0x0D48, 0x16E}, {0x0BD7, 0x15B}, {0x0A7C, 0x15B}, {0x0922, 0x143},
        {0x07DF, 0x143}, {0x069C, 0x12D}, {0x056F, 0x12D}, {0x0442, 0x11A}, {0x0328, 0x11A},
        {0x020E, 0x108}, {0x0106, 0x106},
    };
    const uint32_t steps = 1024;
    uint32_t position = (uint32_t)(bits >> (PPC_DOUBLE_FRACTION_BITS - 15)) % (32 * steps);
    PpcEstimateLine line = lines[position / steps];
    return line.start * steps - line.slope * (position % steps);
}

/* Whether the operand and its reciprocal are both in the range of normal singles. */
static inline bool ppc_reciprocal_is_normal(uint64_t bits) {
    unsigned exponent = ppc_double_exponent(bits);
    return exponent >= PPC_SINGLE_MIN_EXPONENT && exponent <= PPC_SINGLE_MAX_EXPONENT - 2;
}

/* fres and ps_res, where ppc_reciprocal_is_normal. */
static inline uint64_t ppc_reciprocal(uint64_t bits) {
    uint64_t exponent = 2 * PPC_DOUBLE_BIAS - 1 - ppc_double_exponent(bits);
    return (bits & PPC_DOUBLE_SIGN) | exponent << PPC_DOUBLE_FRACTION_BITS |
           (uint64_t)(ppc_reciprocal_fraction(bits) >> 1) << PPC_EXCESS_BITS;
}

/* Whether the operand is a positive, normal double. */
static inline bool ppc_reciprocal_root_is_normal(uint64_t bits) {
    return bits > PPC_DOUBLE_FRACTION && bits < PPC_DOUBLE_INFINITY;
}

/* frsqrte, where ppc_reciprocal_root_is_normal. ps_rsqrte is ppc_move_to_ps1 of this, in both
 * lanes. */
static inline uint64_t ppc_reciprocal_root(uint64_t bits) {
    /* Sixteen lines for operands from 2 to 4, then sixteen from 1 to 2. */
    static const PpcEstimateLine lines[32] = {
        {0x34FD, 0x568}, {0x2F97, 0x4F3}, {0x2AA5, 0x48D}, {0x2618, 0x435}, {0x21E4, 0x3E7},
        {0x1DFE, 0x3A2}, {0x1A5C, 0x365}, {0x16F8, 0x32E}, {0x13CA, 0x2FC}, {0x10CE, 0x2D0},
        {0x0DFE, 0x2A8}, {0x0B57, 0x283}, {0x08D4, 0x261}, {0x0673, 0x243}, {0x0431, 0x226},
        {0x020B, 0x20B}, {0x7FF4, 0x7A4}, {0x7852, 0x700}, {0x7154, 0x670}, {0x6AE4, 0x5F2},
        {0x64F2, 0x584}, {0x5F6E, 0x524}, {0x5A4C, 0x4CC}, {0x5580, 0x47E}, {0x5102, 0x43A},
        {0x4CCA, 0x3FA}, {0x48D0, 0x3C2}, {0x450E, 0x38E}, {0x4182, 0x35E}, {0x3E24, 0x332},
        {0x3AF2, 0x30A}, {0x37E8, 0x2E6},
    };
    const uint32_t steps = 2048;
    uint32_t position = (uint32_t)(bits >> (PPC_DOUBLE_FRACTION_BITS - 15)) % (32 * steps);
    PpcEstimateLine line = lines[position / steps];
    uint64_t fraction = line.start * steps - line.slope * (position % steps);
    uint64_t exponent = (3 * PPC_DOUBLE_BIAS - 1 - ppc_double_exponent(bits)) / 2;
    return exponent << PPC_DOUBLE_FRACTION_BITS | fraction << (PPC_DOUBLE_FRACTION_BITS - 26);
}
