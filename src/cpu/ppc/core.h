/* What running code sees of the Gekko, whichever tier runs it. Emitted code includes this too. */
#pragma once

#include "cpu/core.h"
#include "cpu/ppc/state.h"

/* Bits of `blocked`. CPU_BLOCK_ALL is set while MSR[FP] is clear, or a lane is unnormal. */
enum {
    PPC_BLOCK_ARITHMETIC = 1 << 1, /* Status, exceptions or directed rounding are wanted. */
    PPC_BLOCK_PAIRED = 1 << 2,     /* HID2 has paired singles off. */
};

enum {
    PPC_BLOCK_SHIFT = 17,  /* The least that a BAT maps. */
    PPC_LINE = 32,         /* A cache line, and a burst of the pipe. */
    PPC_PIPE_BATCH = 2048, /* The store that fills the pipe this far drains it. */
};

/* A page that the page table has lately mapped to RAM. */
typedef struct PpcPage {
    uint32_t last;  /* Its last effective address. */
    uint32_t shift; /* What to add for the physical address. */
} PpcPage;

enum { PPC_RECENT_PAGES = 256 };

typedef struct PpcCore PpcCore;
struct PpcCore {
    PpcCpu cpu;
    bool decremented;      /* That interrupt waits. */
    uint32_t pipe_fill;    /* Bytes waiting in `pipe`. */
    uint64_t pipe_address; /* Effective; no 32-bit value if the pipe has none. */
    /* For reading and writing: what to add to an address in each block, or 0 if it is not memory.
     */
    const uintptr_t *maps[2];
    void (*drain)(PpcCore *c);
    uint8_t pipe[PPC_PIPE_BATCH + PPC_LINE];
    PpcPage pages[2][PPC_RECENT_PAGES]; /* For reading and writing. */
};
