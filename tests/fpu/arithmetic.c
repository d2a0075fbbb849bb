/* Where the Gekko's arithmetic is its own, and the host's is no guide. */
#include "fpu/fpu_test.h"

#include <float.h>

#define OLD 77.0 /* In both lanes of frD before each instruction. */

typedef struct Outcome {
    PpcFpr d;
    uint32_t status; /* FPSCR without the bits that were set before. */
} Outcome;

static Outcome run(PpcFpuOp op, PpcFpuWidth width, uint32_t fpscr, PpcFpr a, PpcFpr b, PpcFpr c) {
    PpcCpu cpu = {.fpscr = fpscr, .fpr = {{OLD, OLD}, a, b, c}};
    ppc_fpu_arithmetic(&cpu, op, width, 0, 1, 2, 3);
    return (Outcome){cpu.fpr[0], cpu.fpscr ^ fpscr};
}

#define PAIR(ps0, ps1) ((PpcFpr){ps0, ps1})
#define LANE(value) PAIR(value, SIGNALLING_NAN(1))
#define UNUSED LANE(SIGNALLING_NAN(1))

#define CHECK(outcome, expected_ps0, expected_ps1, expected_status)                                \
    do {                                                                                           \
        Outcome got = outcome;                                                                     \
        assert_same_double(got.d.ps0, expected_ps0);                                               \
        assert_same_double(got.d.ps1, expected_ps1);                                               \
        assert_int_equal(got.status, expected_status);                                             \
    } while (0)

