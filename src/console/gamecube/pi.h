/* PI, the processor interface: it gathers the devices' interrupts, writes what the CPU sends
 * through its gather pipe into the graphics FIFO in RAM, and resets the console. */
#pragma once

#include "base/bytes.h"
#include "console/gamecube/device.h"

typedef enum PiInterrupt {
    PI_ERROR = 1 << 0, /* An access beyond memory. */
    PI_DI = 1 << 2,
    PI_SI = 1 << 3,
    PI_EXI = 1 << 4,
    PI_AI = 1 << 5,
    PI_DSP = 1 << 6,
    PI_VI = 1 << 8,
    PI_PE_TOKEN = 1 << 9,
    PI_PE_FINISH = 1 << 10,
    PI_CP = 1 << 11,
    PI_HOLLYWOOD = 1 << 14, /* The Wii's own devices. */
} PiInterrupt;

typedef struct Pi {
    uint32_t cause, mask;
    uint32_t fifo_base, fifo_end, fifo_write; /* `fifo_end` is the last block's address. */
    bool fifo_wrapped;
    uint32_t reset_code;
    bool reset_requested;
} Pi;

enum { PI_SIZE = 0x40 };

DeviceRead pi_read;
DeviceWrite pi_write;

void pi_set_interrupt(Gamecube *gamecube, PiInterrupt line, bool raised);
void pi_write_fifo(Gamecube *gamecube, Bytes bursts);

extern const StateTable pi_table;
