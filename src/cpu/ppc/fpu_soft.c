/* The definition of every result, in integer arithmetic. */
#include "cpu/ppc/fpu_lane.h"

typedef unsigned __int128 Wide;

/* significand * 2 ^ exponent. Bits that were shifted out are gathered in the lowest. */
typedef struct Number {
    Wide significand;
    int exponent;
    uint64_t sign;
} Number;

typedef struct Format {
    int precision, min_exponent, max_exponent;
    int trap_scale; /* Brings the exponent back in range if overflow or underflow is enabled. */
    uint64_t largest;
} Format;

static const Format double_format = {53, -1022, 1023, 1536, 0x7FEFFFFFFFFFFFFF};
static const Format single_format = {24, -126, 127, 192, 0x47EFFFFFE0000000};

static bool is_infinite(uint64_t bits) {
    return bits << 1 == PPC_DOUBLE_INFINITY << 1;
}

static bool is_infinity_times_zero(uint64_t a, uint64_t c) {
    return (is_infinite(a) && fpu_is_zero(c)) || (fpu_is_zero(a) && is_infinite(c));
}

static int top_bit(Wide value) {
    uint64_t high = (uint64_t)(value >> 64);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)value);
}

static int leading_exponent(Number number) {
    return number.exponent + top_bit(number.significand);
}

static Number with_exponent(Number number, int exponent) {
    Wide bits = number.significand;
    int shift = exponent - number.exponent;
    if (shift <= 0)
        bits <<= -shift;
    else if (shift < 128)
        bits = bits >> shift | (bits << (128 - shift) != 0);
    else
        bits = bits != 0;
    return (Number){bits, exponent, number.sign};
}

/* A finite double, with a significand of 53 bits unless it is zero. */
static Number unpack(uint64_t bits) {
    int field = (int)ppc_double_exponent(bits);
    Number number = {bits & PPC_DOUBLE_FRACTION,
                     (field ? field : 1) - PPC_DOUBLE_BIAS - PPC_DOUBLE_FRACTION_BITS,
                     bits & PPC_DOUBLE_SIGN};
    if (field)
        number.significand |= PPC_DOUBLE_FRACTION + 1;
    else if (number.significand)
        number = with_exponent(number, leading_exponent(number) - PPC_DOUBLE_FRACTION_BITS);
    return number;
}

/* The exponent wraps, as it must for a single result far out of range with OE or UE set. */
static uint64_t pack_normal(Number number) {
    int exponent = leading_exponent(number);
    Wide significand = with_exponent(number, exponent - PPC_DOUBLE_FRACTION_BITS).significand;
    uint64_t field = (uint64_t)(exponent + PPC_DOUBLE_BIAS) << PPC_DOUBLE_FRACTION_BITS;
    return number.sign | (field & PPC_DOUBLE_INFINITY) | (significand & PPC_DOUBLE_FRACTION);
}

static FpuResult with_status(FpuResult result, uint32_t status) {
    return (FpuResult){result.bits, result.status | status};
}

static FpuResult normal(uint64_t bits) {
    return (FpuResult){bits, fpu_normal_class(bits)};
}

static FpuResult infinity(uint64_t sign) {
    return with_status(normal(sign | PPC_DOUBLE_INFINITY), PPC_FPSCR_FU);
}

static FpuResult quiet_nan(uint64_t bits) {
    return (FpuResult){bits | FPU_QUIET, PPC_FPSCR_C | PPC_FPSCR_FU};
}

static FpuResult invalid(uint32_t cause) {
    return with_status(quiet_nan(PPC_DOUBLE_INFINITY), cause);
}

/* A number that was rounded at the last place of the format's denormals. */
static FpuResult pack_tiny(Number number, const Format *format) {
    if (!number.significand)
        return fpu_zero(number.sign);
    bool denormal = leading_exponent(number) < format->min_exponent;
    uint64_t bits =
        format == &double_format ? number.sign | (uint64_t)number.significand : pack_normal(number);
    return with_status(normal(bits), denormal ? PPC_FPSCR_C : 0);
}

/* Rounds to a multiple of 2 ^ exponent, and returns XX, FI and FR. */
static uint32_t round_at(Number *number, int exponent, PpcRounding rounding) {
    enum { STICKY = 1, HALF = 2, ODD = 4 };
    Wide bits = with_exponent(*number, exponent - 2).significand;
    bool inexact = bits & (HALF | STICKY);
    bool away = rounding == PPC_ROUND_NEAREST
                    ? bits & HALF && bits & (ODD | STICKY)
                    : inexact && fpu_directed_away(rounding, number->sign);
    *number = (Number){bits / ODD + away, exponent, number->sign};
    return fpu_inexact_status(inexact, away);
}

/* Tininess is judged before rounding, in non-IEEE mode too. That a flushed result counts as an
 * inexact underflow is a guess. */
