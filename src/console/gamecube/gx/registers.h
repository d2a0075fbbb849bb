/* The names of GX's registers and fields. */
#pragma once

#include "base/field.h"

enum {
#include "console/gamecube/gx/registers.inc"
};

/* The field `index` places after `first`, in a run of fields of one width. */
static inline unsigned gx_nth(unsigned first, unsigned index) {
    return first + FIELD(index * (first & 0xFF), 0);
}

/* The BP address of one of a texture map's registers, such as MAP_IMAGE. */
static inline unsigned gx_map_register(unsigned map, unsigned name) {
    return BP_MAPS + map / 4 * 0x20 + map % 4 + name;
}

static inline float gx_float(uint32_t bits) {
    float value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}
