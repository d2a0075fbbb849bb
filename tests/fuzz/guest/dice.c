#include "fuzz/guest/dice.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

Reader dice;

uint32_t below(uint32_t limit) {
    return (limit <= 1 << 8    ? reader_u8(&dice)
            : limit <= 1 << 16 ? reader_be16(&dice)
                               : reader_be32(&dice)) %
           limit;
}

uint32_t any_bits(void) {
    return reader_be32(&dice);
}

static uint32_t shape(uint8_t kind, uint32_t bits) {
    unsigned place = kind % 32;
    switch (kind / 32) {
    case 0: return bits % 4;
    case 1: return (1U << place) - bits % 2;
    case 2: return -(bits % 4 << place / 4);
    case 3: return bits >> place;
    case 4: return bits & bits * 0x9E3779B1;
    default: return bits;
    }
}

uint32_t any_word(void) {
    uint8_t kind = reader_u8(&dice);
    return shape(kind, any_bits());
}

uint32_t any_size(uint32_t usual) {
    if (!one_in(16))
        return below(usual);
    uint32_t size = any_word();
    return size < 1 << 16 || one_in(16) ? size : size | 0x03F00000;
}

float any_float(void) {
    static const float edges[] = {0, 1, 1e-42F, FLT_MIN, 1e-20F, 1e9F, FLT_MAX, INFINITY, NAN};
    float usual = (float)below(256) / 64 - 2;
    return one_in(32) ? copysignf(any_of(edges), usual) : usual;
}

void fill_with_noise(uint8_t *bytes, size_t size) {
    unsigned seed = any_bits();
    uint32_t word = 0;
    for (size_t i = 0; i < size; i++, word <<= 8) {
        if (i % 4 == 0) {
            uint32_t high = rand_r(&seed), low = rand_r(&seed);
            word = shape(high >> 16, high << 16 ^ low);
        }
        bytes[i] = word >> 24;
    }
}
