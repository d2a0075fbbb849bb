/* What running code sees of the CPU, whichever tier runs it. Emitted code includes this too. */
#pragma once

#include "cpu/ppc/state.h"

typedef struct PpcCore PpcCore;

/* Where guest code left off, and how many ticks remain before the deadline. The two low bits of
 * `pc` say what to do next; 0 is to go on. */
typedef struct PpcExit {
    int64_t left;
    uint32_t pc;
} PpcExit;

enum {
    PPC_EXIT_STOP = 1,    /* This is a stop: run what is due, and take interrupts. */
    PPC_EXIT_GENERAL = 2, /* Go on in code that assumes nothing. */
    PPC_EXIT_REASON = 3,
};

/* Runs from `pc`, with every live register in the core before and after. */
typedef PpcExit PpcNative(PpcCore *c, int64_t left, uint32_t pc);

/* What an instruction has been seen to do. */
enum {
    PPC_SAW_RUN = 1 << 0,      /* The interpreter ran it. */
    PPC_SAW_MAPPED = 1 << 1,   /* It reached memory other than through the direct window, */
    PPC_SAW_PIPE = 1 << 2,     /* or the write-gather pipe. */
    PPC_SAW_WIDE = 1 << 3,     /* Single arithmetic had an operand that was not a single. */
    PPC_SAW_SPECIAL = 1 << 4,  /* Only ppc_step could do it: a device, a fault, a NaN. */
    PPC_SAW_DOUBT = 1 << 5,    /* What optimised code assumed from here on was false. */
    PPC_SAW_COVERED = 1 << 6,  /* General native code holds it, or soon will. */
    PPC_SAW_CONTEXT = 1 << 7,  /* It moves FPSCR in a context switch, */
    PPC_SAW_ACCESSOR = 1 << 8, /* or for a caller. */
};

/* There is one of these for every effective address that could hold an instruction. */
typedef struct PpcSite {
    PpcNative *best;    /* The fastest code that can start here, */
    PpcNative *general; /* and code that assumes nothing. Either may be null. */
    /* How often a branch went each way. A quantised access has the bits of its GQR that were ever
     * set in `taken`, and those ever clear in `passed`. */
    uint32_t passed, taken;
    uint16_t saw;
    uint16_t exits; /* How often the optimised code that starts here gave up. */
    uint32_t shift; /* From the address for which `general` was compiled. */
} PpcSite;

/* Why a floating-point instruction cannot simply be done by the host. */
enum {
    PPC_BLOCK_ALL = 1 << 0,        /* MSR[FP] is clear, or a lane is unnormal. */
    PPC_BLOCK_ARITHMETIC = 1 << 1, /* Status, exceptions or directed rounding are wanted. */
    PPC_BLOCK_PAIRED = 1 << 2,     /* HID2 has paired singles off. */
};

#define PPC_DIRECT_BASE 0x80000000U /* Where programs map RAM: the direct window. */

enum {
    PPC_BLOCK_SHIFT = 17,     /* The least that a BAT maps. */
    PPC_PAGE_SHIFT = 12,      /* The unit of page tables, and of keeping track of code. */
    PPC_SLACK = 1 << 17,      /* Scratch memory after RAM, so that one check covers many offsets. */
    PPC_RAM_OFFSET = 2 << 20, /* From the core: a huge page. */
    PPC_RAM_LIMIT = 0x14000000,
    PPC_LINE = 32,         /* A cache line, and a burst of the pipe. */
    PPC_PIPE_BATCH = 2048, /* The store that fills the pipe this far drains it. */
};

/* A page that the page table has lately mapped to RAM. */
typedef struct PpcPage {
    uint32_t last;  /* Its last effective address. */
    uint32_t shift; /* What to add for the physical address. */
} PpcPage;

enum { PPC_RECENT_PAGES = 256 };

/* RAM follows it, so one host register serves for both, and a constant address needs no other. */
struct PpcCore {
    PpcCpu cpu;
    int32_t direct_end; /* Signed addresses below this are in the direct window. */
    uint8_t blocked;
    bool external, decremented; /* Interrupts that wait. */
    bool idle;                  /* The code stopped in a loop that only an event can end. */
    uint32_t pipe_fill;         /* Bytes waiting in `pipe`. */
    uint64_t pipe_address;      /* Effective; no 32-bit value if the pipe has none. */
    uint64_t deadline;          /* The time is this less `left`. */
    int64_t left; /* The interpreter and optimised code keep it in a host register as they run. */
    uint32_t leaving; /* Where general code must go when an instruction ends its run. */
    /* Native code unwinds when the host's stack falls below a floor. The second is also out of
     * reach while there is no direct window, which keeps optimised code from starting. */
    uintptr_t stack_floor, direct_stack_floor;
    /* Lanes, ps0s first, that optimised code left as singles in the first half of their doubles. */
    uint64_t narrow_lanes;
    /* For reading and writing: what to add to an address in each block, or 0 if it is not memory.
     */
    const uintptr_t *maps[2];
    PpcSite *sites;
    uint32_t *words; /* The instructions that have been fetched, by effective address. */
    PpcNative *step; /* Does one instruction, whatever it takes. */
    void (*drain)(PpcCore *c);
    void (*count_target)(PpcCore *c, uint32_t pc, uint32_t target);
    uint8_t pipe[PPC_PIPE_BATCH + PPC_LINE];
    PpcPage pages[2][PPC_RECENT_PAGES];                             /* For reading and writing. */
    bool holds_code[(PPC_RAM_LIMIT + PPC_SLACK) >> PPC_PAGE_SHIFT]; /* By physical page. */
};
