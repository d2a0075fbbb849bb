/* Loads, stores and moves between the formats. */
#include "fpu/fpu_test.h"

#include <float.h>

#define FORM(opcode, d, a, b, low) ((opcode) << 26 | (d) << 21 | (a) << 16 | (b) << 11 | (low))
#define PS_MR(d, b) FORM(4U, d, 0, b, 72 << 1)
#define PS_ADD(d, a, b) FORM(4U, d, a, b, 21 << 1)
#define PS_CMPU0(field, a, b) FORM(4U, (field) << 2, a, b, 0)
#define PSQ_L(d) FORM(56U, d, 1, 0, 0)
#define PSQ_LX(d) FORM(4U, d, 1, 0, 6 << 1)
#define LFD(d) FORM(50U, d, 1, 0, 0)

static double to_ps0(double value, PpcRounding rounding) {
    return cpu_double_from_bits(ppc_move_to_ps0(cpu_double_bits(value), rounding));
}

TEST(any_single_survives_a_load_and_a_store) {
    unsigned short seed[3] = {4};
    for (int i = 0; i < 200000; i++) {
        uint32_t single = (uint32_t)random_bits(seed);
        assert_int_equal(ppc_store_single(ppc_load_single(single)), single);
    }
    assert_int_equal(ppc_load_single(1), cpu_double_bits(0x1p-149));
    assert_int_equal(ppc_load_single(0x7F800001), cpu_double_bits(SIGNALLING_NAN(0x20000000)));
}

TEST(stores_truncate_and_let_the_exponent_wrap) {
    assert_int_equal(ppc_store_single(cpu_double_bits(2 - 0x1p-52)), 0x3FFFFFFF);
    assert_int_equal(ppc_store_single(cpu_double_bits(-0x1.Fp-148)), 0x80000003);
    assert_int_equal(ppc_store_single(cpu_double_bits(0x1p129)), 0x40000000);
}

TEST(paired_stores_flush_denormals) {
    assert_int_equal(ppc_store_paired(cpu_double_bits(-0x1p-127)), PPC_SINGLE_SIGN);
    assert_int_equal(ppc_store_paired(cpu_double_bits(FLT_MIN)), 0x00800000);
}

TEST(paired_moves_round_into_ps0_and_truncate_into_ps1) {
    assert_same_double(to_ps0(1 + 0x1p-24, PPC_ROUND_NEAREST), 1);
    assert_same_double(to_ps0(1 + 0x3p-24, PPC_ROUND_NEAREST), 1 + 0x1p-22);
    assert_same_double(to_ps0(-1 - 0x1p-52, PPC_ROUND_DOWN), -1 - 0x1p-23);
    assert_same_double(to_ps0(-1 - 0x1p-52, PPC_ROUND_UP), -1);
    assert_same_double(to_ps0(0x1p500, PPC_ROUND_NEAREST), 0x1p500);
    assert_same_double(to_ps0(DBL_MAX, PPC_ROUND_NEAREST), INFINITY);
    assert_same_double(to_ps0(QUIET_NAN(0x1FFFFFFF), PPC_ROUND_UP), QUIET_NAN(0));
    assert_int_equal(ppc_move_to_ps1(cpu_double_bits(DBL_MAX)), cpu_double_bits(0x1.FFFFFEp1023));
}

TEST(only_a_value_that_a_move_rounds_away_is_unnormal) {
    const uint64_t tiny = cpu_double_bits(-0x1p-1074), small = cpu_double_bits(0x1p-1030);
    assert_true(ppc_moves_to_unnormal(tiny, ppc_move_to_ps1(tiny)));
    assert_false(ppc_moves_to_unnormal(small, ppc_move_to_ps1(small)));
    assert_false(ppc_moves_to_unnormal(PPC_DOUBLE_SIGN, PPC_DOUBLE_SIGN));
}

TEST(lfd_leaks_only_between_paired_calculations_on_its_register) {
    assert_true(ppc_lfd_leaks(PS_MR(8, 2), LFD(8), PS_ADD(1, 2, 8)));
    assert_false(ppc_lfd_leaks(PS_MR(7, 2), LFD(8), PS_ADD(1, 2, 8)));
    assert_false(ppc_lfd_leaks(PS_MR(8, 2), LFD(8), PS_ADD(8, 2, 3)));
    assert_false(ppc_lfd_leaks(PS_CMPU0(2, 1, 1), LFD(8), PS_ADD(1, 2, 8)));
    assert_false(ppc_lfd_leaks(PSQ_L(8), LFD(8), PS_ADD(1, 2, 8)));
    assert_false(ppc_lfd_leaks(PSQ_LX(8), LFD(8), PS_ADD(1, 2, 8)));
}

int main(void) {
    return RUN_TESTS();
}
