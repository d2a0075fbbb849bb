/* The words in which emitted code is written. Only emitted code includes this. */
#pragma once

#include "cpu/ppc/meaning_access.h"
#include "recomp/unit.h"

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

#define SITE(address) (CORE->sites + (uint32_t)(address) / 4)
#define RAM(base, offset) (cpu_direct(c, base) + (offset))
#define IN_RAM(address) ((int32_t)(address) < (int32_t)(CPU_DIRECT_BASE + RAM_SIZE))
#define IS_SINGLE(lane) (cpu_double_bits((float)(lane)) == cpu_double_bits(lane))
#define PROBABLY(condition, chance) __builtin_expect_with_probability(!!(condition), 1, chance)

/* For movable code: an address of its own, and the fields that a loader may have patched. */
#define HERE(address) ((uint32_t)(address) + shift)
#define LOW(address) ((uint32_t)(int16_t)CORE->words[HERE(address) / 4])
#define ULOW(address) (CORE->words[HERE(address) / 4] & 0xFFFF)
#define UPPER(address) (CORE->words[HERE(address) / 4] << 16)
#define TARGET(address) (HERE(address) + ((int32_t)(CORE->words[HERE(address) / 4] << 6) >> 6 & ~3))

#define FUNCTION(name) static CpuExit name(void *core, int64_t left, uint32_t pc)
#define SCRATCH                                                                                    \
    PpcCore *const c = core;                                                                       \
    uint32_t t, ea, target, which = 0;                                                             \
    uint64_t value;                                                                                \
    uint8_t *at;                                                                                   \
    bool ok;                                                                                       \
    PpcPair pair;                                                                                  \
    CpuExit x

/* Pairs go straight between memory and a vector. */
typedef uint8_t Octet __attribute__((vector_size(8)));
typedef float Quad __attribute__((vector_size(16)));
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
/* Swaps the bytes in a vector register, where the value is wanted. */
CPU_INLINE float load_single(const uint8_t *at) {
    typedef uint32_t Words __attribute__((vector_size(16)));
    uint32_t raw;
    __builtin_memcpy(&raw, at, sizeof raw);
    Quad swapped;
    __asm__("vpshufb %2, %1, %0" : "=v"(swapped) : "v"((Words){raw}), "v"((Words){0x00010203}));
    return swapped[0];
}

CPU_INLINE bool either_is_nan(PpcPair x, PpcPair y) {
    Quad wide_x = __builtin_shufflevector(x, x, 0, 1, -1, -1),
         wide_y = __builtin_shufflevector(y, y, 0, 1, -1, -1);
    return __builtin_ia32_movmskps((Quad)__builtin_ia32_cmpunordps(wide_x, wide_y)) & 3;
}

/* Subtracts, and yields whether `left` was no more than `ticks`, in one instruction. It also keeps
 * the compiler from rewriting loops around their count of time. */
#define RUNS_OUT(ticks)                                                                            \
    ({                                                                                             \
        bool out;                                                                                  \
        __asm__("sub %2, %0" : "+r"(left), "=@ccle"(out) : "i"(ticks));                            \
        UNLIKELY(out);                                                                             \
    })
#else
#define load_single(at) cpu_float_from_bits(load_be32(at))
#define RUNS_OUT(ticks) UNLIKELY((left -= (ticks)) <= 0)
#endif

CPU_INLINE uintptr_t host_stack(void) {
    uintptr_t pointer;
#ifdef __x86_64__
    __asm__("mov %%rsp, %0" : "=r"(pointer));
#else
    __asm__("mov %0, sp" : "=r"(pointer));
#endif
    return pointer;
}

/* Ways out. `ticks` have passed that `left` does not show yet. */
#define LEAVE(ticks, address)                                                                      \
    return (CpuExit) {                                                                             \
        LEFT - (ticks), address                                                                    \
    }
#define STOP(ticks, address) LEAVE(ticks, (address) | CPU_EXIT_STOP)
#define GENERAL(ticks, address) LEAVE(ticks, (address) | CPU_EXIT_GENERAL)

#define STOP_SOON(ticks, address)                                                                  \
    LEAVE(ticks, (address) | (LEFT <= (ticks) ? CPU_EXIT_STOP : CPU_EXIT_GENERAL))

/* Optimised code has met what the profile did not show. */
#define GIVE_UP(ticks, address)                                                                    \
    do {                                                                                           \
        SITE(ROOT)->exits += SITE(ROOT)->exits < UINT16_MAX;                                       \
        GENERAL(ticks, address);                                                                   \
    } while (0)
#define DOUBT(ticks, address)                                                                      \
    do {                                                                                           \
        SITE(address)->saw |= CPU_SAW_DOUBT;                                                       \
        GIVE_UP(ticks, address);                                                                   \
    } while (0)
/* A kernel that switches the FPU lazily turns it off all the time, and that is no reason to doubt.
 */
#define BLOCKED(ticks, address)                                                                    \
    do {                                                                                           \
        SITE(ROOT)->exits += !(CORE->blocked & CPU_BLOCK_ALL) && SITE(ROOT)->exits < UINT16_MAX;   \
        GENERAL(ticks, address);                                                                   \
    } while (0)

/* For an exit that unwinds, with the lane's bit in `narrow_lanes`. */
#define KEEP_NARROW(lane, single) __builtin_memcpy(&(lane), &(single), sizeof(float))

CPU_INLINE CpuExit enter(PpcCore *c, int64_t left, uint32_t pc) {
    CpuNative *code = SITE(pc)->best;
    return LIKELY(code) ? code(c, left, pc) : (CpuExit){left, pc};
}

#define JUMP(ticks, address) return enter(c, LEFT - (ticks), address)

/* The caller holds nothing across a call, so it can go on whenever the callee comes back to the
 * right address, on whichever guest stack. Anything else unwinds. */
#define CALL(ticks, code, address, back)                                                           \
    do {                                                                                           \
        x = code(c, LEFT - (ticks), address);                                                      \
        if (UNLIKELY(x.pc != (back)))                                                              \
            return x;                                                                              \
        LEFT = x.left;                                                                             \
    } while (0)

#define DRAIN(ticks) (CORE->left = LEFT - (ticks), c->drain(c), LEFT = CORE->left + (ticks))

/* Whole instructions on the core's registers, out of line, since a call is what a compiler is
 * quickest at. Each takes `left` from the core, and yields false if the code must leave. */
#define WHOLE static __attribute__((noinline, unused)) bool
#define DO(ticks, address, name, ...)                                                              \
    if (UNLIKELY(!do_##name(c, ticks, address, ##__VA_ARGS__)))                                    \
    goto leave

WHOLE do_step(PpcCore *c, int ticks, uint32_t pc) {
    CpuExit x = CORE->step(c, CORE->left - ticks, pc);
    CORE->left = x.left + (x.pc == pc + 4 ? ticks + 1 : 0);
    CORE->leaving = x.pc;
    return x.pc == pc + 4;
}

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
