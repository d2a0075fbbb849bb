/* The integer arithmetic against the host's, and the quick route against the integer arithmetic. */
#include "cpu/ppc/fpu_quick.h"
#include "fpu/fpu_test.h"

#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#ifdef __x86_64__
#include <pmmintrin.h>
#else
#include <fpu_control.h>
#endif

enum { TRIALS = 400000 };

static const int host_modes[] = {
    [PPC_ROUND_NEAREST] = FE_TONEAREST,
    [PPC_ROUND_TO_ZERO] = FE_TOWARDZERO,
    [PPC_ROUND_UP] = FE_UPWARD,
    [PPC_ROUND_DOWN] = FE_DOWNWARD,
};

typedef struct Trial {
    FpuFormula formula;
    uint64_t a, b, c;
    uint32_t fpscr;
} Trial;

static Trial random_trial(unsigned short seed[3], FpuKind last_kind) {
    Trial trial = {.formula.kind = random_below(seed, last_kind + 1)};
    bool fused = trial.formula.kind == FPU_FUSED;
    trial.formula.single = trial.formula.kind >= FPU_ROUNDED || random_below(seed, 2);
    trial.formula.subtract = (fused || trial.formula.kind == FPU_SUM) && random_below(seed, 2);
    trial.formula.negate = fused && random_below(seed, 2);
    trial.fpscr = random_below(seed, 4);
    trial.a = random_operand(seed);
    trial.b = random_operand(seed);
    trial.c = random_operand(seed);
    /* A quarter of the time, b is made to cancel nearly all of the other term. */
    double term = cpu_double_from_bits(trial.a) * (fused ? cpu_double_from_bits(trial.c) : 1);
    if (!random_below(seed, 4) && isfinite(term))
        trial.b = cpu_double_bits(-term) ^ random_below(seed, 4);
    return trial;
}

static FpuResult soft(Trial trial) {
    return fpu_soft(trial.formula, trial.a, trial.b, trial.c, trial.fpscr);
}

static void check(Trial trial, FpuResult expected, FpuResult actual) {
    if (expected.bits != actual.bits || expected.status != actual.status)
        fail_msg("kind %d, single %d, FPSCR %x on %a, %a, %a: %" PRIx64 " with %x, not %" PRIx64
                 " with %x",
                 trial.formula.kind, trial.formula.single, trial.fpscr,
                 cpu_double_from_bits(trial.a), cpu_double_from_bits(trial.b),
                 cpu_double_from_bits(trial.c), actual.bits, actual.status, expected.bits,
                 expected.status);
}

/* Volatile values keep the arithmetic between the calls that set and read the environment. */
static double host_double(Trial trial, int mode) {
    volatile double a = cpu_double_from_bits(trial.a), c = cpu_double_from_bits(trial.c);
    volatile double b = cpu_double_from_bits(trial.b ^ PPC_DOUBLE_SIGN * trial.formula.subtract);
    volatile double result = b;
    fesetround(mode);
    switch (trial.formula.kind) {
    case FPU_SUM: result = a + b; break;
    case FPU_PRODUCT: result = a * c; break;
    case FPU_FUSED: result = fma(a, c, b); break;
    case FPU_QUOTIENT: result = a / b; break;
    }
    return result;
}

/* A single goes by way of a double that is rounded to odd, so that it is rounded only once. */
static double host_result(Trial trial, int mode, int *raised) {
    feclearexcept(FE_ALL_EXCEPT);
    volatile double result = host_double(trial, mode);
    if (trial.formula.single) {
        if (fetestexcept(FE_INEXACT))
            result = cpu_double_from_bits(cpu_double_bits(host_double(trial, FE_TOWARDZERO)) | 1);
        fesetround(mode);
        result = (float)result;
    }
    *raised = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    return result;
}

static uint32_t class_of(double value, double least_normal) {
    if (value == 0)
        return signbit(value) ? MINUS_ZERO : PLUS_ZERO;
    return (value < 0 ? NEGATIVE : POSITIVE) | (isinf(value) ? INFINITE : 0) |
           (fabs(value) < least_normal ? DENORMAL : 0);
}

