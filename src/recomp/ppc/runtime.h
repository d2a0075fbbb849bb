/* The words in which PowerPC code is emitted. Only emitted code includes this. */
#pragma once

#include "cpu/ppc/meaning_access.h"
#include "recomp/runtime.h"

/* Registers in the core. Optimised code keeps copies in locals with lower-case names: r3, cr0_eq,
 * f1 and f1b for the lanes as doubles, s1 and s1b for them as singles. */
#define GPR c->cpu.gpr
#define CR c->cpu.cr
#define FPR c->cpu.fpr
#define LR c->cpu.lr
#define CTR c->cpu.ctr
#define CA c->cpu.xer_ca
#define SO c->cpu.xer_so
#define OV c->cpu.xer_ov
#define PIPE c->pipe_fill

#define CONSTANT(word) (word)
#define MAPPED(address, write) ppc_mapped(c, address, write)
#define FORMAT(index) ppc_format(c, (index) / 2, (index) % 2)
#define IS_SINGLE(lane) (cpu_double_bits((float)(lane)) == cpu_double_bits(lane))
#define TARGET(address) (HERE(address) + ((int32_t)(CORE->words[HERE(address) / 4] << 6) >> 6 & ~3))

#define SCRATCH                                                                                    \
    COMMON_SCRATCH(PpcCore);                                                                       \
    uint32_t t;                                                                                    \
    bool ok;                                                                                       \
    PpcPair pair
#define RESULTS(count)                                                                             \
    float singles[count];                                                                          \
    double doubles[count];                                                                         \
    PpcPair pairs[count]

/* Pairs go straight between memory and a vector. */
typedef uint8_t Octet __attribute__((vector_size(8)));
#define PICK(bytes, ...) __builtin_shufflevector(bytes, bytes, __VA_ARGS__)

CPU_INLINE PpcPair load_pair(const uint8_t *at, uint32_t format, bool one) {
    unsigned size = ppc_quantised_size(format, one);
    if (one)
        return ppc_dequantise(cpu_load(at, size), format, one);
    uint64_t raw = 0;
    __builtin_memcpy(&raw, at, size);
    Octet bytes = (Octet)raw;
    bytes = size == 8   ? PICK(bytes, 3, 2, 1, 0, 7, 6, 5, 4)
            : size == 4 ? PICK(bytes, 1, 0, 1, 0, 3, 2, 3, 2)
                        : PICK(bytes, 0, 0, 0, 0, 1, 1, 1, 1);
    return ppc_dequantise_lanes((PpcPairWords)bytes, format);
}

/* Yields the value for cpu_store, which swaps it back. */
CPU_INLINE uint64_t pair_value(PpcPair pair, uint32_t format, bool one) {
    unsigned size = ppc_quantised_size(format, one);
    if (one || size == 2)
        return ppc_quantise(pair, format, one);
    Octet bytes = (Octet)ppc_quantise_lanes(pair, format);
    if (size == 8)
        return __builtin_bswap64((uint64_t)PICK(bytes, 3, 2, 1, 0, 7, 6, 5, 4));
    return __builtin_bswap32(((PpcPairWords)PICK(bytes, 1, 0, 5, 4, 1, 0, 5, 4))[0]);
}

#ifdef __x86_64__
CPU_INLINE bool either_is_nan(PpcPair x, PpcPair y) {
    Quad wide_x = __builtin_shufflevector(x, x, 0, 1, -1, -1),
         wide_y = __builtin_shufflevector(y, y, 0, 1, -1, -1);
    return __builtin_ia32_movmskps((Quad)__builtin_ia32_cmpunordps(wide_x, wide_y)) & 3;
}
#endif

/* For an exit that unwinds, with the lane's bit in `untidy`. */
#define KEEP_NARROW(lane, single) __builtin_memcpy(&(lane), &(single), sizeof(float))

#define DRAIN(ticks) (CORE->left = LEFT - (ticks), c->drain(c), LEFT = CORE->left + (ticks))

WHOLE do_drain(PpcCore *c, int ticks) {
    CORE->left -= ticks + 1;
    c->drain(c);
    CORE->left += ticks + 1;
    return true;
}

#define WHOLE_ACCESS(name, kind, encoding, detail, ...)                                            \
    WHOLE do_##name(PpcCore *c, int ticks, uint32_t pc, unsigned d, uint32_t ea) {                 \
        bool floating = (detail) & PPC_FLOATING || PPC_##kind >= PPC_QUANTISED_LOAD;               \
        void *data = floating ? (void *)&FPR[d % 32] : &GPR[d];                                    \
        PpcOutcome outcome = ppc_try_##name(c, SITE(pc), data, ea, d / 32);                        \
        if (LIKELY(outcome == PPC_DONE))                                                           \
            return true;                                                                           \
        return outcome == PPC_DECLINED ? do_step(c, ticks, pc) : do_drain(c, ticks);               \
    }
PPC_MEMORY_ROWS(WHOLE_ACCESS)
#define QUANTISED(d, gqr, one) ((d) + 32 * ((gqr) + 8 * (one)))

#define WHOLE_FLOAT(name, kind, ...)                                                               \
    WHOLE do_##name(PpcCore *c, int ticks, uint32_t pc, uint32_t dabc) {                           \
        unsigned d = dabc >> 24;                                                                   \
        void *result = PPC_##kind == PPC_COMPARE ? (void *)&CR[d & ~3U] : &FPR[d];                 \
        return LIKELY(ppc_try_##name(c, result, &FPR[dabc >> 16 & 31], &FPR[dabc >> 8 & 31],       \
                                     &FPR[dabc & 31])) ||                                          \
               do_step(c, ticks, pc);                                                              \
    }
PPC_FLOAT_ROWS(WHOLE_FLOAT)
#define DABC(d, a, b, c) ((d) << 24 | (a) << 16 | (b) << 8 | (c))
