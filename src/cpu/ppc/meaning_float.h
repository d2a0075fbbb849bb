/* Floating point as the host can do it: exact wherever these functions do not decline, and left to
 * fpu.h where they do. Emitted code includes this too. */
#pragma once

#include "cpu/ppc/fpu_convert.h"
#include "cpu/ppc/instructions.h"
#include "cpu/ppc/meaning.h"

typedef float PpcPair __attribute__((vector_size(8)));
typedef int32_t PpcPairBits __attribute__((vector_size(8)));
typedef uint32_t PpcPairWords __attribute__((vector_size(8)));

/* x86 can flush tiny results while it still reads denormals, which is the Gekko's non-IEEE mode but
 * for a result that rounds up to the least normal number. Other hosts decline all tiny results. */
#if CPU_HOST_FLUSHES
#define PPC_IS_ORDINARY(x, least) LIKELY(__builtin_islessgreater(ABS(x), least))
#else
#define PPC_IS_ORDINARY(x, least) LIKELY(ABS(x) > (least) || (x) == 0)
#endif

/* Unlike a cast, this leaves a NaN signalling. */
CPU_INLINE double ppc_widen(float value) {
    return cpu_double_from_bits(ppc_load_single(cpu_float_bits(value)));
}

CPU_INLINE float ppc_narrow(double value, bool *ok) {
    *ok &= cpu_double_bits((float)value) == cpu_double_bits(value);
    return (float)value;
}

/* arm64's fnmadd negates before it adds, which gives an exact zero the other sign. So the compiler
 * must not fold a negation into the sum. */
#ifdef __aarch64__
#define PPC_SEAL(sum) __asm__("" : "+w"(sum))
#else
#define PPC_SEAL(sum) (void)0
#endif

CPU_INLINE float ppc_fma_single(float a, float c, float b) {
    float sum = __builtin_fmaf(a, c, b);
    PPC_SEAL(sum);
    return sum;
}

CPU_INLINE double ppc_fma_double(double a, double c, double b) {
    double sum = __builtin_fma(a, c, b);
    PPC_SEAL(sum);
    return sum;
}

CPU_INLINE PpcPair ppc_fma_pair(PpcPair a, PpcPair c, PpcPair b) {
#if __has_builtin(__builtin_elementwise_fma)
    return __builtin_elementwise_fma(a, c, b);
#else
    return (PpcPair){__builtin_fmaf(a[0], c[0], b[0]), __builtin_fmaf(a[1], c[1], b[1])};
#endif
}

#define FMA(a, c, b)                                                                               \
    _Generic(a, float: ppc_fma_single, double: ppc_fma_double, PpcPair: ppc_fma_pair)(a, c, b)
#define ABS(x) _Generic(x, float: __builtin_fabsf((float)(x)), double: __builtin_fabs(x))
#define PAIR(x, y) ((PpcPair){x, y})
#define BOTH(x) PAIR(x, x)

/* The compiler must not see through this, or it would skip the flush of a single that is tiny. */
CPU_INLINE float ppc_round(double value) {
#if CPU_HOST_FLUSHES
    __asm__("" : "+x"(value));
#endif
    return (float)value;
}

/* Single arithmetic on wider operands is done in double, and rounded again here. That is wrong only
 * on a tie, or among the denormals. */
CPU_INLINE float ppc_round_again(double value, bool *ok) {
    *ok &= (cpu_double_bits(value) & PPC_DOUBLE_EXCESS) != PPC_DOUBLE_EXCESS / 2 + 1;
    *ok &= (ABS(value) > __FLT_MIN__) | (value == 0);
    return (float)value;
}

CPU_INLINE double ppc_multiplier(double value, bool *ok) {
    *ok &=
        (ppc_double_exponent(cpu_double_bits(value)) - 1 < 2 * PPC_DOUBLE_BIAS - 1) | (value == 0);
    return cpu_double_from_bits(ppc_round_multiplier(cpu_double_bits(value)));
}

CPU_INLINE float ppc_estimate(double value, bool *ok) {
    *ok &= ppc_reciprocal_is_normal(cpu_double_bits(value));
    return (float)cpu_double_from_bits(ppc_reciprocal(cpu_double_bits(value)));
}

CPU_INLINE double ppc_estimate_root(double value, bool *ok) {
    *ok &= ppc_reciprocal_root_is_normal(cpu_double_bits(value));
    return cpu_double_from_bits(ppc_reciprocal_root(cpu_double_bits(value)));
}

CPU_INLINE float ppc_estimate_single_root(float value, bool *ok) {
    uint64_t bits = cpu_double_bits(ppc_estimate_root(value, ok));
    return (float)cpu_double_from_bits(ppc_move_to_ps1(bits));
}

