/* Where the Gekko's arithmetic differs from a host's. This program never reads FPSCR, so it runs
 * as games do, without the status bits. */
#include "check.h"

#include <string.h>

typedef void WideKernel(const u64 operands[3], u64 lanes[2], const float *poison);
WideKernel wide_fadd, wide_fsub, wide_fmul, wide_fdiv, wide_fmadd, wide_fnmadd, wide_fsel, wide_fmr,
    wide_fctiw, wide_fctiwz, wide_frsp, wide_fmuls;
typedef void NarrowKernel(const u32 operands[6], u32 lanes[2]);
NarrowKernel narrow_fadds, narrow_fsubs, narrow_fmuls, narrow_fdivs, narrow_fmadds, narrow_fnmsubs,
    narrow_ps_add, narrow_ps_sub, narrow_ps_mul, narrow_ps_div, narrow_ps_madd, narrow_ps_nmsub;
void set_mode(u32 mode);
float divide_in_two_modes(float a, float b);
void copy_and_negate(const u32 *in, u32 out[2]);
u8 *dequantise(const void *packed, float out[4], u32 pair_size);
u8 *quantise(void *packed, const float in[4], u32 pair_size);

typedef enum Mode { NEAREST, TO_ZERO, UP, DOWN, NON_IEEE } Mode;

/* A kernel runs this often for each case, so that all of them turn hot. */
enum { REPEATS = 1000, PASSES = 6 };

#define ONE 0x3ff0000000000000
#define THREE 0x4008000000000000
#define INFINITE 0x7ff0000000000000
#define NAN_WITH(payload) (0x7ff8000000000000 | (u64)(payload) << 32)
#define NEGATIVE(bits) ((bits) | 0x8000000000000000)
#define INTEGER(word) (0xfff8000000000000 | (word))
#define POISON 0x4045000000000000 /* 42 */

static const struct {
    WideKernel *kernel;
    Mode mode;
    u64 operands[3], result;
    bool fills_both;
} wide_cases[] = {
    /* A single result goes to both lanes, and a double leaves the second alone. */
    {wide_fmuls, NEAREST, {ONE, THREE}, THREE, true},
    {wide_frsp, NEAREST, {0x3ff0000010000001}, 0x3ff0000020000000, true},
    {wide_fmul, NEAREST, {ONE, THREE}, THREE, false},
    {wide_fmr, NEAREST, {0x7ff0000000000001}, 0x7ff0000000000001, false},
    /* The second factor alone is first rounded to 25 bits, which here makes a tie. */
    {wide_fmuls, NEAREST, {ONE, 0x3ff0000010000001}, ONE, true},
    {wide_fmuls, NEAREST, {0x3ff0000010000001, ONE}, 0x3ff0000020000000, true},
    /* (1 + e)(1 - e) - 1 is -e squared only if it is fused. */
    {wide_fmadd, NEAREST, {ONE + 1, ONE - 2, NEGATIVE(ONE)}, 0xb970000000000000, false},
    {wide_fdiv, NEAREST, {ONE, THREE}, 0x3fd5555555555555, false},
    {wide_fdiv, UP, {ONE, THREE}, 0x3fd5555555555556, false},
    {wide_fdiv, DOWN, {NEGATIVE(ONE), THREE}, 0xbfd5555555555556, false},
    {wide_fdiv, TO_ZERO, {NEGATIVE(ONE), THREE}, 0xbfd5555555555555, false},
    {wide_fsub, DOWN, {ONE, ONE}, NEGATIVE(0), false},
    /* The sum is rounded before it is negated. */
    {wide_fnmadd, UP, {ONE, ONE, 1}, NEGATIVE(ONE + 1), false},
    {wide_fnmadd, NEAREST, {ONE, ONE, NEGATIVE(ONE)}, NEGATIVE(0), false},
    /* A new NaN is positive; an old one passes on from frA, then frB, then frC. */
    {wide_fsub, NEAREST, {INFINITE, INFINITE}, NAN_WITH(0), false},
    {wide_fadd, NEAREST, {NAN_WITH(1), INFINITE + 2}, NAN_WITH(1), false},
    {wide_fadd, NEAREST, {ONE, INFINITE + 2}, NAN_WITH(0) + 2, false},
    {wide_fmadd, NEAREST, {ONE, NAN_WITH(1), NAN_WITH(2)}, NAN_WITH(2), false},
    {wide_fnmadd, NEAREST, {NAN_WITH(1), ONE, ONE}, NAN_WITH(1), false},
    {wide_fsel, NEAREST, {NAN_WITH(0), ONE, THREE}, THREE, false},
    {wide_fsel, NEAREST, {NEGATIVE(0), ONE, THREE}, ONE, false},
    {wide_fmul, NEAREST, {0x0010000000000000, 0x3fe0000000000000}, 0x0008000000000000, false},
    {wide_fmul, NON_IEEE, {0x0010000000000000, 0x3fe0000000000000}, 0, false},
    /* 2.5, 2 to the 40th and a NaN as integers. */
    {wide_fctiw, NEAREST, {0x4004000000000000}, INTEGER(2), false},
    {wide_fctiw, UP, {0x4004000000000000}, INTEGER(3), false},
    {wide_fctiwz, UP, {0x4004000000000000}, INTEGER(2), false},
    {wide_fctiwz, NEAREST, {0x4270000000000000}, INTEGER(0x7fffffff), false},
    {wide_fctiwz, NEAREST, {NAN_WITH(0)}, INTEGER(0x80000000), false},
};

