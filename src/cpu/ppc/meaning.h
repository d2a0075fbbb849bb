/* The functions in which the table states the meaning of integer and memory instructions. Emitted
 * code includes this too. */
#pragma once

#include "cpu/ppc/core.h"

CPU_INLINE uint32_t ppc_rotate(uint32_t value, uint32_t count) {
    return value << (count & 31) | value >> (-count & 31);
}

CPU_INLINE bool ppc_sum_carries(uint32_t x, uint32_t y, uint32_t carry) {
    return ((uint64_t)x + y + carry) >> 32;
}

CPU_INLINE bool ppc_sum_overflows(uint32_t x, uint32_t y, uint32_t carry) {
    uint32_t sum = x + y + carry;
    return ((x ^ sum) & (y ^ sum)) >> 31;
}

/* Whether a negative value loses a set bit. */
CPU_INLINE bool ppc_shift_carries(uint32_t value, uint32_t count) {
    return ((int32_t)value < 0) & ((value & (uint32_t)((1ULL << count) - 1)) != 0);
}

CPU_INLINE int64_t ppc_product(uint32_t x, uint32_t y) {
    return (int64_t)(int32_t)x * (int32_t)y;
}

CPU_INLINE bool ppc_quotient_overflows(uint32_t x, uint32_t y) {
    return !y || (x == 0x80000000 && y == 0xFFFFFFFF);
}

CPU_INLINE uint32_t ppc_quotient(uint32_t x, uint32_t y) {
    return UNLIKELY(ppc_quotient_overflows(x, y)) ? (int32_t)x >> 31 : (int32_t)x / (int32_t)y;
}

CPU_INLINE uint32_t ppc_unsigned_quotient(uint32_t x, uint32_t y) {
    return LIKELY(y) ? x / y : 0;
}

CPU_INLINE uint64_t ppc_time_base(const PpcCore *c, int64_t left) {
    return c->cpu.time_base_offset +
           (CORE->deadline - (left >> CORE->haste)) / PPC_TICKS_PER_TIME_BASE;
}

CPU_INLINE uint32_t ppc_pack_bits(const uint8_t bits[8]) {
    uint64_t bytes;
    __builtin_memcpy(&bytes, bits, sizeof bytes);
    return bytes * 0x8040201008040201 >> 56;
}

CPU_INLINE uint32_t ppc_pack_cr(const PpcCore *c) {
    return ppc_pack_bits(c->cpu.cr) << 24 | ppc_pack_bits(c->cpu.cr + 8) << 16 |
           ppc_pack_bits(c->cpu.cr + 16) << 8 | ppc_pack_bits(c->cpu.cr + 24);
}

CPU_INLINE bool ppc_unpack_cr(PpcCore *c, unsigned fields, uint32_t packed) {
    for (unsigned field = 0; field < 8; field++) {
        uint32_t bytes = (packed >> (28 - 4 * field) & 15) * 0x08040201 >> 3 & 0x01010101;
        if (fields << field & 0x80)
            __builtin_memcpy(c->cpu.cr + 4 * field, &bytes, sizeof bytes);
    }
    return true;
}

/* mtmsr, where it changes nothing but EE and is not a stop. */
CPU_INLINE bool ppc_mask_interrupts(PpcCore *c, int64_t left, uint32_t msr) {
    if ((msr ^ c->cpu.msr) & ~PPC_MSR_EE || msr & (PPC_MSR_PR | PPC_MSR_POW) ||
        (msr & PPC_MSR_EE && (left <= 1 || CORE->external || c->decremented)))
        return false;
    c->cpu.msr = msr;
    return true;
}

/* Memory */

/* Null unless a BAT or real mode puts plain memory at the address. */
CPU_INLINE uint8_t *ppc_mapped(const PpcCore *c, uint32_t address, bool write) {
    uintptr_t base = c->maps[write][address >> PPC_BLOCK_SHIFT];
    return LIKELY(base) ? (uint8_t *)(base + address) : 0; // NOLINT(performance-no-int-to-ptr)
}

/* Returns whether the pipe must now be drained. */
CPU_INLINE bool ppc_gather(PpcCore *c, uint32_t *fill, unsigned size, uint64_t value) {
    cpu_store(c->pipe + *fill, size, value);
    *fill += size;
    return *fill >= PPC_PIPE_BATCH;
}

CPU_INLINE bool ppc_load_multiple(PpcCore *c, unsigned first, uint32_t address) {
    if (!cpu_is_direct(c, address) || address % 4)
        return false;
    for (unsigned r = first; r < 32; r++)
        c->cpu.gpr[r] = load_be32(cpu_direct(c, address) + 4 * (r - first));
    return true;
}

CPU_INLINE bool ppc_store_multiple(PpcCore *c, unsigned first, uint32_t address) {
    if (!cpu_is_direct(c, address) || address % 4)
        return false;
    for (unsigned r = first; r < 32; r++)
        store_be32(cpu_direct(c, address) + 4 * (r - first), c->cpu.gpr[r]);
    return true;
}

CPU_INLINE bool ppc_zero_line(PpcCore *c, uint32_t address) {
    if (!cpu_is_direct(c, address))
        return false;
    __builtin_memset(cpu_direct(c, address & -PPC_LINE), 0, PPC_LINE);
    return true;
}

/* Caches are not modelled, so flushing a line matters only where there is code. */
CPU_INLINE bool ppc_holds_no_code(PpcCore *c, uint32_t address) {
    const uint8_t *at = ppc_mapped(c, address, false);
    if (!at)
        return false;
    uintptr_t page = (uintptr_t)(at - cpu_direct(c, CPU_DIRECT_BASE)) >> CPU_PAGE_SHIFT;
    return page >= sizeof CORE->holds_code || !CORE->holds_code[page];
}
