/* The functions in which the table states the meaning of integer and memory instructions. Emitted
 * code includes this too. */
#pragma once

#include "base/endian.h"
#include "cpu/ppc/core.h"

#define PPC_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

PPC_INLINE uint32_t ppc_rotate(uint32_t value, uint32_t count) {
    return value << (count & 31) | value >> (-count & 31);
}

PPC_INLINE bool ppc_sum_carries(uint32_t x, uint32_t y, uint32_t carry) {
    return ((uint64_t)x + y + carry) >> 32;
}

PPC_INLINE bool ppc_sum_overflows(uint32_t x, uint32_t y, uint32_t carry) {
    uint32_t sum = x + y + carry;
    return ((x ^ sum) & (y ^ sum)) >> 31;
}

/* Whether a negative value loses a set bit. */
PPC_INLINE bool ppc_shift_carries(uint32_t value, uint32_t count) {
    return ((int32_t)value < 0) & ((value & (uint32_t)((1ULL << count) - 1)) != 0);
}

PPC_INLINE int64_t ppc_product(uint32_t x, uint32_t y) {
    return (int64_t)(int32_t)x * (int32_t)y;
}

PPC_INLINE bool ppc_quotient_overflows(uint32_t x, uint32_t y) {
    return !y || (x == 0x80000000 && y == 0xFFFFFFFF);
}

PPC_INLINE uint32_t ppc_quotient(uint32_t x, uint32_t y) {
    return UNLIKELY(ppc_quotient_overflows(x, y)) ? (int32_t)x >> 31 : (int32_t)x / (int32_t)y;
}

PPC_INLINE uint32_t ppc_unsigned_quotient(uint32_t x, uint32_t y) {
    return LIKELY(y) ? x / y : 0;
}

PPC_INLINE uint64_t ppc_time_base(const PpcCore *c, int64_t left) {
    return c->cpu.time_base_offset + (c->deadline - left) / PPC_TICKS_PER_TIME_BASE;
}

PPC_INLINE uint32_t ppc_pack_bits(const uint8_t bits[8]) {
    uint64_t bytes;
    __builtin_memcpy(&bytes, bits, sizeof bytes);
    return bytes * 0x8040201008040201 >> 56;
}

PPC_INLINE uint32_t ppc_pack_cr(const PpcCore *c) {
    return ppc_pack_bits(c->cpu.cr) << 24 | ppc_pack_bits(c->cpu.cr + 8) << 16 |
           ppc_pack_bits(c->cpu.cr + 16) << 8 | ppc_pack_bits(c->cpu.cr + 24);
}

PPC_INLINE bool ppc_unpack_cr(PpcCore *c, unsigned fields, uint32_t packed) {
    for (unsigned field = 0; field < 8; field++) {
        uint32_t bytes = (packed >> (28 - 4 * field) & 15) * 0x08040201 >> 3 & 0x01010101;
        if (fields << field & 0x80)
            __builtin_memcpy(c->cpu.cr + 4 * field, &bytes, sizeof bytes);
    }
    return true;
}

/* mtmsr, where it changes nothing but EE and is not a stop. */
PPC_INLINE bool ppc_mask_interrupts(PpcCore *c, int64_t left, uint32_t msr) {
    if ((msr ^ c->cpu.msr) & ~PPC_MSR_EE || msr & (PPC_MSR_PR | PPC_MSR_POW) ||
        (msr & PPC_MSR_EE && (left <= 1 || c->external || c->decremented)))
        return false;
    c->cpu.msr = msr;
    return true;
}

/* Memory */

PPC_INLINE uint64_t ppc_load(const uint8_t *at, unsigned size) {
    return size == 1 ? *at : size == 2 ? load_be16(at) : size == 4 ? load_be32(at) : load_be64(at);
}

PPC_INLINE void ppc_store(uint8_t *at, unsigned size, uint64_t value) {
    if (size == 1)
        *at = (uint8_t)value;
    else if (size == 2)
        store_be16(at, (uint16_t)value);
    else if (size == 4)
        store_be32(at, (uint32_t)value);
    else
        store_be64(at, value);
}

PPC_INLINE bool ppc_is_direct(const PpcCore *c, uint32_t address) {
    return (int32_t)address < c->direct_end;
}

PPC_INLINE uint8_t *ppc_direct(PpcCore *c, uint32_t address) {
    return (uint8_t *)c + ((intptr_t)address + (PPC_RAM_OFFSET - (intptr_t)PPC_DIRECT_BASE));
}

/* Null unless a BAT or real mode puts plain memory at the address. */
PPC_INLINE uint8_t *ppc_mapped(const PpcCore *c, uint32_t address, bool write) {
    uintptr_t base = c->maps[write][address >> PPC_BLOCK_SHIFT];
    return LIKELY(base) ? (uint8_t *)(base + address) : 0; // NOLINT(performance-no-int-to-ptr)
}

/* Returns whether the pipe must now be drained. */
PPC_INLINE bool ppc_gather(PpcCore *c, uint32_t *fill, unsigned size, uint64_t value) {
    ppc_store(c->pipe + *fill, size, value);
    *fill += size;
    return *fill >= PPC_PIPE_BATCH;
}

PPC_INLINE bool ppc_load_multiple(PpcCore *c, unsigned first, uint32_t address) {
    if (!ppc_is_direct(c, address) || address % 4)
        return false;
    for (unsigned r = first; r < 32; r++)
        c->cpu.gpr[r] = load_be32(ppc_direct(c, address) + 4 * (r - first));
    return true;
}

PPC_INLINE bool ppc_store_multiple(PpcCore *c, unsigned first, uint32_t address) {
    if (!ppc_is_direct(c, address) || address % 4)
        return false;
    for (unsigned r = first; r < 32; r++)
        store_be32(ppc_direct(c, address) + 4 * (r - first), c->cpu.gpr[r]);
    return true;
}

PPC_INLINE bool ppc_zero_line(PpcCore *c, uint32_t address) {
    if (!ppc_is_direct(c, address))
        return false;
    __builtin_memset(ppc_direct(c, address & -PPC_LINE), 0, PPC_LINE);
    return true;
}

/* Caches are not modelled, so flushing a line matters only where there is code. */
PPC_INLINE bool ppc_holds_no_code(PpcCore *c, uint32_t address) {
    const uint8_t *at = ppc_mapped(c, address, false);
    if (!at)
        return false;
    uintptr_t page = (uintptr_t)(at - ppc_direct(c, PPC_DIRECT_BASE)) >> PPC_PAGE_SHIFT;
    return page >= sizeof c->holds_code || !c->holds_code[page];
}
