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
    VI_SELECT = VI_BASE + 0x6e,
    DSP_CONTROL = DSP_BASE + 0x0a,
};

/* Of VI_SELECT: pins that tell the cable and the console's market. */
enum { VI_COMPONENT_CABLE = 1, VI_JAPANESE_CONSOLE = 2 };

/* Of DSP_CONTROL. Writing a cause back clears it, and the bit above each enables it. */
enum { DSP_AI_CAUSE = 0x08, DSP_ARAM_CAUSE = 0x20, DSP_MAIL_CAUSE = 0x80 };
enum { DSP_CAUSES = DSP_AI_CAUSE | DSP_ARAM_CAUSE | DSP_MAIL_CAUSE };

/* Each EXI channel's registers start with its status, where the bit below each cause enables it. */
enum { EXI_CHANNEL_SIZE = 0x14 };
enum { EXI_DEVICE_CAUSE = 0x02, EXI_TRANSFER_CAUSE = 0x08, EXI_PLUG_CAUSE = 0x800 };
enum { EXI_CAUSES = EXI_DEVICE_CAUSE | EXI_TRANSFER_CAUSE | EXI_PLUG_CAUSE };
enum { EXI_ENABLES = EXI_CAUSES >> 1 };

#define EFB_BASE 0xc8000000u
#define HARDWARE_BASE 0xcc000000u
#define HOLLYWOOD_BASE 0xcd000000u

/* What differs between the consoles. OSInit fills it in. */
typedef struct Hardware {
    u32 serial_base;  /* For the devices from DI on. */
    u32 address_bits; /* A native program has a Wii's, to reach its globals. */
    u32 disc_shift;   /* Of the places in a disc's file table. */
} Hardware;

extern Hardware hardware;

/* Numbers in memory that a device or IOS reads or writes, to the CPU's order and back. */
static inline u16 big16(u16 value) {
    return FERRY_NATIVE ? __builtin_bswap16(value) : value;
}

static inline u32 big32(u32 value) {
    return FERRY_NATIVE ? __builtin_bswap32(value) : value;
}

/* hardware_idle is the body of a loop that waits for an interrupt's handler to change memory. */
#if FERRY_NATIVE
u32 bus_read(u32 address, u32 size);
void bus_write(u32 address, u32 size, u32 value);
void hardware_idle(void);
#else
static inline u32 bus_read(u32 address, u32 size) {
    return size == 2 ? *(vu16 *)address : *(vu32 *)address;
}

static inline void bus_write(u32 address, u32 size, u32 value) {
    if (size == 2)
        *(vu16 *)address = value;
    else
        *(vu32 *)address = value;
}

static inline void hardware_idle(void) {
    __asm__ volatile("" : : : "memory");
}
#endif

static inline u32 hardware_address(u32 offset) {
    return (offset < DI_BASE ? HARDWARE_BASE : hardware.serial_base) + offset;
}

static inline u16 hardware_read16(u32 offset) {
    return bus_read(hardware_address(offset), 2);
}

static inline u32 hardware_read32(u32 offset) {
    return bus_read(hardware_address(offset), 4);
}

static inline void hardware_write16(u32 offset, u16 value) {
    bus_write(hardware_address(offset), 2, value);
}

static inline void hardware_write32(u32 offset, u32 value) {
    bus_write(hardware_address(offset), 4, value);
}

static inline u32 hollywood_read32(u32 offset) {
    return bus_read(HOLLYWOOD_BASE + offset, 4);
}

static inline void hollywood_write32(u32 offset, u32 value) {
    bus_write(HOLLYWOOD_BASE + offset, 4, value);
}

static inline u32 hardware_efb_read(u32 offset) {
    return bus_read(EFB_BASE + offset, 4);
}

static inline void hardware_efb_write(u32 offset, u32 value) {
    bus_write(EFB_BASE + offset, 4, value);
}
