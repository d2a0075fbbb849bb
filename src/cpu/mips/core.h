/* What running code sees of the VR4300, whichever tier runs it. Emitted code includes this too.
 *
 * The interpreter and native code run only in kernel mode, from cached RAM. All else goes one
 * instruction at a time through `step`. */
#pragma once

#include "cpu/core.h"
#include "cpu/mips/state.h"

/* Bits of `blocked`. CPU_BLOCK_ALL is set while Status[CU1] is clear. */
enum {
    MIPS_BLOCK_ARITHMETIC = 1 << 1, /* FCSR is not settled: see fpu.c. */
    MIPS_BLOCK_FULL = 1 << 2,       /* Status[FR] is set, */
    MIPS_BLOCK_HALF = 1 << 3,       /* or it is clear. */
};

typedef struct MipsCore {
    MipsCpu cpu;
    uint32_t half; /* 1 while Status[FR] is clear. */
    /* For reading and writing: what to add to an address in each page, or 0 if it is not RAM. */
    uintptr_t *maps[2];
    uintptr_t destination; /* The interpreter's, while it is in a delay slot. */
} MipsCore;

/* An instruction's fields. `d` is the register that it writes, with 32 for the sink. */
typedef struct MipsFields {
    int32_t immediate;
    uint8_t d, s, t;
} MipsFields;
