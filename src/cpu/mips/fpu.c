/* The FPU in full: every rounding mode, flag and exception.
 *
 * FCSR is *settled* if it rounds to nearest, has no cause but inexact and does not enable that, and
 * either shows an inexact result already or has not been written for a few operations. Short of a
 * NaN or a division by zero, one then changes nothing there that a program looks for, so the quick
 * forms do it on the host and leave FCSR alone. They differ from the hardware in that they neither
 * set nor clear the inexact bits, and that overflow, underflow and denormal operands raise nothing.
 * Tiny results are flushed. */
#include "base/field.h"
#include "cpu/mips/internal.h"

#include <fenv.h>
#include <math.h>

enum {
    ROUNDING = FIELD(0, 2),
    FLAGS = FIELD(2, 5),
    ENABLES = FIELD(7, 5),
    CAUSES = FIELD(12, 6),
    FCSR_CONDITION = 1 << 23,
    FCSR_FLUSHES = 1 << 24,
    FCSR_KEPT = 0x0103FFFF,
    FCSR = 31,
    WATCHED_OPERATIONS = 16,
    REVISION = 0xA00,
    /* In each of those fields. */
    INEXACT = 1 << 0,
    UNDERFLOW = 1 << 1,
    OVERFLOW = 1 << 2,
    BY_ZERO = 1 << 3,
    INVALID = 1 << 4,
    UNIMPLEMENTED = 1 << 5,
    TEST_UNORDERED = 1 << 0,
    TEST_SIGNALS = 1 << 3,
};

static const int host_roundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

bool mips_fcsr_is_settled(const MipsCpu *cpu) {
    uint32_t causes = field_get(cpu->fcsr, CAUSES);
    if (field_get(cpu->fcsr, ROUNDING) || causes & ~INEXACT ||
        field_get(cpu->fcsr, ENABLES) & INEXACT)
        return false;
    return !cpu->watched_operations || causes & field_get(cpu->fcsr, FLAGS);
}

static bool traps(uint32_t fcsr) {
    return field_get(fcsr, CAUSES) & (field_get(fcsr, ENABLES) | UNIMPLEMENTED);
}

/* False if that raises an exception, and then no result is written. */
static bool set_causes(Mips *mips, unsigned causes) {
    uint32_t *fcsr = &mips->core.cpu.fcsr;
    *fcsr = field_set(*fcsr, CAUSES, causes & UNIMPLEMENTED ? UNIMPLEMENTED : causes);
    bool raises = traps(*fcsr);
    if (raises)
        mips_raise(mips, MIPS_FLOAT, 0);
    else
        *fcsr |= field_set(0, FLAGS, causes);
    mips_update_modes(mips);
    return !raises;
}

void mips_float_is_unimplemented(Mips *mips) {
    set_causes(mips, UNIMPLEMENTED);
}

uint32_t mips_read_fcr(const Mips *mips, unsigned number, bool condition) {
    if (number != FCSR)
        return number ? 0 : REVISION;
    return mips->core.cpu.fcsr | (condition ? FCSR_CONDITION : 0);
}

bool mips_write_fcsr(Mips *mips, uint32_t value) {
    mips->core.cpu.fcsr = value & FCSR_KEPT;
    mips->core.cpu.watched_operations = WATCHED_OPERATIONS;
    mips_update_modes(mips);
    if (traps(value))
        mips_raise(mips, MIPS_FLOAT, 0);
    return value & FCSR_CONDITION;
}

/* The format of a floating-point number, in its bits. */
typedef struct Shape {
    uint64_t sign, exponent, least_normal;
} Shape;

static const Shape single_shape = {1U << 31, 0xFFU << 23, 1 << 23},
                   double_shape = {1ULL << 63, 0x7FFULL << 52, 1ULL << 52};

static bool is_nan(Shape shape, uint64_t bits) {
    return (bits & (shape.sign - 1)) > shape.exponent;
}

static bool is_denormal(Shape shape, uint64_t bits) {
    return (bits & (shape.sign - 1)) - 1 < shape.least_normal - 1;
}

/* This FPU's NaNs signal when their highest fraction bit is set. It cannot take the others. */
static bool signals(Shape shape, uint64_t bits) {
    return is_nan(shape, bits) && bits & shape.least_normal >> 1;
}

static unsigned operand_causes(Shape shape, uint64_t bits) {
    return signals(shape, bits)                              ? INVALID
           : is_nan(shape, bits) || is_denormal(shape, bits) ? UNIMPLEMENTED
                                                             : 0;
}

typedef struct Outcome {
    double value; /* Exactly, whatever the row's type. */
    unsigned causes;
} Outcome;

static bool has_float_result(const MipsInstruction *in) {
    return in->kind == MIPS_SINGLE || in->kind == MIPS_DOUBLE;
}

/* The row's own meaning, in the guest's rounding mode. Volatile values keep it between the calls.
 */