/* The upper word is that of a NaN, with its last bit set for a negative zero. */
CPU_INLINE double ppc_to_integer(double value, bool *ok) {
    if (UNLIKELY(!(ABS(value) < 0x1p31))) {
        *ok = false;
        return 0;
    }
    uint32_t integer = (int32_t)value;
    uint64_t negative_zero = (integer == 0) & (cpu_double_bits(value) >> 63);
    return cpu_double_from_bits((0xFFF80000 | negative_zero) << 32 | integer);
}

/* Quantised accesses. A format is the half of a GQR that applies; with `one`, only ps0 is in
 * memory. */

CPU_INLINE uint32_t ppc_format(const PpcCore *c, unsigned gqr, bool store) {
    return c->cpu.spr[PPC_GQR0 + gqr] >> (store ? 0 : 16) & 0x3F07;
}

CPU_INLINE bool ppc_format_is_float(uint32_t format) {
    return !(format & 4);
}

CPU_INLINE unsigned ppc_quantised_size(uint32_t format, bool one) {
    return (ppc_format_is_float(format) ? 4 : 1 + (format & 1)) << !one;
}

/* Two to the power of the format's scale, which is a signed number of six bits. */
CPU_INLINE float ppc_format_scale(uint32_t format, int direction) {
    return cpu_float_from_bits((127 + direction * ((int)(format >> 8 ^ 32) - 32)) << 23);
}

/* From elements in the top bits of each lane. */
CPU_INLINE PpcPair ppc_dequantise_lanes(PpcPairWords lanes, uint32_t format) {
    if (ppc_format_is_float(format))
        return (PpcPair)lanes;
    unsigned spare = 32 - 8 * ppc_quantised_size(format, true);
    PpcPairBits integers = format & 2 ? (PpcPairBits)lanes >> spare : (PpcPairBits)(lanes >> spare);
    return __builtin_convertvector(integers, PpcPair) * ppc_format_scale(format, -1);
}

CPU_INLINE PpcPair ppc_dequantise(uint64_t value, uint32_t format, bool one) {
    unsigned bits = 8 * ppc_quantised_size(format, true);
    PpcPairWords lanes = {(uint32_t)(one ? value : value >> bits), (uint32_t)value};
    PpcPair pair = ppc_dequantise_lanes(lanes << (32 - bits), format);
    return one ? PAIR(pair[0], 1) : pair;
}

#define PPC_LEAST(x, y) (((__typeof__(x))((x) < (y)) & (x)) | (~(__typeof__(x))((x) < (y)) & (y)))

/* To elements in the low bits of each lane. Denormals are stored as zero. Integers are truncated
 * and saturate, a NaN by its sign: positive floats compare as their bits do when signed, and
 * negative ones as theirs do when unsigned. */
CPU_INLINE PpcPairWords ppc_quantise_lanes(PpcPair pair, uint32_t format) {
    PpcPairBits lanes = (PpcPairBits)pair;
    if (ppc_format_is_float(format))
        return (PpcPairWords)lanes & ~((PpcPairWords)((lanes & 0x7F800000) == 0) >> 1);
    int32_t mask = (1 << 8 * ppc_quantised_size(format, true)) - 1;
    int32_t most = format & 2 ? mask / 2 : mask;
    float unit = ppc_format_scale(format, -1);
    int32_t highest = (int32_t)cpu_float_bits((float)most * unit);
    uint32_t lowest = cpu_float_bits((float)(mask - most) * -unit);
    PpcPairWords words = (PpcPairWords)PPC_LEAST(lanes, highest);
    pair = (PpcPair)PPC_LEAST(words, lowest) * ppc_format_scale(format, 1);
    return (PpcPairWords) __builtin_convertvector(pair, PpcPairBits);
}

CPU_INLINE uint64_t ppc_quantise(PpcPair pair, uint32_t format, bool one) {
    unsigned bits = 8 * ppc_quantised_size(format, true);
    PpcPairWords lanes = ppc_quantise_lanes(pair, format) & ~0U >> (32 - bits);
    return one ? lanes[0] : (uint64_t)lanes[0] << bits | lanes[1];
}

/* A lane as ppc_quantise wants it. */
CPU_INLINE float ppc_lane_to_store(double lane, uint32_t format) {
    if (ppc_format_is_float(format))
        return cpu_float_from_bits(ppc_store_paired(cpu_double_bits(lane)));
    return (float)lane;
}

/* Whole instructions, on the core's registers. */

CPU_INLINE void ppc_quantised_load(PpcFpr *d, uint64_t value, uint32_t format, bool one) {
    PpcPair pair = ppc_dequantise(value, format, one);
    *d = (PpcFpr){ppc_widen(pair[0]), ppc_widen(pair[1])};
}

CPU_INLINE uint64_t ppc_quantised_store(const PpcFpr *s, uint32_t format, bool one) {
    PpcPair pair = {ppc_lane_to_store(s->ps0, format), ppc_lane_to_store(s->ps1, format)};
    return ppc_quantise(pair, format, one);
}

