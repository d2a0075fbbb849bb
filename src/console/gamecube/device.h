/* What every device's header needs. A device keeps its state in a plain struct with no pointers,
 * and reaches the rest of the console through the Gamecube that holds it. */
#pragma once

#include "base/state.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Gamecube Gamecube;

/* `offset` is from the device's first register, and a multiple of its registers' width. */
typedef uint32_t DeviceRead(Gamecube *gamecube, uint32_t offset);
typedef void DeviceWrite(Gamecube *gamecube, uint32_t offset, uint32_t value);

/* Runs when the device's event comes; `due` is the time that it was set for. */
typedef void DeviceEvent(Gamecube *gamecube, uint64_t due);

/* DMA moves 32-byte blocks, at physical addresses of 26 bits, or 29 in a Wii. */
enum { DMA_BLOCK = 32, DMA_ADDRESS_MASK = 0x03FFFFE0, WII_DMA_ADDRESS_MASK = 0x1FFFFFE0 };

/* A control register after a write: the `writable` bits are replaced, and each of the `flags` is
 * cleared by writing a one to it. */
static inline uint32_t device_control(uint32_t old, uint32_t value, uint32_t writable,
                                      uint32_t flags) {
    return (old & ~writable & ~(value & flags)) | (value & writable);
}

/* Most interrupt flags lie one bit above their enable bits. */
static inline bool device_interrupting(uint32_t control, uint32_t flags) {
    return control & flags & control << 1;
}

/* Devices with 16-bit registers put the high half of a word first. */
static inline uint32_t device_half(uint32_t word, uint32_t offset) {
    return offset & 2 ? word & 0xFFFF : word >> 16;
}

static inline uint32_t device_set_half(uint32_t word, uint32_t offset, uint32_t half) {
    return offset & 2 ? (word & 0xFFFF0000) | half : (word & 0xFFFF) | half << 16;
}