static FpuResult underflow(Number number, const Format *format, uint32_t fpscr) {
    if (fpscr & PPC_FPSCR_NI)
        return with_status(fpu_zero(number.sign), PPC_FPSCR_UX | fpu_inexact_status(true, false));
    int last_place = format->min_exponent - format->precision + 1;
    uint32_t status = round_at(&number, last_place, fpu_rounding(fpscr));
    return with_status(pack_tiny(number, format), status ? status | PPC_FPSCR_UX : 0);
}

static FpuResult overflow(uint64_t sign, const Format *format, PpcRounding rounding) {
    bool infinite = rounding == PPC_ROUND_NEAREST || fpu_directed_away(rounding, sign);
    return with_status(infinite ? infinity(sign) : normal(sign | format->largest),
                       PPC_FPSCR_OX | fpu_inexact_status(true, false));
}

static FpuResult round_to_format(Number number, const Format *format, uint32_t fpscr) {
    if (!number.significand)
        return fpu_zero(number.sign);
    int exponent = leading_exponent(number);
    bool tiny = exponent < format->min_exponent;
    if (tiny && !(fpscr & PPC_FPSCR_UE))
        return underflow(number, format, fpscr);
    uint32_t status = round_at(&number, exponent - format->precision + 1, fpu_rounding(fpscr));
    if (tiny) {
        number.exponent += format->trap_scale;
        status |= PPC_FPSCR_UX;
    } else if (leading_exponent(number) > format->max_exponent) {
        /* FR tells how the significand was rounded, even if the result is an infinity. */
        if (!(fpscr & PPC_FPSCR_OE))
            return with_status(overflow(number.sign, format, fpu_rounding(fpscr)), status);
        number.exponent -= format->trap_scale;
        status |= PPC_FPSCR_OX;
    }
    return with_status(normal(pack_normal(number)), status);
}

/* The larger term is put at the top, which leaves spare places below even a product. The smaller
 * loses bits only if it is too small to cancel more than one. */
static Number add(Number x, Number y, PpcRounding rounding) {
    if (x.significand && y.significand) {
        const int top = 126;
        int x_exponent = leading_exponent(x), y_exponent = leading_exponent(y);
        int exponent = (x_exponent > y_exponent ? x_exponent : y_exponent) - top;
        x = with_exponent(x, exponent);
        y = with_exponent(y, exponent);
    }
    Number sum = x.significand > y.significand ? x : y;
    Wide smaller = x.significand > y.significand ? y.significand : x.significand;
    sum.significand += x.sign == y.sign ? smaller : -smaller;
    if (!sum.significand && x.sign != y.sign)
        sum.sign = rounding == PPC_ROUND_DOWN ? PPC_DOUBLE_SIGN : 0;
    return sum;
}

static FpuResult multiply_add(uint64_t a, uint64_t c, uint64_t b, const Format *format,
                              uint32_t fpscr) {
    uint64_t sign = (a ^ c) & PPC_DOUBLE_SIGN;
    if (is_infinity_times_zero(a, c))
        return invalid(PPC_FPSCR_VXIMZ);
    if (is_infinite(a) || is_infinite(c)) {
        if (is_infinite(b) && (b & PPC_DOUBLE_SIGN) != sign)
            return invalid(PPC_FPSCR_VXISI);
        return infinity(sign);
    }
    if (is_infinite(b))
        return infinity(b & PPC_DOUBLE_SIGN);
    Number x = unpack(a), y = unpack(c);
    if (format == &single_format)
        y.significand = ppc_round_multiplier((uint64_t)y.significand);
    Number product = {x.significand * y.significand, x.exponent + y.exponent, sign};
    return round_to_format(add(product, unpack(b), fpu_rounding(fpscr)), format, fpscr);
}

static FpuResult divide(uint64_t a, uint64_t b, const Format *format, uint32_t fpscr) {
    uint64_t sign = (a ^ b) & PPC_DOUBLE_SIGN;
    if (is_infinite(a))
        return is_infinite(b) ? invalid(PPC_FPSCR_VXIDI) : infinity(sign);
    if (is_infinite(b))
        return fpu_zero(sign);
    if (fpu_is_zero(b))
        return fpu_is_zero(a) ? invalid(PPC_FPSCR_VXZDZ)
                              : with_status(infinity(sign), PPC_FPSCR_ZX);
    const int places = 60;
    Number x = unpack(a), y = unpack(b);
    Wide dividend = x.significand << places;
    Number quotient = {dividend / y.significand, x.exponent - y.exponent - places, sign};
    quotient.significand |= quotient.significand * y.significand != dividend;
    return round_to_format(quotient, format, fpscr);
}