static Outcome evaluate(const MipsInstruction *in, uint32_t fcsr, MipsFpr first, MipsFpr second,
                        MipsFields f) {
    volatile MipsFpr operands[] = {first, second};
    volatile Outcome outcome = {0};
    if (field_get(fcsr, ROUNDING))
        fesetround(host_roundings[field_get(fcsr, ROUNDING)]);
    bool raises = has_float_result(in); /* The causes of the rest are plain to see. */
    if (raises) {
        cpu_flush_tiny_results(false);
        feclearexcept(FE_ALL_EXCEPT);
    }
    switch (in->name) {
#define EVALUATE(name, kind, encoding, detail, syntax, ...)                                        \
    case MIPS_##name: {                                                                            \
        __auto_type fs = MIPS_SOURCE(detail, operands[0]);                                         \
        __attribute__((unused)) __auto_type ft = MIPS_SOURCE(detail, operands[1]);                 \
        outcome.value = __VA_ARGS__;                                                               \
    } break;
        MIPS_FLOAT_ROWS(EVALUATE) // NOLINT(bugprone-branch-clone)
    default: break;
    }
    int raised = raises ? fetestexcept(FE_ALL_EXCEPT) : 0;
    if (field_get(fcsr, ROUNDING))
        fesetround(FE_TONEAREST);
    outcome.causes = (raised & FE_INEXACT ? INEXACT : 0) | (raised & FE_UNDERFLOW ? UNDERFLOW : 0) |
                     (raised & FE_OVERFLOW ? OVERFLOW : 0) | (raised & FE_DIVBYZERO ? BY_ZERO : 0) |
                     (raised & FE_INVALID ? INVALID : 0);
    return outcome;
}

/* A tiny result is flushed if FCSR allows, away from zero if that is how it rounds. */
static uint64_t finish_float(Shape shape, uint64_t bits, uint32_t fcsr, unsigned *causes) {
    if (is_nan(shape, bits))
        return (shape.sign - 1) & ~(shape.least_normal >> 1);
    if (!is_denormal(shape, bits) && !(*causes & UNDERFLOW))
        return bits;
    bool allowed = fcsr & FCSR_FLUSHES && !(field_get(fcsr, ENABLES) & (UNDERFLOW | INEXACT));
    *causes |= allowed ? UNDERFLOW | INEXACT : UNIMPLEMENTED;
    int away = bits & shape.sign ? FE_DOWNWARD : FE_UPWARD;
    bool least = host_roundings[field_get(fcsr, ROUNDING)] == away || bits & shape.exponent;
    return (bits & shape.sign) | (least ? shape.least_normal : 0);
}

static uint64_t finish_integer(const MipsInstruction *in, double source, double value,
                               unsigned *causes) {
    value = trunc(value);
    bool fits =
        in->kind == MIPS_TO_WORD ? value >= INT32_MIN && value <= INT32_MAX : MIPS_FITS_LONG(value);
    *causes = (*causes & UNIMPLEMENTED) | (!fits ? UNIMPLEMENTED : value != source ? INEXACT : 0);
    return !fits ? 0 : in->kind == MIPS_TO_WORD ? (uint32_t)WORD(value) : (uint64_t)WIDE(value);
}

static void compare(Mips *mips, Shape shape, MipsFpr first, MipsFpr second, MipsFields f,
                    bool holds) {
    bool unordered = is_nan(shape, first.bits) || is_nan(shape, second.bits);
    bool invalid = (unordered && TEST & TEST_SIGNALS) || signals(shape, first.bits) ||
                   signals(shape, second.bits);
    if (set_causes(mips, invalid ? INVALID : 0))
        mips->core.cpu.condition = unordered ? TEST & TEST_UNORDERED : holds;
}

static unsigned source_causes(const MipsInstruction *in, Shape shape, MipsFpr first,
                              MipsFpr second) {
    unsigned from = in->row->detail & MIPS_FROM;
    if (from >= MIPS_FROM_w)
        return from == MIPS_FROM_l && !MIPS_CONVERTS(first.bits) ? UNIMPLEMENTED : 0;
    bool binary = mips_uses(in->name)->operands[1];
    return operand_causes(shape, first.bits) | (binary ? operand_causes(shape, second.bits) : 0);
}

void mips_step_float(Mips *mips, const MipsInstruction *in, MipsFields f) {
    MipsCore *c = &mips->core;
    uint32_t fcsr = c->cpu.fcsr;
    if (field_get(fcsr, ROUNDING) || mips_fcsr_is_settled(&c->cpu))
        cpu_saw(&mips->base, CPU_SAW_SPECIAL);
    c->cpu.watched_operations -= c->cpu.watched_operations > 0;
    MipsFpr first = c->cpu.fpr[f.s & ~c->half], second = c->cpu.fpr[f.t];
    bool from_double = (in->row->detail & MIPS_FROM) == MIPS_FROM_d;
    Shape shape = from_double ? double_shape : single_shape;
    Outcome outcome = evaluate(in, fcsr, first, second, f);
    unsigned causes = outcome.causes | source_causes(in, shape, first, second);
    uint64_t bits = 0;
    if (in->kind == MIPS_SINGLE)
        bits = finish_float(single_shape, cpu_float_bits((float)outcome.value), fcsr, &causes);
    else if (in->kind == MIPS_DOUBLE)
        bits = finish_float(double_shape, cpu_double_bits(outcome.value), fcsr, &causes);
    else if (in->kind != MIPS_COMPARE_FLOATS)
        bits =
            finish_integer(in, from_double ? first.whole : first.halves[0], outcome.value, &causes);
    cpu_flush_tiny_results(true);
    if (in->kind == MIPS_COMPARE_FLOATS)
        compare(mips, shape, first, second, f, outcome.value != 0);
    else if (set_causes(mips, causes))
        c->cpu.fpr[f.d].bits = bits;
}
