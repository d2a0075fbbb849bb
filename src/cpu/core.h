/* What running code sees of any CPU, whichever tier runs it. Emitted code includes this too.
 *
 * Running code holds one pointer, `c`, to its instruction set's own core. The Core that all have in
 * common lies just before that and RAM at a fixed distance after, so one host register serves for
 * all three, and the guest's registers have the shortest offsets. */
#pragma once

#include "base/endian.h"

#include <stdbool.h>

#define CPU_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Where guest code left off, and how many ticks remain before the deadline. The two low bits of
 * `pc` say what to do next; 0 is to go on. */
typedef struct CpuExit {
    int64_t left;
    uint32_t pc;
} CpuExit;

enum {
    CPU_EXIT_STOP = 1,    /* This is a stop: run what is due, and take interrupts. */
    CPU_EXIT_GENERAL = 2, /* Go on in code that assumes nothing. */
    CPU_EXIT_REASON = 3,
};

/* Runs from `pc`, with every live register in the core before and after. */
typedef CpuExit CpuNative(void *c, int64_t left, uint32_t pc);

/* What an instruction has been seen to do. */
enum {
    CPU_SAW_RUN = 1 << 0,      /* The interpreter ran it. */
    CPU_SAW_MAPPED = 1 << 1,   /* It reached memory other than through the direct window, */
    CPU_SAW_PIPE = 1 << 2,     /* or the write-gather pipe. */
    CPU_SAW_WIDE = 1 << 3,     /* Single arithmetic had an operand that was not a single. */
    CPU_SAW_SPECIAL = 1 << 4,  /* Only `step` could do it: a device, a fault, a NaN. */
    CPU_SAW_DOUBT = 1 << 5,    /* What optimised code assumed from here on was false. */
    CPU_SAW_COVERED = 1 << 6,  /* General native code holds it, or soon will. */
    CPU_SAW_CONTEXT = 1 << 7,  /* It moves floating-point status in a context switch, */
    CPU_SAW_ACCESSOR = 1 << 8, /* or for a caller. */
};

/* There is one of these for every effective address that could hold an instruction. */
typedef struct CpuSite {
    CpuNative *best;    /* The fastest code that can start here, */
    CpuNative *general; /* and code that assumes nothing. Either may be null. */
    /* How often a branch went each way. A quantised access has the bits of its GQR that were ever
     * set in `taken`, and those ever clear in `passed`. */
    uint32_t passed, taken;
    uint16_t saw;
    uint16_t exits; /* How often the optimised code that starts here gave up. */
    uint32_t shift; /* From the address for which `general` was compiled. */
} CpuSite;

#define CPU_DIRECT_BASE 0x80000000U /* Where programs have RAM: the direct window. */

enum {
    CPU_PAGE_SHIFT = 12,      /* The least that is mapped, and the unit of keeping track of code. */
    CPU_SLACK = 1 << 17,      /* Scratch memory after RAM, so that one check covers many offsets. */
    CPU_RAM_OFFSET = 2 << 20, /* From `c`: a huge page. */
    CPU_RAM_LIMIT = 0x14000000,
    /* A bit of `blocked`: the FPU is off, as a kernel that switches it lazily often has it. */
    CPU_BLOCK_ALL = 1 << 0,
};

typedef struct Core {
    _Alignas(16) bool holds_code[(CPU_RAM_LIMIT + CPU_SLACK) >> CPU_PAGE_SHIFT]; /* By page. */
    CpuNative *step; /* Does one instruction, whatever it takes. */
    void (*count_target)(void *c, uint32_t pc, uint32_t target);
    uint32_t *words; /* The instructions that have been fetched, by effective address. */
    CpuSite *sites;
    uint64_t untidy; /* Registers that optimised code left in a form of its own. */
    /* Native code unwinds when the host's stack falls below a floor. The second is also out of
     * reach while there is no direct window, which keeps optimised code from starting. */
    uintptr_t stack_floor, direct_stack_floor;
    uint64_t deadline; /* The time is this less `left` shifted right by `haste`. */
    int64_t left; /* The interpreter and optimised code keep it in a host register as they run. */
    uint32_t leaving;   /* Where general code must go when an instruction ends its run. */
    int32_t direct_end; /* Signed addresses below this are in the direct window. */
    uint8_t blocked;    /* Why floating-point instructions cannot simply be done by the host. */
    bool external;      /* The interrupt line is raised. */
    bool idle;          /* The code stopped in a loop that only an event can end. */
    uint8_t haste;      /* A tick has 2 to this power instructions. */
} Core;

#define CORE ((Core *)c - 1)

CPU_INLINE bool cpu_is_direct(const void *c, uint32_t address) {
    return (int32_t)address < CORE->direct_end;
}

CPU_INLINE uint8_t *cpu_direct(void *c, uint32_t address) {
    return (uint8_t *)c + ((intptr_t)address + (CPU_RAM_OFFSET - (intptr_t)CPU_DIRECT_BASE));
}

CPU_INLINE uint64_t cpu_load(const uint8_t *at, unsigned size) {
    return size == 1 ? *at : size == 2 ? load_be16(at) : size == 4 ? load_be32(at) : load_be64(at);
}

CPU_INLINE void cpu_store(uint8_t *at, unsigned size, uint64_t value) {
    if (size == 1)
        *at = (uint8_t)value;
    else if (size == 2)
        store_be16(at, (uint16_t)value);
    else if (size == 4)
        store_be32(at, (uint32_t)value);
    else
        store_be64(at, value);
}

/* x86 can flush tiny results while it still reads denormals. Other hosts must look for them. */
#ifdef __x86_64__
#define CPU_HOST_FLUSHES 1
#else
#define CPU_HOST_FLUSHES 0
#endif

#define CPU_BITS_OF(type, bits)                                                                    \
    CPU_INLINE type cpu_##type##_from_bits(uint##bits##_t from) {                                  \
        type value;                                                                                \
        __builtin_memcpy(&value, &from, sizeof value);                                             \
        return value;                                                                              \
    }                                                                                              \
    CPU_INLINE uint##bits##_t cpu_##type##_bits(type from) {                                       \
        uint##bits##_t value;                                                                      \
        __builtin_memcpy(&value, &from, sizeof value);                                             \
        return value;                                                                              \
    }
CPU_BITS_OF(float, 32)
CPU_BITS_OF(double, 64)
