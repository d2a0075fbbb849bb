/* What a compiled unit exports. Emitted code includes this too. */
#pragma once

#include "cpu/core.h"

typedef struct UnitRange {
    uint32_t start, end;
} UnitRange;

typedef struct UnitFunction {
    CpuNative *code;
    uint32_t root;
    uint32_t generation; /* 0 for general code; optimised code counts its attempts from 1. */
    uint64_t hash;       /* Of the instructions in `ranges`: all that the code assumes. */
    const UnitRange *ranges;
    uint32_t range_count;
    const uint32_t *entries; /* The values of `pc` that it takes. */
    uint32_t entry_count;
    uint64_t key; /* If it is not 0, the code is movable, and `hash` is as in movable.h. */
} UnitFunction;

/* The one symbol: an array that ends with a null `code`. */
#define UNIT_SYMBOL "ferry_unit"
