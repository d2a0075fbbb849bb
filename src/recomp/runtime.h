/* The words in which emitted code is written. Only emitted code includes this, and then its
 * instruction set's own. */
#pragma once

#include "recomp/unit.h"

#define SITE(address) (CORE->sites + (uint32_t)(address) / 4)
#define RAM(base, offset) (cpu_direct(c, base) + (offset))
#define IN_RAM(address) ((int32_t)(address) < (int32_t)(CPU_DIRECT_BASE + RAM_SIZE))
/* One test does both if the size of RAM is a power of two. */
#define ALIGNED_IN_RAM(address, size)                                                              \
    (RAM_SIZE & (RAM_SIZE - 1)                                                                     \
         ? IN_RAM(address) && (address) % (size) == 0                                              \
         : !(((address) - CPU_DIRECT_BASE) & ~(uint32_t)(RAM_SIZE - (size))))
#define PROBABLY(condition, chance) __builtin_expect_with_probability(!!(condition), 1, chance)

/* For movable code: an address of its own, and the fields that a loader may have patched. */
#define HERE(address) ((uint32_t)(address) + shift)
#define LOW(address) ((uint32_t)(int16_t)CORE->words[HERE(address) / 4])
#define ULOW(address) (CORE->words[HERE(address) / 4] & 0xFFFF)
#define UPPER(address) (CORE->words[HERE(address) / 4] << 16)

#define FUNCTION(name) static CpuExit name(void *core, int64_t left, uint32_t pc)
#define COMMON_SCRATCH(Own)                                                                        \
    Own *const c = core;                                                                           \
    uint32_t ea, target, which = 0;                                                                \
    uint64_t value;                                                                                \
    uint8_t *at;                                                                                   \
    CpuExit x

typedef float Quad __attribute__((vector_size(16)));

#ifdef __x86_64__
/* A float's bytes are swapped in a vector register, where its value is. */
#define SWAPPED(value, order)                                                                      \
    ({                                                                                             \
        typedef uint64_t Longs __attribute__((vector_size(16)));                                   \
        __auto_type swapped = value;                                                               \
        __asm__("vpshufb %2, %1, %0" : "=v"(swapped) : "v"(swapped), "v"((Longs){order}));         \
        swapped;                                                                                   \
    })
#define SWAPPED_FLOAT(bits) cpu_float_bits(SWAPPED(cpu_float_from_bits(bits), 0x00010203))
#define SWAPPED_DOUBLE(bits)                                                                       \
    cpu_double_bits(SWAPPED(cpu_double_from_bits(bits), 0x0001020304050607))

#define load_float32(at) SWAPPED_FLOAT(load_either32(at, true))
#define load_float64(at) SWAPPED_DOUBLE(__builtin_bswap64(load_be64(at)))
#define store_float32(at, bits) store_either32(at, SWAPPED_FLOAT(bits), true)

/* Subtracts, and yields whether `left` was no more than `ticks`, in one instruction. It also keeps
 * the compiler from rewriting loops around their count of time. */
#define RUNS_OUT(ticks)                                                                            \
    ({                                                                                             \
        bool out;                                                                                  \
        __asm__("sub %2, %0" : "+r"(left), "=@ccle"(out) : "i"(ticks));                            \
        UNLIKELY(out);                                                                             \
    })
#else
#define load_float32 load_be32
#define load_float64 load_be64
#define store_float32 store_be32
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

CPU_INLINE CpuExit enter(void *c, int64_t left, uint32_t pc) {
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

/* Whole instructions on the core's registers, out of line, since a call is what a compiler is
 * quickest at. Each takes `left` from the core, and yields false if the code must leave. */
#define WHOLE static __attribute__((noinline, unused)) bool
#define DO(ticks, address, name, ...)                                                              \
    if (UNLIKELY(!do_##name(c, ticks, address, ##__VA_ARGS__)))                                    \
    goto leave

/* In the address of an instruction in a slot, whose `ticks` are those of its branch. */
enum { IN_SLOT = 1 };

WHOLE do_step(void *c, int ticks, uint32_t pc) {
    CpuExit x = CORE->step(c, CORE->left - ticks, pc & IN_SLOT ? pc - IN_SLOT - 4 : pc);
    bool goes_on = x.pc == pc + 4 && !(pc & IN_SLOT);
    CORE->left = x.left + (goes_on ? ticks + 1 : 0);
    CORE->leaving = x.pc;
    return goes_on;
}