/* The estimate is truncated in every mode, and sets FI but never XX. */
static FpuResult reciprocal(uint64_t b, uint32_t fpscr) {
    if (fpu_is_zero(b) || is_infinite(b))
        return divide(FPU_ONE, b, &single_format, fpscr);
    const int places = PPC_SINGLE_FRACTION_BITS + 1;
    Number x = unpack(b);
    Number estimate = {1U << places | ppc_reciprocal_fraction((uint64_t)x.significand),
                       -1 - leading_exponent(x) - places, x.sign};
    FpuResult result =
        round_to_format(estimate, &single_format, (fpscr & ~PPC_FPSCR_RN) | PPC_ROUND_TO_ZERO);
    result.status &= ~PPC_FPSCR_XX;
    return result;
}

static FpuResult reciprocal_root(uint64_t b) {
    if (b & PPC_DOUBLE_SIGN && !fpu_is_zero(b))
        return invalid(PPC_FPSCR_VXSQRT);
    if (fpu_is_zero(b) || is_infinite(b))
        return divide(FPU_ONE, b, &double_format, 0);
    /* A denormal is scaled by a power of four, and its estimate by the root of that. */
    int scale = ppc_double_exponent(b) ? 0 : PPC_DOUBLE_FRACTION_BITS / 2;
    Number x = unpack(b);
    x.exponent += 2 * scale;
    return normal(ppc_reciprocal_root(pack_normal(x)) +
                  ((uint64_t)scale << PPC_DOUBLE_FRACTION_BITS));
}

/* A NaN addend does not hide an invalid product. */
static FpuResult propagate_nan(uint64_t a, uint64_t b, uint64_t c) {
    bool signalling = fpu_is_signalling(a) || fpu_is_signalling(b) || fpu_is_signalling(c);
    uint64_t first = fpu_is_nan(a) ? a : fpu_is_nan(b) ? b : c;
    return with_status(quiet_nan(first), (signalling ? PPC_FPSCR_VXSNAN : 0) |
                                             (is_infinity_times_zero(a, c) ? PPC_FPSCR_VXIMZ : 0));
}

static FpuResult calculate(FpuKind kind, uint64_t a, uint64_t b, uint64_t c, const Format *format,
                           uint32_t fpscr) {
    /* Adding a zero of a value's own sign changes nothing, in any mode. */
    switch (kind) {
    case FPU_PRODUCT: return multiply_add(a, c, (a ^ c) & PPC_DOUBLE_SIGN, format, fpscr);
    case FPU_ROUNDED: return multiply_add(b, c, b & PPC_DOUBLE_SIGN, format, fpscr);
    case FPU_QUOTIENT: return divide(a, b, format, fpscr);
    case FPU_RECIPROCAL: return reciprocal(b, fpscr);
    case FPU_RECIPROCAL_ROOT: return reciprocal_root(b);
    default: return multiply_add(a, c, b, format, fpscr);
    }
}

static FpuResult negated(FpuResult result) {
    uint32_t sign_class = fpu_is_zero(result.bits) ? PPC_FPSCR_C : PPC_FPSCR_FL | PPC_FPSCR_FG;
    return (FpuResult){result.bits ^ PPC_DOUBLE_SIGN, result.status ^ sign_class};
}

FpuResult fpu_soft(FpuFormula formula, uint64_t a, uint64_t b, uint64_t c, uint32_t fpscr) {
    /* A register that the instruction does not read must not supply a NaN. */
    a = formula.kind < FPU_ROUNDED ? a : FPU_ONE;
    b = formula.kind != FPU_PRODUCT ? b : FPU_ONE;
    c = formula.kind == FPU_PRODUCT || formula.kind == FPU_FUSED ? c : FPU_ONE;
    FpuResult result;
    if (fpu_is_nan(a) || fpu_is_nan(b) || fpu_is_nan(c))
        result = propagate_nan(a, b, c);
    else
        result = calculate(formula.kind, a, formula.subtract ? b ^ PPC_DOUBLE_SIGN : b, c,
                           formula.single ? &single_format : &double_format, fpscr);
    if (formula.single)
        result.bits &= ~PPC_DOUBLE_EXCESS;
    return formula.negate && !fpu_is_nan(result.bits) ? negated(result) : result;
}

/* The bit above the word marks a negative zero. */
FpuResult fpu_to_integer(uint64_t bits, PpcRounding rounding) {
    const uint64_t negative_zero = 1ULL << 32;
    bool negative = bits & PPC_DOUBLE_SIGN || fpu_is_nan(bits);
    uint32_t limit = (uint32_t)INT32_MAX + negative;
    if (ppc_double_exponent(bits) < PPC_DOUBLE_BIAS + 32) {
        Number number = unpack(bits);
        uint32_t status = round_at(&number, 0, rounding);
        uint32_t word = (uint32_t)number.significand;
        if (number.significand <= limit)
            return (FpuResult){FPU_WORD_BOX | (!negative ? word
                                               : word    ? -word
                                                         : negative_zero),
                               status};
    }
    return (FpuResult){FPU_WORD_BOX | limit,
                       PPC_FPSCR_VXCVI | (fpu_is_signalling(bits) ? PPC_FPSCR_VXSNAN : 0)};
}
