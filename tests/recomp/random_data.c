/* The data that random programs read. */
#include "recomp/generator.h"

#include "cpu/ppc/meaning_float.h"
#include "fpu/fpu_test.h"

#define PICK(seed, list) (list)[random_below(seed, COUNT_OF(list))]

static uint8_t *any_place(Rig *rig, unsigned short seed[3], unsigned area, unsigned size) {
    return rig_at(rig, RIG_DATA + area + size * random_below(seed, AREA_SIZE / size));
}

static uint32_t any_integer(unsigned short seed[3]) {
    static const uint32_t edges[] = {0, 1, 31, 32, 0xFFFF, INT32_MAX, 1U << 31, UINT32_MAX};
    return random_below(seed, 3) ? (uint32_t)random_bits(seed) : PICK(seed, edges);
}

static double ordinary_number(unsigned short seed[3]) {
    return (erand48(seed) - 0.2) * (1 << random_below(seed, 8));
}

/* Types 1 to 3 are reserved, and stand for floats. */
static uint32_t any_gqr(unsigned short seed[3]) {
    return (uint32_t)random_bits(seed) & (random_below(seed, 4) ? 0x03070307 : 0x3F073F07);
}

void random_data(Rig *rig, uint64_t number) {
    unsigned short seed[3] = {1, (unsigned short)number, (unsigned short)(number >> 16)};
    for (uint32_t at = RIG_DATA; at < RIG_DATA + 2 * AREA_SIZE; at += 4) {
        uint32_t mirror = random_below(seed, 8) ? 0 : RIG_UNCACHED;
        double number64 = ordinary_number(seed);
        store_be32(rig_at(rig, at + AREA_INTEGERS), any_integer(seed));
        store_be32(rig_at(rig, at + AREA_SINGLES), cpu_float_bits((float)ordinary_number(seed)));
        store_be64(rig_at(rig, (at & -8) + AREA_DOUBLES),
                   cpu_double_bits(random_below(seed, 2) ? number64 : (float)number64));
        store_be32(rig_at(rig, at + AREA_SOURCES),
                   (at + AREA_SINGLES) % AREA_SIZE + AREA_SINGLES + (RIG_DATA | mirror));
        store_be32(rig_at(rig, at + AREA_TARGETS),
                   at % AREA_SIZE + AREA_SCRATCH + (RIG_DATA | mirror));
    }
    for (unsigned i = 1; i < 8; i++)
        rig->cpu->spr[PPC_GQR0 + i] = any_gqr(seed);
    rig->cpu->fpscr = number % 2 ? PPC_FPSCR_NI : 0;
}

static uint32_t strange_pointer(unsigned short seed[3]) {
    const uint32_t scratch = RIG_DATA + AREA_SCRATCH;
    const uint32_t pointers[] = {
        scratch,    scratch + 1, scratch + 2,  scratch | RIG_UNCACHED,     RIG_LOCKED,
        RIG_DEVICE, RIG_PIPE,    RIG_PIPE - 8, RIG_RAM + RIG_RAM_SIZE - 4, RIG_UNMAPPED,
        0,
    };
    return PICK(seed, pointers);
}

static uint32_t strange_single(unsigned short seed[3]) {
    static const uint32_t singles[] = {
        0,          1,          0x007FFFFF, 0x00400000, 0x00C00001, 0x3F800000, 0x1F000001,
        0x4F000000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7FC12345, 0x7F800001, 0x7FA54321,
    };
    return PICK(seed, singles) | random_below(seed, 2) << 31;
}

static uint64_t strange_double(unsigned short seed[3]) {
    if (random_below(seed, 4))
        return random_operand(seed);
    return random_bits(seed) | PPC_DOUBLE_INFINITY;
}

void random_surprise(Rig *rig, uint64_t number) {
    unsigned short seed[3] = {2, (unsigned short)number, (unsigned short)(number >> 16)};
    for (unsigned i = 0; i < 6; i++) {
        store_be32(any_place(rig, seed, AREA_INTEGERS, 4), any_integer(seed));
        store_be32(any_place(rig, seed, AREA_SINGLES, 4), strange_single(seed));
        store_be64(any_place(rig, seed, AREA_DOUBLES, 8), strange_double(seed));
        store_be32(any_place(rig, seed, AREA_SOURCES, 4), strange_pointer(seed));
        store_be32(any_place(rig, seed, AREA_TARGETS, 4), strange_pointer(seed));
        store_be32(any_place(rig, seed, AREA_SELECTORS, 4), random_below(seed, 8));
    }
    if (!random_below(seed, 4))
        rig->cpu->spr[PPC_GQR0 + 1 + random_below(seed, 7)] = any_gqr(seed);
}
