/* The functions in which the table states its meanings, and the quick form of each instruction,
 * which does the usual case or declines. Emitted code includes this too. */
#pragma once

#include "cpu/mips/core.h"
#include "cpu/mips/instructions.h"

#define WORD(x) ((int32_t)(x))
#define WIDE(x) ((int64_t)(x))

CPU_INLINE bool mips_below(int64_t x, int64_t y) {
    return (uint64_t)x < (uint64_t)y;
}

/* Division by zero gives what the hardware's algorithm happens to. */
#define MIPS_ARITHMETIC(prefix, bits)                                                              \
    CPU_INLINE bool prefix##sum_fits(int##bits##_t x, int##bits##_t y) {                           \
        return !__builtin_add_overflow(x, y, &x);                                                  \
    }                                                                                              \
    CPU_INLINE bool prefix##difference_fits(int##bits##_t x, int##bits##_t y) {                    \
        return !__builtin_sub_overflow(x, y, &x);                                                  \
    }                                                                                              \
    CPU_INLINE int##bits##_t prefix##quotient(int##bits##_t x, int##bits##_t y) {                  \
        if (LIKELY((uint##bits##_t)y + 1 > 1))                                                     \
            return x / y;                                                                          \
        return y ? (int##bits##_t)(0 - (uint##bits##_t)x) : x < 0 ? 1 : -1;                        \
    }                                                                                              \
    CPU_INLINE int##bits##_t prefix##remainder(int##bits##_t x, int##bits##_t y) {                 \
        return LIKELY((uint##bits##_t)y + 1 > 1) ? x % y : y ? 0 : x;                              \
    }                                                                                              \
    CPU_INLINE uint##bits##_t prefix##unsigned_quotient(uint##bits##_t x, uint##bits##_t y) {      \
        return LIKELY(y) ? x / y : UINT##bits##_MAX;                                               \
    }                                                                                              \
    CPU_INLINE uint##bits##_t prefix##unsigned_remainder(uint##bits##_t x, uint##bits##_t y) {     \
        return LIKELY(y) ? x % y : x;                                                              \
    }
MIPS_ARITHMETIC(mips_, 32)
MIPS_ARITHMETIC(mips_long_, 64)

/* `value` shifted up or down by some bytes, with the bytes of `old` in the gap. */
CPU_INLINE uint64_t mips_merge_up(uint64_t old, uint64_t value, unsigned bytes) {
    return value << 8 * bytes | (old & ~(~0ULL << 8 * bytes));
}

CPU_INLINE uint64_t mips_merge_down(uint64_t old, uint64_t value, unsigned bytes, unsigned size) {
    return value >> 8 * bytes | (old & ~(~0ULL >> (64 - 8 * size) >> 8 * bytes));
}

/* Only a whole word is sign-extended; part of one leaves the upper half as it was. */
CPU_INLINE int64_t mips_load_right(int64_t old, uint32_t value, unsigned offset) {
    return offset == 3 ? WORD(value) : WIDE(mips_merge_down(old, value, 3 - offset, 4));
}

/* Memory */

/* Null unless the TLB or kseg1 puts RAM at the address. */
CPU_INLINE uint8_t *mips_mapped(const MipsCore *c, uint32_t address, bool write) {
    uintptr_t base = c->maps[write][address >> CPU_PAGE_SHIFT];
    return LIKELY(base) ? (uint8_t *)(base + address) : 0; // NOLINT(performance-no-int-to-ptr)
}

CPU_INLINE uint8_t *mips_find(MipsCore *c, CpuSite *site, int64_t address, unsigned detail,
                              bool write) {
    uint32_t low = (uint32_t)address & -(detail & MIPS_SIZE);
    if (UNLIKELY(WORD(detail & MIPS_PARTIAL ? address : low) != address))
        return 0;
    if (LIKELY(cpu_is_direct(c, low)))
        return cpu_direct(c, low);
    site->saw |= CPU_SAW_MAPPED;
    return mips_mapped(c, low, write);
}

enum {
    MIPS_CACHE_DATA = 1 << 0,
    MIPS_CACHE_BY_ADDRESS = 1 << 4, /* Or else by the index of a line. */
    MIPS_DATA_CACHE_SIZE = 8 << 10,
    MIPS_CODE_CACHE_SIZE = 16 << 10,
    MIPS_CODE_LINE = 32,
};

/* Caches are not modelled, so an operation on one matters only where there may be code. A sweep of
 * the whole data cache is known by its first line. */
CPU_INLINE bool mips_holds_no_code(const MipsCore *c, unsigned operation, uint64_t address) {
    if (WORD(address) != WIDE(address) || !cpu_is_direct(c, address))
        return false;
    if (operation & MIPS_CACHE_BY_ADDRESS)
        return !CORE->holds_code[((uint32_t)address - CPU_DIRECT_BASE) >> CPU_PAGE_SHIFT];
    return operation & MIPS_CACHE_DATA && address % MIPS_DATA_CACHE_SIZE;
}

/* Floating point */

#define MIPS_MATH(name, x)                                                                         \
    _Generic(x, float: __builtin_##name##f((float)(x)), default: __builtin_##name((double)(x)))

#if CPU_HOST_FLUSHES
#define MIPS_FLUSHED(x) (x)
#else
#define MIPS_FLUSHED(x)                                                                            \
    ({                                                                                             \
        __auto_type made = (x);                                                                    \
        MIPS_MATH(fabs, made) < (sizeof made == 4 ? __FLT_MIN__ : __DBL_MIN__) ? made * 0 : made;  \
    })
#endif

#define MIPS_IS_NUMBER(x) !__builtin_isnan(x)
/* What the FPU converts: to a word, to a doubleword, and from a doubleword. */
#define MIPS_FITS_WORD(x) (MIPS_MATH(fabs, x) < 0x1p31F)
#define MIPS_FITS_LONG(x) (MIPS_MATH(fabs, x) < 0x1p53F)
#define MIPS_CONVERTS(x) ((uint64_t)(x) + (1ULL << 55) < 1ULL << 56)

CPU_INLINE float mips_source_s(MipsFpr fpr) {
    return fpr.halves[0];
}

CPU_INLINE double mips_source_d(MipsFpr fpr) {
    return fpr.whole;
}

CPU_INLINE int32_t mips_source_w(MipsFpr fpr) {
    return WORD(fpr.bits);
}

CPU_INLINE int64_t mips_source_l(MipsFpr fpr) {
    return WIDE(fpr.bits);
}

#define MIPS_SOURCE(detail, fpr)                                                                   \
    __builtin_choose_expr(                                                                         \
        ((detail) & MIPS_FROM) == MIPS_FROM_s, mips_source_s(fpr),                                 \
        __builtin_choose_expr(((detail) & MIPS_FROM) == MIPS_FROM_d, mips_source_d(fpr),           \
                              __builtin_choose_expr(((detail) & MIPS_FROM) == MIPS_FROM_w,         \
                                                    mips_source_w(fpr), mips_source_l(fpr))))

/* Quick forms */

#define MIPS_HALF(n) c->cpu.fpr[(n) & ~c->half].halves[(n) & c->half]
#define MIPS_BOTH(n) c->cpu.fpr[(n) & ~c->half].whole

#define rs c->cpu.gpr[f.s]
#define rt c->cpu.gpr[f.t]
#define ws ((uint32_t)rs)
#define wt ((uint32_t)rt)
#define ds ((uint64_t)rs)
#define dt ((uint64_t)rt)
#define rd ((int64_t *)&c->cpu)[f.d]
#define rT rd
#define HI c->cpu.hi
#define LO c->cpu.lo
#define hs MIPS_HALF(f.s)
#define ht MIPS_HALF(f.t)
#define bs MIPS_BOTH(f.s)
#define bt MIPS_BOTH(f.t)
#define bd c->cpu.fpr[f.d].whole
#define CONDITION c->cpu.condition
#define SIMM f.immediate
#define UIMM f.immediate
#define HIGH f.immediate
#define SA f.immediate
#define TEST f.immediate
#define NUMBER f.immediate
#define OPERATION f.t
#define VALUE value
#define EA ((uint32_t)address)
#define CHECK(condition)                                                                           \
    if (UNLIKELY(!(condition)))                                                                    \
    return false

#define MIPS_TRY_INTEGER(detail, ...) __VA_ARGS__

#define MIPS_TRY_ACCESS(detail, write)                                                             \
    int64_t address = WIDE(ds + SIMM);                                                             \
    uint8_t *at = mips_find(c, site, address, detail, write);                                      \
    CHECK(at);                                                                                     \
    uint64_t value = cpu_load(at, (detail) & MIPS_SIZE)
#define MIPS_TRY_LOAD(detail, ...)                                                                 \
    MIPS_TRY_ACCESS(detail, false);                                                                \
    __VA_ARGS__
#define MIPS_TRY_STORE(detail, ...)                                                                \
    MIPS_TRY_ACCESS(detail, true);                                                                 \
    __VA_ARGS__;                                                                                   \
    cpu_store(at, (detail) & MIPS_SIZE, value)

/* Arithmetic takes the even register for an odd fs while FR is clear, but ft and fd as they are. */
#define MIPS_SOURCES(detail)                                                                       \
    __attribute__((unused)) __auto_type fs = MIPS_SOURCE(detail, c->cpu.fpr[f.s & ~c->half]);      \
    __attribute__((unused)) __auto_type ft = MIPS_SOURCE(detail, c->cpu.fpr[f.t])
#define MIPS_TRY_ARITHMETIC(detail, fits, ...)                                                     \
    MIPS_SOURCES(detail);                                                                          \
    __auto_type result = __VA_ARGS__;                                                              \
    CHECK(fits(result) && (!((detail) & MIPS_DIVIDES) || ft != 0) &&                               \
          (((detail) & MIPS_FROM) != MIPS_FROM_l || MIPS_CONVERTS(fs)))
#define MIPS_TRY_SINGLE(detail, ...)                                                               \
    MIPS_TRY_ARITHMETIC(detail, MIPS_IS_NUMBER, MIPS_FLUSHED(__VA_ARGS__));                        \
    c->cpu.fpr[f.d].bits = cpu_float_bits(result)
#define MIPS_TRY_DOUBLE(detail, ...)                                                               \
    MIPS_TRY_ARITHMETIC(detail, MIPS_IS_NUMBER, MIPS_FLUSHED(__VA_ARGS__));                        \
    bd = result
#define MIPS_TRY_TO_WORD(detail, ...)                                                              \
    MIPS_TRY_ARITHMETIC(detail, MIPS_FITS_WORD, __VA_ARGS__);                                      \
    c->cpu.fpr[f.d].bits = (uint32_t)WORD(result)
#define MIPS_TRY_TO_LONG(detail, ...)                                                              \
    MIPS_TRY_ARITHMETIC(detail, MIPS_FITS_LONG, __VA_ARGS__);                                      \
    c->cpu.fpr[f.d].bits = WIDE(result)
#define MIPS_TRY_COMPARE_FLOATS(detail, ...)                                                       \
    MIPS_SOURCES(detail);                                                                          \
    CHECK(!__builtin_isunordered(fs, ft));                                                         \
    CONDITION = __VA_ARGS__

/* The bits of `blocked` that keep the quick form from a row. */
CPU_INLINE unsigned mips_blockers(MipsKind kind, unsigned detail) {
    bool arithmetic = kind >= MIPS_SINGLE && kind <= MIPS_COMPARE_FLOATS;
    return (detail & MIPS_FLOATING ? CPU_BLOCK_ALL : 0) | (arithmetic ? MIPS_BLOCK_ARITHMETIC : 0);
}

/* mips_try_NAME has no effect if it yields false. */
#define MIPS_TRY(name, kind, encoding, detail, syntax, ...)                                        \
    CPU_INLINE bool mips_try_##name(MipsCore *c, CpuSite *site, MipsFields f) {                    \
        (void)site, (void)f;                                                                       \
        CHECK(!(CORE->blocked & mips_blockers(MIPS_##kind, detail)));                              \
        MIPS_TRY_##kind(detail, __VA_ARGS__);                                                      \
        return true;                                                                               \
    }
// NOLINTBEGIN(clang-analyzer-deadcode.DeadStores, bugprone-narrowing-conversions)
MIPS_QUICK_ROWS(MIPS_TRY)
// NOLINTEND(clang-analyzer-deadcode.DeadStores, bugprone-narrowing-conversions)
