/* The vector unit, against the same arithmetic done a lane at a time in wide numbers. */
#include "rsp/bench.h"

#include <math.h>

enum { ROUNDS = 2000, VS = 1, VT = 2, VD = 3, BASE = 4 };

static Bench bench;
static unsigned seed = 1;

static RspVectorUnit scramble(RspChip *chip) {
    RspVectorUnit *unit = &chip->core.vector;
    RspLanes *all[] = {&unit->registers[VS], &unit->registers[VT], &unit->high, &unit->middle,
                       &unit->low};
    for (unsigned lane = 0; lane < 8; lane++) {
        for (size_t i = 0; i < COUNT_OF(all); i++)
            (*all[i])[lane] = bench_random_lane(&seed);
        unit->carry[lane] = -(rand_r(&seed) % 2);
    }
    return *unit;
}

static int64_t wrap(int64_t value) {
    return (int64_t)((uint64_t)value << 16) >> 16;
}

static int64_t accumulator(const RspVectorUnit *unit, unsigned lane) {
    return wrap((int64_t)unit->high[lane] << 32 | (int64_t)unit->middle[lane] << 16 |
                unit->low[lane]);
}

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return MAX(least, MIN(value, most));
}

static uint16_t result_of(char kind, int64_t sum) {
    if (kind == 's')
        return clamp(sum >> 16, INT16_MIN, INT16_MAX);
    if (kind == 'u')
        return sum < 0 ? 0 : sum > INT32_MAX ? UINT16_MAX : sum >> 16;
    return clamp(sum, INT32_MIN, INT32_MAX);
}

TEST(products_fill_48_bits_and_are_clamped) {
    static const struct {
        RspOp fresh, adding;
        bool s_signed, t_signed;
        int shift, rounding;
        char result;
    } rows[] = {
        {RSP_OP_vmulf, RSP_OP_vmacf, true, true, 1, 0x8000, 's'},
        {RSP_OP_vmulu, RSP_OP_vmacu, true, true, 1, 0x8000, 'u'},
        {RSP_OP_vmudl, RSP_OP_vmadl, false, false, -16, 0, 'l'},
        {RSP_OP_vmudm, RSP_OP_vmadm, true, false, 0, 0, 's'},
        {RSP_OP_vmudn, RSP_OP_vmadn, false, true, 0, 0, 'l'},
        {RSP_OP_vmudh, RSP_OP_vmadh, true, true, 16, 0, 's'},
    };
    RspChip *chip = bench_reset(&bench);
    for (unsigned round = 0; round < ROUNDS * COUNT_OF(rows); round++) {
        __auto_type row = &rows[round % COUNT_OF(rows)];
        bool adds = rand_r(&seed) % 2;
        RspVectorUnit before = scramble(chip);
        bench_run(chip, VECTOR(adds ? row->adding : row->fresh, VD, VS, VT, 0));
        for (unsigned lane = 0; lane < 8; lane++) {
            uint16_t s = before.registers[VS][lane], t = before.registers[VT][lane];
            int64_t product =
                (int64_t)(row->s_signed ? (int16_t)s : s) * (row->t_signed ? (int16_t)t : t);
            product = row->shift < 0 ? product >> -row->shift : product * (1 << row->shift);
            int64_t sum = wrap(product + (adds ? accumulator(&before, lane) : row->rounding));
            assert_int_equal(accumulator(&chip->core.vector, lane), sum);
            assert_int_equal(chip->core.vector.registers[VD][lane], result_of(row->result, sum));
        }
    }
}

TEST(sums_take_the_carry_and_saturate) {
    RspChip *chip = bench_reset(&bench);
    for (unsigned round = 0; round < ROUNDS; round++) {
        int sign = round % 2 ? 1 : -1;
        RspVectorUnit before = scramble(chip), *after = &chip->core.vector;
        bench_run(chip, VECTOR(sign > 0 ? RSP_OP_vadd : RSP_OP_vsub, VD, VS, VT, 0));
        for (unsigned lane = 0; lane < 8; lane++) {
            int sum = (int16_t)before.registers[VS][lane] +
                      sign * ((int16_t)before.registers[VT][lane] + (before.carry[lane] & 1));
            assert_int_equal(after->low[lane], (uint16_t)sum);
            assert_int_equal((int16_t)after->registers[VD][lane], clamp(sum, INT16_MIN, INT16_MAX));
            assert_int_equal(after->carry[lane], 0);
        }
    }
}

