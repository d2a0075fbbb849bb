/* The devices' registers. This is the only place where the SDK touches the bus. */
#pragma once

#include <dolphin/types.h>

enum {
    CP_BASE = 0x0000,
    PE_BASE = 0x1000,
    VI_BASE = 0x2000,
    PI_BASE = 0x3000,
    DSP_BASE = 0x5000,
    DI_BASE = 0x6000,
    SI_BASE = 0x6400,
    EXI_BASE = 0x6800,
    AI_BASE = 0x6c00,
};

enum {
    PI_CAUSE = PI_BASE + 0x00,
    PI_MASK = PI_BASE + 0x04,
    PI_FIFO_BASE = PI_BASE + 0x0c,
    PI_FIFO_END = PI_BASE + 0x10,
    PI_FIFO_WRITE = PI_BASE + 0x14,
    PI_RESET = PI_BASE + 0x24,
    DSP_CONTROL = DSP_BASE + 0x0a,
};

/* Of DSP_CONTROL. Writing a cause back clears it. */
enum { DSP_AI_CAUSE = 0x08, DSP_AI_MASK = 0x10, DSP_CAUSES = 0xa8 };

#define HARDWARE_BASE 0xcc000000u
#define HOLLYWOOD_BASE 0xcd000000u

/* What differs between the consoles. OSInit fills it in. */
typedef struct Hardware {
    u32 serial_base; /* For the devices from DI on. */
    u32 address_bits;
    u32 disc_shift; /* Of the places in a disc's file table. */
} Hardware;

extern Hardware hardware;

static inline u32 hardware_address(u32 offset) {
    return (offset < DI_BASE ? HARDWARE_BASE : hardware.serial_base) + offset;
}

static inline u16 hardware_read16(u32 offset) {
    return *(vu16 *)hardware_address(offset);
}

static inline u32 hardware_read32(u32 offset) {
    return *(vu32 *)hardware_address(offset);
}

static inline void hardware_write16(u32 offset, u16 value) {
    *(vu16 *)hardware_address(offset) = value;
}

static inline void hardware_write32(u32 offset, u32 value) {
    *(vu32 *)hardware_address(offset) = value;
}
