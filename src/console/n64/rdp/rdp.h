/* The N64's graphics as the rest of the console sees them: the RDP with its DP registers, the
 * picture that VI scans out, and the graphics microcodes that are understood as display lists. */
#pragma once

#include "frame/history.h"
#include "machine/machine.h"

typedef struct Rdp Rdp;

typedef struct RdpHost {
    Machine *machine;
    uint32_t ram_size;
    const uint8_t *dmem;              /* The RSP's 4 KiB, in the guest's byte order. */
    void (*interrupt)(void *context); /* Raises MI's DP interrupt. */
    void *context;
    bool record_frames;
    const FrameReader *reader; /* Without it, RAM never gets what is drawn. */
    bool microcode_only;       /* No task is taken as a display list. */
} RdpHost;

Rdp *rdp_create(RdpHost host);
void rdp_destroy(Rdp *rdp);

/* The command registers, by number: at 0x04100000, and the RSP's COP0 registers 8 to 15. Commands
 * run inside the write that makes them available. */
enum { RDP_REGISTERS = 8 };
uint32_t rdp_read(Rdp *rdp, unsigned number);
void rdp_write(Rdp *rdp, unsigned number, uint32_t value);

/* Offers the task that libultra has left at the end of DMEM, as the CPU starts the RSP at address
 * zero. Returns 0 if the RSP must run it. Otherwise it has been done, and the RSP is to halt, with
 * the broke and task-done (signal 2) bits, that many ticks from now. */
uint32_t rdp_run_task(Rdp *rdp);

/* Call it before a DMA writes to RAM. Depths that are about to be replaced are not read back. */
void rdp_before_transfer(Rdp *rdp, uint32_t address, uint32_t size);

/* Ends the frame at a retrace, given VI's registers in their order. NULL without record_frames. */
enum { RDP_VI_REGISTERS = 14 };
Frame *rdp_take_frame(Rdp *rdp, const uint32_t vi[RDP_VI_REGISTERS]);

/* Call it before machine_state: saving first puts into RAM what only the GPU has. */
void rdp_state(Rdp *rdp, State *state);