/* Operands are in the order frA, frB, frC. Every use also checks what becomes of ps1. */
#define DOUBLE(op, fpscr, a, b, c, d, status)                                                      \
    CHECK(run(PPC_FPU_##op, PPC_FPU_DOUBLE, fpscr, LANE(a), LANE(b), LANE(c)), d, OLD, status)
#define SINGLE(op, fpscr, a, b, c, d, status)                                                      \
    CHECK(run(PPC_FPU_##op, PPC_FPU_SINGLE, fpscr, LANE(a), LANE(b), LANE(c)), d, d, status)
#define PAIRED(op, fpscr, a, b, c, ps0, ps1, status)                                               \
    CHECK(run(PPC_FPU_##op, PPC_FPU_PAIRED, fpscr, a, b, c), ps0, ps1, status)

TEST(each_operation_reads_only_its_own_operands) {
    const double unused = SIGNALLING_NAN(1);
    DOUBLE(ADD, 0, 2, 3, unused, 5, POSITIVE);
    DOUBLE(SUB, 0, 2, 3, unused, -1, NEGATIVE);
    DOUBLE(MUL, 0, 2, unused, 5, 10, POSITIVE);
    DOUBLE(DIV, 0, 3, 2, unused, 1.5, POSITIVE);
    DOUBLE(MADD, 0, 2, 3, 5, 13, POSITIVE);
    DOUBLE(MSUB, 0, 2, 3, 5, 7, POSITIVE);
    DOUBLE(NMADD, 0, 2, 3, 5, -13, NEGATIVE);
    DOUBLE(NMSUB, 0, 2, 3, 5, -7, NEGATIVE);
    SINGLE(RSP, 0, unused, 3, unused, 3, POSITIVE);
    SINGLE(MUL, 0, INFINITY, unused, 5, INFINITY, POSITIVE | INFINITE);
}

TEST(first_nan_of_a_b_c_wins_and_keeps_its_sign) {
    DOUBLE(MADD, 0, QUIET_NAN(1), QUIET_NAN(2), QUIET_NAN(3), QUIET_NAN(1), NOT_A_NUMBER);
    DOUBLE(NMSUB, 0, 1, QUIET_NAN(2), SIGNALLING_NAN(3), QUIET_NAN(2),
           NOT_A_NUMBER | INVALID(PPC_FPSCR_VXSNAN));
    DOUBLE(NMADD, 0, 1, 1, -SIGNALLING_NAN(3), -QUIET_NAN(3),
           NOT_A_NUMBER | INVALID(PPC_FPSCR_VXSNAN));
    SINGLE(MUL, 0, 1, 0, QUIET_NAN(0x3FFFFFFF), QUIET_NAN(0x20000000), NOT_A_NUMBER);
}

TEST(invalid_operations_name_their_cause) {
    const double nan = QUIET_NAN(0);
    DOUBLE(SUB, 0, INFINITY, INFINITY, 0, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXISI));
    DOUBLE(NMADD, 0, INFINITY, 1, 0, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXIMZ));
    DOUBLE(MADD, 0, 0, SIGNALLING_NAN(1), INFINITY, QUIET_NAN(1),
           NOT_A_NUMBER | INVALID(PPC_FPSCR_VXIMZ | PPC_FPSCR_VXSNAN));
    DOUBLE(MSUB, 0, INFINITY, INFINITY, 2, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXISI));
    DOUBLE(DIV, 0, 0, -0.0, 0, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXZDZ));
    DOUBLE(DIV, 0, INFINITY, INFINITY, 0, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXIDI));
    DOUBLE(RSQRTE, 0, 0, -1, 0, nan, NOT_A_NUMBER | INVALID(PPC_FPSCR_VXSQRT));
}

TEST(single_multiplication_sees_25_bits_of_frc) {
    SINGLE(MSUB, 0, 1, 1, 1 + 0x1p-24, 0x1p-24, POSITIVE);
    SINGLE(MSUB, PPC_ROUND_TO_ZERO, 1, 1, 1 + 0x1p-25, 0x1p-24, POSITIVE);
    SINGLE(MSUB, PPC_ROUND_UP, 1, 1, 1 + 0x1p-26, 0, PLUS_ZERO);
    SINGLE(MSUB, 0, 1 + 0x1p-52, 1, 1, 0x1p-52, POSITIVE);
    DOUBLE(MSUB, 0, 1, 1, 1 + 0x1p-52, 0x1p-52, POSITIVE);
    SINGLE(MUL, 0, 0x1p-1000, 0, DBL_MAX, 0x1p24, POSITIVE);
    SINGLE(MUL, 0, 0x1p1000, 0, 0x3p-1074, 0x3p-74, POSITIVE);
}

TEST(single_multiply_add_rounds_once_and_negates_afterwards) {
    const double x = 1 + 0x1p-12; /* Its square is halfway between two singles. */
    SINGLE(MADD, 0, x, 0, x, 1 + 0x1p-11, POSITIVE | TRUNCATED);
    SINGLE(MADD, 0, x, 0x1p-100, x, 1 + 0x1p-11 + 0x1p-23, POSITIVE | INCREMENTED);
    SINGLE(NMADD, PPC_ROUND_UP, x, 0, x, -(1 + 0x1p-11 + 0x1p-23), NEGATIVE | INCREMENTED);
    SINGLE(NMSUB, 0, 2, 4, 2, -0.0, MINUS_ZERO);
}

TEST(overflow_reports_how_the_significand_was_rounded) {
    SINGLE(ADD, 0, FLT_MAX, FLT_MAX, 0, INFINITY, POSITIVE | INFINITE | TRUNCATED | PPC_FPSCR_OX);
    SINGLE(RSP, 0, 0, DBL_MAX, 0, INFINITY, POSITIVE | INFINITE | INCREMENTED | PPC_FPSCR_OX);
}

TEST(non_ieee_mode_flushes_results_but_not_operands) {
    const double almost_normal = 0x1.FFFFFFFp-127;
    SINGLE(RSP, 0, 0, almost_normal, 0, FLT_MIN, POSITIVE | INCREMENTED | PPC_FPSCR_UX);
    SINGLE(RSP, PPC_FPSCR_NI, 0, almost_normal, 0, 0, PLUS_ZERO | TRUNCATED | PPC_FPSCR_UX);
    DOUBLE(MUL, PPC_FPSCR_NI, -DBL_MIN, 0, 0.5, -0.0, MINUS_ZERO | TRUNCATED | PPC_FPSCR_UX);
    SINGLE(MUL, PPC_FPSCR_NI, 0x1p-149, 0, 0x1p49, 0x1p-100, POSITIVE);
    DOUBLE(MUL, PPC_FPSCR_NI, 0x1p-1074, 0, 0x1p74, 0x1p-1000, POSITIVE);
}

TEST(enabled_invalid_and_zero_divide_withhold_the_result) {
    SINGLE(DIV, PPC_FPSCR_VE, 0, 0, 0, OLD, PPC_FPSCR_FEX | INVALID(PPC_FPSCR_VXZDZ));
    SINGLE(DIV, PPC_FPSCR_ZE, 1, 0, 0, OLD, PPC_FPSCR_FEX | RAISED(PPC_FPSCR_ZX));
    SINGLE(DIV, PPC_FPSCR_VE, 1, 0, 0, INFINITY, POSITIVE | INFINITE | RAISED(PPC_FPSCR_ZX));
    DOUBLE(CTIW, PPC_FPSCR_VE, 0, 1e10, 0, OLD, PPC_FPSCR_FEX | INVALID(PPC_FPSCR_VXCVI));
}

TEST(other_enabled_exceptions_deliver_a_result_in_range) {
    const uint32_t trapped = POSITIVE | PPC_FPSCR_FEX;
    SINGLE(MUL, PPC_FPSCR_OE, 0x1p100, 0, 0x1p100, 0x1p8, trapped | RAISED(PPC_FPSCR_OX));
    DOUBLE(MUL, PPC_FPSCR_OE, 0x1p800, 0, 0x1p800, 0x1p64, trapped | RAISED(PPC_FPSCR_OX));
    SINGLE(MUL, PPC_FPSCR_UE, 0x1p-100, 0, 0x1p-100, 0x1p-8, trapped | RAISED(PPC_FPSCR_UX));
    DOUBLE(MUL, PPC_FPSCR_UE, 0x1p-800, 0, 0x1p-800, 0x1p-64, trapped | RAISED(PPC_FPSCR_UX));
    DOUBLE(ADD, PPC_FPSCR_XE, 1, 0x1p-60, 0, 1, trapped | TRUNCATED);
}

TEST(exceptions_stick_and_only_a_new_one_sets_fx) {
    const uint32_t last = PPC_FPSCR_FI | PPC_FPSCR_FR | NOT_A_NUMBER;
    DOUBLE(ADD, PPC_FPSCR_XX, 1, 0x1p-60, 0, 1, POSITIVE | PPC_FPSCR_FI);
    DOUBLE(ADD, PPC_FPSCR_XX | last, 1, 1, 0, 2, POSITIVE | last);
}

TEST(converted_word_is_boxed_in_a_nan_and_leaves_fprf) {
    DOUBLE(CTIW, NEGATIVE, 0, 3.5, 0, -QUIET_NAN(4), INCREMENTED);
    DOUBLE(CTIWZ, PPC_ROUND_UP, 0, 3.5, 0, -QUIET_NAN(3), TRUNCATED);
    DOUBLE(CTIW, 0, 0, -0.25, 0, -QUIET_NAN(0x100000000), TRUNCATED);
    DOUBLE(CTIW, 0, 0, -0x1p31 - 0.5, 0, -QUIET_NAN(0x80000000), TRUNCATED);
    DOUBLE(CTIW, 0, 0, 0x1p31 - 0.5, 0, -QUIET_NAN(0x7FFFFFFF), INVALID(PPC_FPSCR_VXCVI));
    DOUBLE(CTIW, 0, 0, SIGNALLING_NAN(1), 0, -QUIET_NAN(0x80000000),
           INVALID(PPC_FPSCR_VXCVI | PPC_FPSCR_VXSNAN));
}

TEST(estimates_cover_the_whole_range_and_never_set_xx) {
    SINGLE(RES, 0, 0, 1, 0, 0x1.FFFp-1, POSITIVE);
    SINGLE(RES, PPC_ROUND_UP, 0, 1 + 0x1p-15, 0, 0x1.FFEC1Ep-1, POSITIVE | PPC_FPSCR_FI);
    SINGLE(RES, 0, 0, 0x1p127, 0, 0x1.FFFp-128, POSITIVE | DENORMAL);
    SINGLE(RES, 0, 0, 0x1p-140, 0, FLT_MAX, POSITIVE | PPC_FPSCR_FI | RAISED(PPC_FPSCR_OX));
    SINGLE(RES, 0, 0, 0x1p200, 0, 0, PLUS_ZERO | PPC_FPSCR_FI | RAISED(PPC_FPSCR_UX));
    SINGLE(RES, 0, 0, -INFINITY, 0, -0.0, MINUS_ZERO);
    DOUBLE(RSQRTE, 0, 0, 4, 0, 0x1.FFE8p-2, POSITIVE);
    DOUBLE(RSQRTE, 0, 0, 0x1p-1070, 0, 0x1.FFE8p534, POSITIVE);
    DOUBLE(RSQRTE, 0, 0, -0.0, 0, -INFINITY, NEGATIVE | INFINITE | RAISED(PPC_FPSCR_ZX));
    PAIRED(RSQRTE, 0, UNUSED, PAIR(0x1p1000, 4), UNUSED, 0x1.FFE8p-501, 0x1.FFE8p-2, POSITIVE);
}

TEST(paired_operations_choose_their_lanes) {
    const PpcFpr a = {2, -3}, b = {100, 200}, c = {5, 7};
    PAIRED(MADD, 0, a, b, c, 110, 179, POSITIVE);
    PAIRED(MADDS0, 0, a, b, c, 110, 185, POSITIVE);
    PAIRED(MADDS1, 0, a, b, c, 114, 179, POSITIVE);
    PAIRED(MULS0, 0, a, UNUSED, c, 10, -15, POSITIVE);
    PAIRED(MULS1, 0, a, UNUSED, c, 14, -21, POSITIVE);
    PAIRED(SUM0, 0, a, b, c, 202, 7, POSITIVE);
    PAIRED(SUM1, 0, a, b, PAIR(-1 - 0x3p-25, 0), -1 - 0x1p-23, 202, POSITIVE);
}

TEST(both_lanes_raise_exceptions_but_the_first_sets_fprf) {
    PAIRED(DIV, 0, PAIR(0, 1), PAIR(0, 3), UNUSED, QUIET_NAN(0), 1.0F / 3,
           NOT_A_NUMBER | INVALID(PPC_FPSCR_VXZDZ) | INCREMENTED);
    PAIRED(DIV, PPC_FPSCR_ZE, PAIR(-1, 1), PAIR(2, 0), UNUSED, OLD, OLD,
           NEGATIVE | PPC_FPSCR_FEX | RAISED(PPC_FPSCR_ZX));
    PAIRED(DIV, PPC_FPSCR_ZE, PAIR(1, -1), PAIR(0, 2), UNUSED, OLD, OLD,
           PPC_FPSCR_FEX | RAISED(PPC_FPSCR_ZX));
}

TEST(target_may_be_every_source) {
    PpcCpu cpu = {.fpr[9] = {2, 3}};
    ppc_fpu_arithmetic(&cpu, PPC_FPU_MADDS0, PPC_FPU_PAIRED, 9, 9, 9, 9);
    CHECK(((Outcome){cpu.fpr[9], cpu.fpscr}), 6, 9, POSITIVE);
}

int main(void) {
    return RUN_TESTS();
}
