/* How bytes move between DMEM and the vector registers. DMEM is in the guest's order and lanes are
 * in the host's, so a register's byte i is at i ^ 1. `first` is the byte that an instruction names.
 * All addresses are within DMEM, and accesses wrap around its end. */
#pragma once

#include "cpu/rsp/core.h"

#define RSP_COLD static __attribute__((noinline, cold, unused))

RSP_COLD RspBytes rsp_load_wrapping(const uint8_t *dmem, uint32_t address) {
    RspBytes bytes = {0};
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = dmem[(address + i) & RSP_ADDRESS_MASK];
    return bytes;
}

RSP_COLD void rsp_store_wrapping(uint8_t *dmem, uint32_t address, RspBytes bytes, unsigned size) {
    for (unsigned i = 0; i < size; i++)
        dmem[(address + i) & RSP_ADDRESS_MASK] = bytes[i];
}

/* What follows the first `size` bytes is unspecified. */
RSP_INLINE RspBytes rsp_load(const uint8_t *dmem, uint32_t address, unsigned size) {
    typedef uint64_t Halves __attribute__((vector_size(16)));
    if (!RSP_LIKELY(address + size <= RSP_MEMORY_SIZE))
        return rsp_load_wrapping(dmem, address);
    uint64_t halves[2] = {0};
    __builtin_memcpy(halves, dmem + address, size);
    return (RspBytes)(Halves){halves[0], halves[1]};
}

RSP_INLINE void rsp_store(uint8_t *dmem, uint32_t address, RspBytes bytes, unsigned size) {
    if (RSP_LIKELY(address + size <= RSP_MEMORY_SIZE))
        __builtin_memcpy(dmem + address, &bytes, size);
    else
        rsp_store_wrapping(dmem, address, bytes, size);
}

/* A register in the guest's order, turned so that it starts with `first`. */
RSP_INLINE RspBytes rsp_bytes_from(RspLanes lanes, uint8_t first) {
    return rsp_shuffle((RspBytes)lanes, (RSP_BYTE_NUMBERS + first) ^ 1);
}

/* Replaces `count` bytes, or as many as come before the register's end, with those from `from`. */
RSP_INLINE void rsp_insert(RspLanes *lanes, uint8_t first, uint8_t count, RspBytes bytes,
                           uint8_t from) {
    RspBytes places = (RSP_BYTE_NUMBERS ^ 1) - first;
    *lanes = (RspLanes)RSP_CHOOSE((RspBytes)(places < count), rsp_shuffle(bytes, places + from),
                                  (RspBytes)*lanes);
}

RSP_INLINE uint16_t rsp_take_half(RspLanes lanes, uint8_t first) {
    return ((RspLanes)rsp_shuffle((RspBytes)lanes, ((RSP_BYTE_NUMBERS ^ 1) + first) ^ 1))[0];
}

RSP_INLINE void rsp_put_half(RspLanes *lanes, uint8_t first, uint16_t half) {
    rsp_insert(lanes, first, 2, (RspBytes)(RspLanes){__builtin_bswap16(half)}, 0);
}

RSP_INLINE void rsp_load_bytes(RspLanes *lanes, uint8_t first, const uint8_t *dmem,
                               uint32_t address, unsigned size) {
    rsp_insert(lanes, first, size, rsp_load(dmem, address, size), 0);
}

/* The address splits a line of 16 bytes. These move what is after it, or the `rest`. */

RSP_INLINE void rsp_load_line(RspLanes *lanes, uint8_t first, const uint8_t *dmem, uint32_t address,
                              bool rest) {
    uint8_t split = address & 15;
    RspBytes line = rsp_load(dmem, address & ~15, 16);
    if (rest)
        rsp_insert(lanes, first + 16 - split, split, line, 0);
    else if (RSP_LIKELY(!split))
        rsp_insert(lanes, first, 16, line, 0);
    else
        rsp_insert(lanes, first, 16 - split, line, split);
}

