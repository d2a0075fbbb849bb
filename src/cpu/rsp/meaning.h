/* The terms in which instructions.h says what an instruction does. The interpreter and emitted code
 * both give them `x`, a step, `word`, the instruction, and `pc`, its address. */
#pragma once

#include "cpu/rsp/transfer.h"
#include "cpu/rsp/vector.h"

typedef struct RspStep {
    RspCore *c;
    uint8_t *dmem;
    bool taken, requested;
    uint32_t target;
} RspStep;

/* Fields */
#define RS (word >> 21 & 31)
#define RT (word >> 16 & 31)
#define RD (word >> 11 & 31)
#define SHIFT (word >> 6 & 31)
#define SIGNED ((int16_t)word)
#define UNSIGNED (word & 0xFFFF)
#define ELEMENT (word >> 21 & 15)
#define BYTE ((uint8_t)(word >> 7 & 15))

/* The scalar unit */
#define S rsp_get(x->c, RS)
#define T rsp_get(x->c, RT)
#define SET(number, value) rsp_set(x->c, number, value)
#define TAKE(test) (x->taken = (test))
#define LINK(number) SET(number, (pc + 8) & RSP_PC_MASK)
#define LOAD(size) rsp_load_number(x->dmem, (S + SIGNED) & RSP_ADDRESS_MASK, size)
#define STORE(size) rsp_store_number(x->dmem, (S + SIGNED) & RSP_ADDRESS_MASK, T, size)

/* The vector unit */
#define U (&x->c->vector)
#define V(number) (U->registers[number])
#define VS V(RD)
#define VT rsp_broadcast(V(RT), ELEMENT)
#define VD V(SHIFT)
#define ONE (V(RT)[ELEMENT & 7])
#define AT(unit) ((S + ((int32_t)(word << 25) >> 25) * (unit)) & RSP_ADDRESS_MASK)
#define RESULT(value) (VD = U->low = (value))
#define SELECT(chosen) RESULT(rsp_select(U, chosen, VS, VT))
#define LANE(value) rsp_set_lane(U, &VD, RD & 7, value, VT)

RSP_INLINE uint32_t rsp_get(const RspCore *c, unsigned number) {
    return __builtin_constant_p(number) && !number ? 0 : c->scalar.registers[number];
}

RSP_INLINE void rsp_set(RspCore *c, unsigned number, uint32_t value) {
    if (number)
        c->scalar.registers[number] = value;
}

RSP_INLINE uint32_t rsp_load_number(const uint8_t *dmem, uint32_t address, unsigned size) {
    uint32_t bytes = 0;
    if (RSP_LIKELY(address + size <= RSP_MEMORY_SIZE)) {
        __builtin_memcpy(&bytes, dmem + address, size);
    } else {
        RspBytes wrapped = rsp_load_wrapping(dmem, address);
        __builtin_memcpy(&bytes, &wrapped, size);
    }
    return __builtin_bswap32(bytes) >> (32 - 8 * size);
}

RSP_INLINE void rsp_store_number(uint8_t *dmem, uint32_t address, uint32_t value, unsigned size) {
    typedef uint32_t Words __attribute__((vector_size(16)));
    rsp_store(dmem, address, (RspBytes)(Words){__builtin_bswap32(value << (32 - 8 * size))}, size);
}

RSP_INLINE void rsp_set_lane(RspVectorUnit *u, RspLanes *lanes, uint16_t lane, uint16_t value,
                             RspLanes t) {
    u->low = t;
    *lanes = RSP_CHOOSE(RSP_MASK(RSP_LANE_NUMBERS == lane), value, *lanes);
}

/* Microcode may follow a transfer by its addresses or its length, to work on the first bytes before
 * the last have come. Each look finds it further on, by what a short loop's cycles would move. */
RSP_INLINE uint32_t rsp_follow_transfer(uint32_t *control, unsigned number) {
    const uint32_t step = 32, unseen = control[RSP_DMA_BUSY], end = control[number];
    const uint32_t counter = number == RSP_RAM_ADDRESS ? RSP_RAM_MASK : RSP_ADDRESS_MASK;
    control[RSP_DMA_BUSY] = unseen > step ? unseen - step : 0;
    return (end & ~counter) | ((number <= RSP_RAM_ADDRESS ? end - unseen : end + unseen) & counter);
}

RSP_INLINE uint32_t rsp_read_control(RspCore *c, unsigned number) {
    if (number >= RSP_REGISTERS)
        return c->read_rdp(c->context, number - RSP_REGISTERS);
    if (number <= RSP_WRITE_LENGTH)
        return rsp_follow_transfer(c->scalar.control, number);
    if (number == RSP_STATUS || number == RSP_DMA_BUSY)
        c->scalar.control[RSP_DMA_BUSY] = 0;
    uint32_t value = c->scalar.control[number];
    if (number == RSP_SEMAPHORE)
        c->scalar.control[number] = 1;
    return value;
}

RSP_INLINE void rsp_request(RspStep *x, unsigned request, uint32_t value) {
    x->c->request = request;
    x->c->request_value = value;
    x->requested = true;
}

RSP_INLINE void rsp_write_control(RspStep *x, unsigned number, uint32_t value) {
    if (number <= RSP_RAM_ADDRESS)
        x->c->scalar.addresses[number] = value;
    else
        rsp_request(x, number, value);
}