CPU_INLINE uint32_t ppc_see_format(CpuSite *site, uint32_t format) {
    site->taken |= format;
    site->passed |= ~format;
    return format;
}

CPU_INLINE bool ppc_give_CONVERT(PpcFpr *d, double result, const bool *ok) {
    if (UNLIKELY(!*ok))
        return false;
    d->ps0 = result;
    return true;
}

CPU_INLINE bool ppc_give_DOUBLE(PpcFpr *d, double result, const bool *ok) {
    return PPC_IS_ORDINARY(result, __DBL_MIN__) && ppc_give_CONVERT(d, result, ok);
}

CPU_INLINE bool ppc_give_PAIRED_MOVE(PpcFpr *d, PpcPair result, const bool *ok) {
    if (UNLIKELY(!*ok))
        return false;
    *d = (PpcFpr){result[0], result[1]};
    return true;
}

CPU_INLINE bool ppc_give_PAIRED(PpcFpr *d, PpcPair result, const bool *ok) {
    return PPC_IS_ORDINARY(result[0], __FLT_MIN__) && PPC_IS_ORDINARY(result[1], __FLT_MIN__) &&
           ppc_give_PAIRED_MOVE(d, result, ok);
}

CPU_INLINE bool ppc_give_SINGLE(PpcFpr *d, float result, const bool *ok) {
    return PPC_IS_ORDINARY(result, __FLT_MIN__) && ppc_give_PAIRED_MOVE(d, BOTH(result), ok);
}

#define ppc_give_ROUND ppc_give_SINGLE
#define ppc_give_MOVE ppc_give_CONVERT

#define PPC_WANTS_SINGLES(kind)                                                                    \
    ((kind) == PPC_SINGLE || (kind) == PPC_PAIRED || (kind) == PPC_PAIRED_MOVE)

/* The reasons in PpcCore's `blocked` that keep a row from its quick form. */
CPU_INLINE unsigned ppc_blockers(PpcKind kind, uint64_t encoding) {
    bool quantised = kind == PPC_QUANTISED_LOAD || kind == PPC_QUANTISED_STORE;
    bool computes = kind == PPC_COMPARE || (kind >= PPC_DOUBLE && kind <= PPC_PAIRED);
    return CPU_BLOCK_ALL | (computes ? PPC_BLOCK_ARITHMETIC : 0) |
           (quantised || (uint32_t)encoding >> 26 == 4 ? PPC_BLOCK_PAIRED : 0);
}

/* ppc_try_NAME(c, d, a, b, m) does the instruction, with frC in `m`, or returns false having
 * changed nothing. `d` is a PpcFpr, or the CR field of a comparison. */
#define PPC_LANE(lane) __builtin_choose_expr(singles, ppc_narrow(lane, &ok), lane)
#define A0 PPC_LANE(a->ps0)
#define A1 PPC_LANE(a->ps1)
#define B0 PPC_LANE(b->ps0)
#define B1 PPC_LANE(b->ps1)
#define C0 PPC_LANE(m->ps0)
#define C1 PPC_LANE(m->ps1)
#define AA PAIR(A0, A1)
#define BB PAIR(B0, B1)
#define CC PAIR(C0, C1)
#define LT ((uint8_t *)d)[0]
#define GT ((uint8_t *)d)[1]
#define EQ ((uint8_t *)d)[2]
#define UN ((uint8_t *)d)[3]
#define PPC_GIVE(kind, ...) return ppc_give_##kind(d, __VA_ARGS__, &ok)
#define PPC_TRY_DOUBLE PPC_GIVE
#define PPC_TRY_CONVERT PPC_GIVE
#define PPC_TRY_ROUND PPC_GIVE
#define PPC_TRY_SINGLE PPC_GIVE
#define PPC_TRY_PAIRED PPC_GIVE
#define PPC_TRY_MOVE PPC_GIVE
#define PPC_TRY_PAIRED_MOVE PPC_GIVE
#define PPC_TRY_COMPARE(kind, ...)                                                                 \
    __VA_ARGS__;                                                                                   \
    return ok
#define PPC_TRY(name, kind, encoding, detail, syntax, ...)                                         \
    CPU_INLINE bool ppc_try_##name(const PpcCore *c, void *d, const PpcFpr *a, const PpcFpr *b,    \
                                   const PpcFpr *m) {                                              \
        enum { singles = PPC_WANTS_SINGLES(PPC_##kind) };                                          \
        bool ok = true;                                                                            \
        (void)a, (void)b, (void)m;                                                                 \
        if (UNLIKELY(CORE->blocked & ppc_blockers(PPC_##kind, encoding)))                          \
            return false;                                                                          \
        PPC_TRY_##kind(kind, __VA_ARGS__);                                                         \
    }
PPC_FLOAT_ROWS(PPC_TRY)
#undef PPC_LANE
#undef LT
#undef GT
#undef EQ
#undef UN
