/* Named fields of hardware registers: `enum { VI_ENABLE = FIELD(0, 1) };`, bit 0 being the lowest.
 */
#pragma once

#include <stdint.h>

#define FIELD(shift, width) ((shift) << 8 | (width))

static inline uint32_t field_mask(unsigned field) {
    return (uint32_t)(((1ULL << (field & 0xFF)) - 1) << (field >> 8));
}

static inline uint32_t field_get(uint32_t word, unsigned field) {
    return (word & field_mask(field)) >> (field >> 8);
}

static inline int32_t field_get_signed(uint32_t word, unsigned field) {
    unsigned spare = 32 - (field & 0xFF);
    return (int32_t)(field_get(word, field) << spare) >> spare;
}

/* `word` with the field replaced. */
static inline uint32_t field_set(uint32_t word, unsigned field, uint32_t value) {
    return (word & ~field_mask(field)) | (value << (field >> 8) & field_mask(field));
}