TEST(clipping_holds_a_number_between_a_bound_and_its_negation) {
    RspChip *chip = bench_reset(&bench);
    RspVectorUnit *unit = &chip->core.vector;
    for (unsigned round = 0; round < ROUNDS; round++) {
        scramble(chip);
        unit->registers[VT] &= INT16_MAX;
        bench_run(chip, VECTOR(RSP_OP_vch, VD, VS, VT, 0));
        for (unsigned lane = 0; lane < 8; lane++) {
            int16_t s = unit->registers[VS][lane], t = unit->registers[VT][lane];
            assert_int_equal((int16_t)unit->registers[VD][lane], clamp(s, -t, t));
            assert_int_equal(unit->compared[lane] & 1, s < 0 && s <= -t);
            assert_int_equal(unit->clipped[lane] & 1, s >= t);
        }
    }
}

TEST(an_element_repeats_lanes) {
    static const char *const patterns[] = {
        [0] = "01234567", [3] = "11335577", [6] = "22226666", [13] = "55555555"};
    RspChip *chip = bench_reset(&bench);
    chip->core.vector.registers[VT] = RSP_LANE_NUMBERS + '0';
    for (unsigned element = 0; element < COUNT_OF(patterns); element++) {
        bench_run(chip, VECTOR(RSP_OP_vor, VD, 0, VT, element));
        for (unsigned lane = 0; patterns[element] && lane < 8; lane++)
            assert_int_equal(chip->core.vector.registers[VD][lane], patterns[element][lane]);
    }
}

TEST(the_divider_is_good_to_eight_bits) {
    RspChip *chip = bench_reset(&bench);
    RspLanes *registers = chip->core.vector.registers;
    for (unsigned round = 0; round < ROUNDS; round++) {
        bool root = round % 2;
        uint32_t input = 1 + (rand_r(&seed) >> (12 + round / 2 % 19));
        registers[VT] = (RspLanes){input >> 16, input};
        bench_run(chip, VECTOR(RSP_OP_vrcph, VD, 0, VT, 0),
                  VECTOR(root ? RSP_OP_vrsql : RSP_OP_vrcpl, VD, 1, VT, 1),
                  VECTOR(RSP_OP_vrcph, VD, 0, VT, 0));
        double result = (uint32_t)registers[VD][0] << 16 | registers[VD][1];
        assert_true(fabs(result * (root ? sqrt(input) : input) / 0x1p31 - 1) < 0x1p-8);
    }
}

TEST(two_halves_move_a_register_from_and_to_any_address) {
    RspChip *chip = bench_reset(&bench);
    for (uint32_t address = RSP_MEMORY_SIZE - 32; address < RSP_MEMORY_SIZE; address++) {
        RspLanes lanes = scramble(chip).registers[VS];
        chip->core.scalar.registers[BASE] = address;
        bench_run(chip, TRANSFER(sqv, VS, 0, BASE), TRANSFER(srv, VS, 0, BASE) | 1,
                  TRANSFER(lqv, VT, 0, BASE), TRANSFER(lrv, VT, 0, BASE) | 1,
                  TRANSFER(ldv, VD, 0, BASE), TRANSFER(ldv, VD, 8, BASE) | 1);
        for (unsigned i = 0; i < 16; i++)
            assert_int_equal(chip->dmem[(address + i) % RSP_MEMORY_SIZE],
                             (uint8_t)(lanes[i / 2] >> (i % 2 ? 0 : 8)));
        assert_memory_equal(&chip->core.vector.registers[VT], &lanes, sizeof lanes);
        assert_memory_equal(&chip->core.vector.registers[VD], &lanes, sizeof lanes);
    }
}

TEST(diagonals_transpose_a_matrix) {
    RspChip *chip = bench_reset(&bench);
    RspLanes *registers = chip->core.vector.registers;
    for (uint16_t row = 0; row < 8; row++)
        registers[row] = RSP_LANE_NUMBERS + (uint16_t)(row << 8);
    for (unsigned i = 0; i < 8; i++)
        bench_run(chip, TRANSFER(stv, 0, 2 * i, 0), TRANSFER(ltv, 8, (16 - 2 * i) % 16, 0));
    for (unsigned i = 0; i < 64; i++)
        assert_int_equal(registers[8 + i / 8][i % 8], registers[i % 8][i / 8]);
}

int main(void) {
    return RUN_TESTS();
}
