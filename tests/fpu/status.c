/* Comparisons, and the instructions that read and write FPSCR. */
#include "fpu/fpu_test.h"

#define WORD(opcode, operands) (63U << 26 | (operands) | (opcode) << 1)
#define MFFS(d) WORD(583, (d) << 21)
#define MTFSF(fields, b) WORD(711, (fields) << 17 | (b) << 11)
#define MTFSFI(field, value) WORD(134, (field) << 23 | (value) << 12)
#define MTFSB0(bit) WORD(70, __builtin_clz(bit) << 21)
#define MTFSB1(bit) WORD(38, __builtin_clz(bit) << 21)
#define MCRFS(target, source) WORD(64, (target) << 23 | (source) << 18)

static uint32_t cr_field(const PpcCpu *cpu, unsigned field) {
    const uint8_t *bits = cpu->cr + 4 * field;
    return bits[0] << 3 | bits[1] << 2 | bits[2] << 1 | bits[3];
}

static uint32_t compare(uint32_t fpscr, double a, double b, bool ordered) {
    PpcCpu cpu = {.fpscr = fpscr};
    ppc_fpu_compare(&cpu, 5, a, b, ordered);
    assert_int_equal(cr_field(&cpu, 5) * PPC_FPSCR_FU, cpu.fpscr & PPC_FPSCR_FPCC);
    return cpu.fpscr;
}

/* f1 holds all ones. */
static uint32_t after(uint32_t fpscr, uint32_t word) {
    PpcCpu cpu = {.fpscr = fpscr, .fpr[1].ps0 = cpu_double_from_bits(UINT64_MAX)};
    ppc_fpu_move_fpscr(&cpu, word);
    return cpu.fpscr;
}

TEST(comparison_orders_numbers_as_the_host_does) {
    const double values[] = {-INFINITY, -2, -1, -0x1p-1074, -0.0, 0, 0x1p-1074, 1, 2, INFINITY};
    const size_t count = sizeof values / sizeof *values;
    for (size_t i = 0; i < count * count; i++) {
        double a = values[i / count], b = values[i % count];
        assert_int_equal(compare(0, a, b, true), a < b   ? PPC_FPSCR_FL
                                                 : a > b ? PPC_FPSCR_FG
                                                         : PPC_FPSCR_FE);
    }
}

TEST(comparison_leaves_the_class_and_rounding_bits) {
    const uint32_t kept = PPC_FPSCR_C | PPC_FPSCR_FR | PPC_FPSCR_FI;
    assert_int_equal(compare(kept | PPC_FPSCR_FPCC, 1, 2, false), kept | PPC_FPSCR_FL);
}

TEST(nans_are_unordered_and_may_be_invalid) {
    const uint32_t signalled = PPC_FPSCR_FU | INVALID(PPC_FPSCR_VXSNAN);
    assert_int_equal(compare(0, QUIET_NAN(0), 1, false), PPC_FPSCR_FU);
    assert_int_equal(compare(0, 1, QUIET_NAN(0), true), PPC_FPSCR_FU | INVALID(PPC_FPSCR_VXVC));
    assert_int_equal(compare(0, 1, SIGNALLING_NAN(1), false), signalled);
    assert_int_equal(compare(0, SIGNALLING_NAN(1), 1, true), signalled | PPC_FPSCR_VXVC);
    assert_int_equal(compare(PPC_FPSCR_VE, SIGNALLING_NAN(1), 1, true),
                     signalled | PPC_FPSCR_VE | PPC_FPSCR_FEX);
}

TEST(mffs_boxes_the_register_in_ps0) {
    PpcCpu cpu = {.fpscr = PPC_ROUND_DOWN, .fpr[30] = {1, 2}};
    ppc_fpu_move_fpscr(&cpu, MFFS(30));
    assert_same_double(cpu.fpr[30].ps0, -QUIET_NAN(3));
    assert_same_double(cpu.fpr[30].ps1, 2);
}

TEST(field_moves_write_only_the_chosen_fields) {
    assert_int_equal(after(0, MTFSF(0x09, 1)), PPC_FPSCR_FPCC | 0xF);
    assert_int_equal(after(0, MTFSF(0xFF, 1)), ~(uint32_t)PPC_FPSCR_RESERVED);
    assert_int_equal(after(PPC_FPSCR_VE | 3, MTFSFI(7, 4)), PPC_FPSCR_VE | PPC_FPSCR_NI);
}

TEST(summary_bits_follow_the_others_and_cannot_be_written) {
    assert_int_equal(after(0, MTFSF(0x80, 1)), RAISED(PPC_FPSCR_OX));
    assert_int_equal(after(0, MTFSB1(PPC_FPSCR_VX)), 0);
    assert_int_equal(after(PPC_FPSCR_ZX, MTFSB1(PPC_FPSCR_ZE)),
                     PPC_FPSCR_ZX | PPC_FPSCR_ZE | PPC_FPSCR_FEX);
    assert_int_equal(after(INVALID(PPC_FPSCR_VXISI), MTFSB0(PPC_FPSCR_VXISI)), PPC_FPSCR_FX);
}

TEST(of_the_moves_only_mtfsb1_implies_fx) {
    assert_int_equal(after(0, MTFSB1(PPC_FPSCR_VXSOFT)), INVALID(PPC_FPSCR_VXSOFT));
    assert_int_equal(after(PPC_FPSCR_OX, MTFSB1(PPC_FPSCR_OX)), PPC_FPSCR_OX);
    assert_int_equal(after(0, MTFSFI(1, 8)), PPC_FPSCR_UX);
}

TEST(mcrfs_clears_the_exceptions_that_it_copies) {
    PpcCpu cpu = {.fpscr = INVALID(PPC_FPSCR_VXVC) | PPC_FPSCR_FI};
    ppc_fpu_move_fpscr(&cpu, MCRFS(6, 3));
    assert_int_equal(cr_field(&cpu, 6), 0xA);
    assert_int_equal(cpu.fpscr, PPC_FPSCR_FX | PPC_FPSCR_FI);
}

int main(void) {
    return RUN_TESTS();
}