static void check_wide(u64 got, u64 want) {
    CHECK_EQUAL(got >> 32, want >> 32);
    CHECK_EQUAL(got, want);
}

static void doubles(u32 round) {
    static const float poison = 42;
    __typeof__(wide_cases[0]) *test = &wide_cases[round % COUNT(wide_cases)];
    u64 lanes[2];
    set_mode(test->mode);
    for (u32 i = 0; i < REPEATS; i++)
        test->kernel(test->operands, lanes, &poison);
    set_mode(NEAREST);
    check_wide(lanes[0], test->result);
    check_wide(lanes[1], test->fills_both ? test->result : POISON);
}

enum { HALF = 0x3f000000, UNIT = 0x3f800000, FOUR = 0x40800000, TRIPLE = 0x40400000 };
enum { LEAST_NORMAL = 0x00800000, GREATEST = 0x7f7fffff, ENDLESS = 0x7f800000, QUIET = 0x7fc00000 };

static const struct {
    NarrowKernel *scalar, *paired;
    Mode mode;
    u32 operands[3], result;
} narrow_cases[] = {
    {narrow_fdivs, narrow_ps_div, NEAREST, {UNIT, TRIPLE}, 0x3eaaaaab},
    {narrow_fdivs, narrow_ps_div, TO_ZERO, {UNIT, TRIPLE}, 0x3eaaaaaa},
    {narrow_fadds, narrow_ps_add, UP, {UNIT, 1}, UNIT + 1},
    {narrow_fsubs, narrow_ps_sub, DOWN, {UNIT, 1}, UNIT - 1},
    {narrow_fmuls, narrow_ps_mul, NEAREST, {GREATEST, FOUR}, ENDLESS},
    {narrow_fmuls, narrow_ps_mul, TO_ZERO, {GREATEST, FOUR}, GREATEST},
    /* The product is a tie, which an addend too small for a double breaks. */
    {narrow_fmadds, narrow_ps_madd, NEAREST, {0x3f800800, 0x3f800800, 0x21800000}, 0x3f801001},
    {narrow_fnmsubs, narrow_ps_nmsub, NEAREST, {UNIT, UNIT, UNIT}, 0x80000000},
    {narrow_fmuls, narrow_ps_mul, NEAREST, {0, ENDLESS}, QUIET},
    {narrow_fdivs, narrow_ps_div, NEAREST, {0, 0}, QUIET},
    {narrow_fsubs, narrow_ps_sub, NEAREST, {UNIT, ENDLESS + 5}, QUIET + 5},
    {narrow_fmuls, narrow_ps_mul, NEAREST, {QUIET + 1, QUIET + 2}, QUIET + 1},
    {narrow_fmadds, narrow_ps_madd, NEAREST, {UNIT, QUIET + 1, QUIET + 2}, QUIET + 2},
    {narrow_fnmsubs, narrow_ps_nmsub, NEAREST, {UNIT, UNIT, QUIET + 3}, QUIET + 3},
    /* Non-IEEE mode flushes results, but not operands. */
    {narrow_fmuls, narrow_ps_mul, NEAREST, {LEAST_NORMAL, HALF}, LEAST_NORMAL / 2},
    {narrow_fmuls, narrow_ps_mul, NON_IEEE, {LEAST_NORMAL, HALF}, 0},
    {narrow_fmuls, narrow_ps_mul, NON_IEEE, {LEAST_NORMAL / 2, FOUR}, 2 * LEAST_NORMAL},
};

/* A paired case takes each lane in turn, while the other works on ones. */
static void singles(u32 round) {
    __typeof__(narrow_cases[0]) *test = &narrow_cases[round % COUNT(narrow_cases)];
    u32 lane = round / COUNT(narrow_cases) % 2;
    u32 alike[6], mixed[6], scalar[2], paired[2];
    for (u32 i = 0; i < COUNT(alike); i++) {
        alike[i] = test->operands[i / 2];
        mixed[i] = i % 2 == lane ? alike[i] : UNIT;
    }
    set_mode(test->mode);
    for (u32 i = 0; i < REPEATS; i++) {
        test->scalar(alike, scalar);
        test->paired(mixed, paired);
    }
    set_mode(NEAREST);
    CHECK_EQUAL(scalar[0], test->result);
    CHECK_EQUAL(scalar[1], test->result);
    CHECK_EQUAL(paired[lane], test->result);
    check_trace(paired[!lane]);
}