RSP_INLINE void rsp_store_line(RspLanes lanes, uint8_t first, uint8_t *dmem, uint32_t address,
                               bool rest) {
    uint8_t split = address & 15;
    if (!rest && RSP_LIKELY(!split)) {
        rsp_store(dmem, address & ~15, rsp_bytes_from(lanes, first), 16);
        return;
    }
    RspBytes moved = (RspBytes)(rest ? RSP_BYTE_NUMBERS < split : RSP_BYTE_NUMBERS >= split);
    RspBytes line = rsp_load(dmem, address & ~15, 16);
    rsp_store(dmem, address & ~15, RSP_CHOOSE(moved, rsp_bytes_from(lanes, first - split), line),
              16);
}

/* The other forms stay within the 16 bytes that start at the multiple of 8 below the address. */

/* Each lane gets, as its upper half, the byte that lies its `steps` on from the address. */
RSP_INLINE RspLanes rsp_unpack(const uint8_t *dmem, uint32_t address, RspLanes steps) {
    RspBytes places = (RspBytes)(steps + (uint16_t)(address & 7));
    return (RspLanes)rsp_shuffle(rsp_load(dmem, address & ~7, 16), places) << 8;
}

/* Stores every byte, or every second or fourth one. */
RSP_INLINE void rsp_store_around(uint8_t *dmem, uint32_t address, RspBytes bytes, uint8_t stride) {
    RspBytes places = RSP_BYTE_NUMBERS - (uint8_t)(address & 7);
    RspBytes moved = (RspBytes)((places & (uint8_t)(stride - 1)) == 0);
    RspBytes old = rsp_load(dmem, address & ~7, 16);
    rsp_store(dmem, address & ~7, RSP_CHOOSE(moved, rsp_shuffle(bytes, places), old), 16);
}

RSP_INLINE void rsp_load_fourths(RspLanes *lanes, uint8_t first, const uint8_t *dmem,
                                 uint32_t address) {
    RspLanes steps = (RspLanes){2 * first, 4, 8, 12, 8, 12, 0, 4} - first;
    rsp_insert(lanes, first, 8, rsp_bytes_from(rsp_unpack(dmem, address, steps) >> 1, 0), first);
}

/* Eight bytes from lane `first` on. Lanes 0 to 7 give signed ones, and 8 to 15 unsigned ones. */
RSP_INLINE RspBytes rsp_pack(RspLanes lanes, uint8_t first) {
    RspBytes both = (RspBytes)(lanes >> 8 | (lanes >> 7) << 8);
    RspBytes numbers = (RSP_BYTE_NUMBERS + first) & 15;
    return rsp_shuffle(both, numbers + numbers + (numbers >> 3));
}

RSP_INLINE RspBytes rsp_pack_halves(RspLanes lanes, uint8_t first) {
    return rsp_bytes_from(lanes, first) << 1 | rsp_bytes_from(lanes, first + 1) >> 7;
}

/* Half a register, turning within that half from a lane that depends on `first`; or zeros. */
RSP_INLINE RspBytes rsp_pack_fourths(RspLanes lanes, uint8_t first) {
    static const int8_t starts[16] = {0, 6, -1, -1, 1, 7, -1, -1, 4, -1, -1, 3, 5, -1, -1, 0};
    if (starts[first] < 0)
        return (RspBytes){0};
    uint16_t start = (uint8_t)starts[first];
    RspLanes places = ((RSP_LANE_NUMBERS / 2 + start) & 3) | (uint16_t)(start & 4);
    return (RspBytes)rsp_shuffle_lanes(lanes >> 7, places);
}

/* A diagonal through a group of eight registers: one lane of each. */

RSP_INLINE void rsp_load_transposed(RspLanes *group, uint8_t first, const uint8_t *dmem,
                                    uint32_t address) {
    RspLanes diagonal = {0};
    rsp_insert(&diagonal, 0, 16, rsp_load(dmem, address & ~7, 16), first + (address & 8));
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        group[(first / 2 + i) & 7][i] = diagonal[i];
}

RSP_INLINE void rsp_store_transposed(const RspLanes *group, uint8_t first, uint8_t *dmem,
                                     uint32_t address) {
    RspLanes diagonal = {0};
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        diagonal[i] = group[(first / 2 + i) & 7][i];
    rsp_store_around(dmem, address, rsp_bytes_from(diagonal, 0), 1);
}