static FpuResult host(Trial trial) {
    int raised;
    double truncated = host_result(trial, FE_TOWARDZERO, &raised);
    double value = host_result(trial, host_modes[trial.fpscr], &raised);
    if (raised & FE_INVALID)
        return (FpuResult){cpu_double_bits(QUIET_NAN(0)), NOT_A_NUMBER | PPC_FPSCR_VX};
    double least_normal = trial.formula.single ? FLT_MIN : DBL_MIN;
    uint32_t status = (raised & FE_INEXACT ? PPC_FPSCR_XX | PPC_FPSCR_FI : 0) |
                      (raised & FE_DIVBYZERO ? PPC_FPSCR_ZX : 0) |
                      (raised & FE_INEXACT && fabs(truncated) < least_normal ? PPC_FPSCR_UX : 0) |
                      (raised & FE_OVERFLOW ? PPC_FPSCR_OX
                       : value != truncated ? PPC_FPSCR_FR
                                            : 0);
    value = trial.formula.negate ? -value : value;
    return (FpuResult){cpu_double_bits(value), status | class_of(value, least_normal)};
}

TEST(soft_arithmetic_is_the_hosts_in_every_rounding_mode) {
    unsigned short seed[3] = {1};
    for (int i = 0; i < TRIALS; i++) {
        Trial trial = random_trial(seed, FPU_ROUNDED);
        if (trial.formula.single)
            trial.c &= ~(PPC_DOUBLE_EXCESS >> 1);
        /* The host tells neither why an operation is invalid nor how an overflow was rounded. */
        FpuResult result = soft(trial);
        if (result.status & PPC_FPSCR_INVALID)
            result.status = (result.status & ~PPC_FPSCR_INVALID) | PPC_FPSCR_VX;
        if (result.status & PPC_FPSCR_OX)
            result.status &= ~PPC_FPSCR_FR;
        check(trial, host(trial), result);
    }
}

TEST(conversion_to_integer_is_the_hosts_in_every_rounding_mode) {
    unsigned short seed[3] = {2};
    for (int i = 0; i < TRIALS; i++) {
        volatile double value = cpu_double_from_bits(random_operand(seed));
        PpcRounding rounding = (PpcRounding)random_below(seed, 4);
        fesetround(host_modes[rounding]);
        volatile double whole = rint(value);
        fesetround(FE_TONEAREST);
        double clamped = fmin(fmax(whole, INT32_MIN), INT32_MAX);
        FpuResult result = fpu_to_integer(cpu_double_bits(value), rounding);
        assert_int_equal((int32_t)result.bits, (int32_t)clamped);
        assert_int_equal(result.status,
                         clamped != whole
                             ? PPC_FPSCR_VXCVI
                             : fpu_inexact_status(whole != value, fabs(whole) > fabs(value)));
    }
}

TEST(quick_route_gives_the_soft_result) {
    unsigned short seed[3] = {3};
    int taken = 0;
    for (int i = 0; i < TRIALS; i++) {
        Trial trial = random_trial(seed, FPU_RECIPROCAL);
        trial.fpscr |= random_bits(seed) & (PPC_FPSCR_NI | PPC_FPSCR_ENABLES);
        FpuResult result;
        if (!fpu_quick(trial.formula, trial.a, trial.b, trial.c, trial.fpscr, &result))
            continue;
        check(trial, soft(trial), result);
        taken++;
    }
    assert_true(taken > TRIALS / 2);
}

static int flush_denormals(void **state) {
    (void)state;
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#else
    const uint64_t flush_to_zero = 1 << 24;
    _FPU_SETCW(flush_to_zero);
#endif
    return 0;
}

static int restore_environment(void **state) {
    (void)state;
    return fesetenv(FE_DFL_ENV);
}

TEST_WITH(quick_route_does_not_mind_a_host_that_flushes, flush_denormals, restore_environment) {
    volatile double least_normal = DBL_MIN;
    assert_same_double(least_normal / 2, 0);
    quick_route_gives_the_soft_result(state);
}

TEST(estimates_are_within_one_part_in_4096) {
    for (int step = 0; step < 3 << 15; step++) {
        double value = 1 + step * 0x1p-15;
        uint64_t bits = cpu_double_bits(value);
        FpuResult inverse =
            soft((Trial){.formula = {.kind = FPU_RECIPROCAL, .single = true}, .b = bits});
        FpuResult root = soft((Trial){.formula.kind = FPU_RECIPROCAL_ROOT, .b = bits});
        assert_true(fabs(cpu_double_from_bits(inverse.bits) * value - 1) < 0x1p-12);
        assert_true(fabs(cpu_double_from_bits(root.bits) * sqrt(value) - 1) < 0x1p-12);
    }
}

int main(void) {
    return RUN_TESTS();
}
