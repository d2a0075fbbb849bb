/* The kit's arithmetic against 64-bit integers and the C library's. */
#include "support/testing.h"

#include <kit/fixed.h>

#include <math.h>

enum { TRIALS = 100000 };

static unsigned seed = 1;

/* Of any sign and number of bits. */
static KitFixed any(void) {
    return (int32_t)((uint32_t)rand_r(&seed) << 16 ^ rand_r(&seed)) >> rand_r(&seed) % 32;
}

static void assert_near(double found, double wanted, double within) {
    if (fabs(found - wanted) > within)
        fail_msg("%.2f is not within %.2f of %.2f", found, within, wanted);
}

TEST(division_is_exact_and_saturates) {
    for (int i = 0; i < TRIALS; i++) {
        KitFixed a = i ? any() : INT32_MIN, b = any();
        int64_t exact = b ? (int64_t)a * KIT_ONE / b : (int64_t)a * INT32_MAX;
        assert_int_equal(kit_div(a, b), MAX(-INT32_MAX, MIN(exact, INT32_MAX)));
    }
}

TEST(roots_round_down) {
    for (int i = 0; i < TRIALS; i++) {
        KitVec a = {any(), any(), any()};
        long double x = a.x, y = a.y, z = a.z, length = sqrtl(x * x + y * y + z * z);
        assert_int_equal(kit_sqrt(a.x), a.x < 0 ? 0 : (int)sqrtl(x * KIT_ONE));
        assert_int_equal(kit_vec_length(a), (int)fminl(length, INT32_MAX));
        assert_near(kit_vec_unit(a).y, length > 0 ? (double)(KIT_ONE * y / length) : 0, 0.6);
    }
}

TEST(functions_are_within_a_step) {
    for (KitAngle angle = -KIT_TURN; angle < 2 * KIT_TURN; angle++) {
        assert_near(kit_sin(angle), KIT_ONE * sin(2 * M_PI * angle / KIT_TURN), 0.51);
        assert_near(kit_cos(angle), KIT_ONE * cos(2 * M_PI * angle / KIT_TURN), 0.51);
    }
    for (int i = 0; i < TRIALS; i++) {
        KitFixed y = any(), x = any(), power = any();
        assert_near(kit_atan2(y, x), KIT_TURN * atan2(y, x) / (2 * M_PI), 1);
        double exact = fmin(KIT_ONE * exp2((double)power / KIT_ONE), INT32_MAX);
        assert_near(kit_exp2(power), exact, 0.6 + exact * 1e-7);
    }
}

static void assert_at(KitVec found, KitVec wanted) {
    assert_near(kit_vec_length(kit_vec_sub(found, wanted)), 0, 32);
}

TEST(matrices_are_right_handed) {
    KitMatrix turn = kit_matrix_turn(KIT_VEC(0, 0, 1), KIT_DEGREES(90));
    KitMatrix place = kit_matrix_place(KIT_VEC(5, 0, 0), 2 * KIT_ONE);
    KitMatrix both = kit_matrix_mul(&place, &turn);
    assert_at(kit_matrix_point(&both, KIT_VEC(1, 0, 3)), KIT_VEC(5, 2, 6));
    assert_at(kit_matrix_direction_back(&turn, KIT_VEC(0, 1, 0)), KIT_VEC(1, 0, 0));
    turn = kit_matrix_turn(kit_vec_unit(KIT_VEC(1, 1, 1)), KIT_DEGREES(120));
    assert_at(kit_matrix_point(&turn, KIT_VEC(1, 2, 3)), KIT_VEC(3, 1, 2));
    KitMatrix look = kit_matrix_look(KIT_VEC(4, 1, 0), KIT_VEC(0, 1, 0), KIT_VEC(0, 1, 0));
    assert_at(kit_matrix_point(&look, KIT_VEC(0, 2, -3)), KIT_VEC(3, 1, -4));
}

int main(void) {
    return RUN_TESTS();
}
