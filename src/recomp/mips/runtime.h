/* The words in which VR4300 code is emitted. Only emitted code includes this. */
#pragma once

#include "cpu/mips/meaning.h"
#include "recomp/runtime.h"

/* Registers in the core. Optimised code keeps copies in locals: a0 for one that holds a word and
 * a0_wide for any value; f4 and f4b for the halves of an FPR as floats; d4 and d4b for doubles in
 * which that half is right. */
#define GPR c->cpu.gpr
#define FPR c->cpu.fpr

#define CONSTANT(word) WORD(word)
#define IS_WORD(value) (WORD(value) == (value))
#define MAPPED(address, write) mips_mapped(c, address, write)
#define TARGET(address)                                                                            \
    (((HERE(address) + 4) & 0xF0000000) | CORE->words[HERE(address) / 4] << 6 >> 4)

#define LOW_HALF(whole) cpu_float_from_bits(cpu_double_bits(whole))
#define HIGH_HALF(whole) cpu_float_from_bits(cpu_double_bits(whole) >> 32)
#define AS_LOW(half) cpu_double_from_bits(cpu_float_bits(half))
#define AS_HIGH(half) cpu_double_from_bits((uint64_t)cpu_float_bits(half) << 32)
/* The compiler sees through this when both are the same double. */
#define JOIN(low, high)                                                                            \
    cpu_double_from_bits((cpu_double_bits(low) & UINT32_MAX) |                                     \
                         (cpu_double_bits(high) & ~0ULL << 32))

#define SCRATCH                                                                                    \
    COMMON_SCRATCH(MipsCore);                                                                      \
    bool taken;                                                                                    \
    double whole
#define RESULTS(count)                                                                             \
    float singles[count];                                                                          \
    double doubles[count]

#define WHOLE_ROW(name, ...)                                                                       \
    WHOLE do_##name(MipsCore *c, int ticks, uint32_t pc, MipsFields f) {                           \
        return LIKELY(mips_try_##name(c, SITE(pc), f)) || do_step(c, ticks, pc);                   \
    }
MIPS_QUICK_ROWS(WHOLE_ROW)
#define FIELDS(immediate, d, s, t) ((MipsFields){immediate, d, s, t})