static void copies(u32 round) {
    static const u32 patterns[] = {UNIT, ENDLESS + 1, QUIET + 1, 1, LEAST_NORMAL - 1, 0};
    const u32 *pattern = &patterns[round % COUNT(patterns)];
    u32 out[2];
    copy_and_negate(pattern, out);
    CHECK_EQUAL(out[0], *pattern);
    CHECK_EQUAL(out[1], *pattern | 0x80000000);
    CHECK(divide_in_two_modes(1, 3) == 0x1p-25f);
}

__attribute__((noinline)) static u32 steps_until_zero(float value, float factor) {
    u32 steps = 0;
    for (; value != 0; steps++)
        value *= factor;
    return steps;
}

/* The value overflows, and its difference from itself then is a NaN that the loop carries on. */
__attribute__((noinline)) static float drift(float value, u32 steps) {
    float total = 0;
#pragma nounroll
    while (steps--) {
        float next = value * 4;
        total += next - value * 3;
        value = next;
    }
    return total;
}

static void loops(u32 round) {
    static volatile float one = 1, half = 0.5f;
    set_mode(round % 2 ? NON_IEEE : NEAREST);
    CHECK_EQUAL(steps_until_zero(one, half), round % 2 ? 127 : 150);
    float total = drift(one, 60 + round % 10);
    set_mode(NEAREST);
    u32 bits;
    memcpy(&bits, &total, sizeof bits);
    check_trace(bits);
    CHECK_EQUAL(bits == QUIET, round % 10 > 4);
    CHECK_EQUAL(total > 0, round % 10 <= 4);
}

static const struct {
    u32 type, size;
    s32 least, most;
} formats[] = {{4, 1, 0, 255}, {5, 2, 0, 65535}, {6, 1, -128, 127}, {7, 2, -32768, 32767}};

static s32 element(const u8 *packed, u32 size, bool is_signed) {
    s32 first = is_signed ? (s8)packed[0] : packed[0];
    return size == 1 ? first : first * 256 + packed[1];
}

static void set_quantiser(u32 type, s32 scale) {
    u32 half = (scale & 63) << 8 | type;
    GEKKO_WRITE_SPR(SPR_GQR0 + 3, half << 16 | half);
}

/* Every type at every scale: stores truncate and saturate, and a lone load fills in a one. */
static void quantised_integers(u32 round) {
    enum { UNTOUCHED = 0xa5 };
    __typeof__(formats[0]) *format = &formats[round % COUNT(formats)];
    s32 scale = (s32)(round / COUNT(formats) % 64) - 32;
    u32 size = format->size, step_bits = (127 - scale) << 23;
    float step;
    memcpy(&step, &step_bits, sizeof step);
    set_quantiser(format->type, scale);

    s32 inside = format->least + (s32)(round * 7919 % (u32)(format->most - format->least));
    const float in[4] = {((float)inside + (inside < 0 ? -0.75f : 0.75f)) * step, 1e6f * step,
                         -1e6f * step, 0};
    const s32 stored[3] = {inside, format->most, format->least};
    _Alignas(4) u8 packed[8];
    float out[4];
    memset(packed, UNTOUCHED, sizeof packed);
    CHECK_EQUAL(quantise(packed, in, 2 * size), packed + 2 * size);
    CHECK_EQUAL(packed[3 * size], UNTOUCHED);
    CHECK_EQUAL(dequantise(packed, out, 2 * size), packed + 2 * size);
    for (u32 i = 0; i < COUNT(stored); i++) {
        CHECK_EQUAL(element(packed + i * size, size, format->least < 0), stored[i]);
        CHECK(out[i] == (float)stored[i] * step);
    }
    CHECK(out[3] == 1);
}

/* Floats ignore the scale, and a denormal is stored as zero. */
static void quantised_floats(u32 round) {
    const float in[4] = {(float)round, 0x1p-140f, -2.5f, 9};
    float packed[4] = {0, 0, 0, 7}, out[4];
    set_quantiser(0, (s32)round);
    quantise(packed, in, 8);
    dequantise(packed, out, 8);
    CHECK(packed[0] == in[0] && packed[1] == 0 && packed[2] == in[2] && packed[3] == 7);
    CHECK(out[0] == in[0] && out[2] == in[2] && out[3] == 1);
}

/* Nearly every program leaves qr0 at floats, but it is a register like the others. */
static void quantised_through_qr0(u32 round) {
    enum { LOAD_BYTES = 4 << 16 };
    static const u32 operands[6] = {0x01000000, 0, 0x03000000};
    u32 lanes[2];
    GEKKO_WRITE_SPR(SPR_GQR0, round % 2 ? LOAD_BYTES : 0);
    narrow_ps_add(operands, lanes);
    GEKKO_WRITE_SPR(SPR_GQR0, 0);
    CHECK_EQUAL(lanes[0], round % 2 ? FOUR : 0x03080000);
}

int main(void) {
    RUN(doubles, PASSES * COUNT(wide_cases));
    RUN(singles, PASSES * COUNT(narrow_cases));
    RUN(copies, 20000);
    RUN(loops, 1000);
    RUN(quantised_integers, 20000);
    RUN(quantised_floats, 2000);
    RUN(quantised_through_qr0, 2000);
    return check_finish();
}
