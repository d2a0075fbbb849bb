#include "console/gamecube/gamecube.h"
#include "machine/watch.h"

#include <string.h>

enum {
    CAUSE = 0x00,
    MASK = 0x04,
    FIFO_BASE = 0x0C,
    FIFO_END = 0x10,
    FIFO_WRITE = 0x14,
    FIFO_RESET = 0x18,
    RESET = 0x24,
    REVISION = 0x2C,
};

enum {
    INTERRUPT_LINES = 0x7FFF,
    RESET_BUTTON_UP = 1 << 16,
    SYSTEM_RUNNING = 1 << 0, /* Writing a zero here resets the console. */
    DRIVE_RUNNING = 1 << 2,
    FLIPPER_REVISION_C = 0x246500B1,
};

static void update_line(Gamecube *gamecube) {
    const Pi *pi = &gamecube->state.pi;
    machine_set_interrupt(gamecube->machine, pi->cause & pi->mask);
}

void pi_set_interrupt(Gamecube *gamecube, PiInterrupt line, bool raised) {
    Pi *pi = &gamecube->state.pi;
    if (raised != !!(pi->cause & line)) {
        pi->cause ^= line;
        update_line(gamecube);
    }
}

void pi_write_fifo(Gamecube *gamecube, Bytes bursts) {
    Pi *pi = &gamecube->state.pi;
    watch_pause();
    for (size_t done = 0; done < bursts.size;) {
        /* The pointer wraps only on meeting the end exactly, so one that starts past it runs on. */
        uint32_t room = ((pi->fifo_end - pi->fifo_write) & gamecube_dma_mask(gamecube)) + DMA_BLOCK;
        uint32_t size = MIN(bursts.size - done, room);
        uint8_t *ram = gamecube_dma(gamecube, pi->fifo_write, size);
        if (ram)
            memcpy(ram, bursts.data + done, size);
        pi->fifo_wrapped |= size == room;
        pi->fifo_write =
            size == room ? pi->fifo_base : (pi->fifo_write + size) & gamecube_dma_mask(gamecube);
        done += size;
        gx_fifo_written(gamecube->gx, size);
    }
    watch_resume();
}

uint32_t pi_read(Gamecube *gamecube, uint32_t offset) {
    const Pi *pi = &gamecube->state.pi;
    switch (offset) {
    case CAUSE: return pi->cause | RESET_BUTTON_UP;
    case MASK: return pi->mask;
    case FIFO_BASE: return pi->fifo_base;
    case FIFO_END: return pi->fifo_end;
    case FIFO_WRITE: /* The bit above the address says that it has wrapped. */
        return pi->fifo_write | (pi->fifo_wrapped ? gamecube_dma_mask(gamecube) + DMA_BLOCK : 0);
    case RESET: return pi->reset_code | SYSTEM_RUNNING;
    case REVISION: return FLIPPER_REVISION_C;
    default: return 0;
    }
}

void pi_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Pi *pi = &gamecube->state.pi;
    switch (offset) {
    case CAUSE: /* The other lines are acknowledged at their devices. */
        if (value & PI_ERROR)
            pi_set_interrupt(gamecube, PI_ERROR, false);
        break;
    case MASK:
        pi->mask = value & INTERRUPT_LINES;
        update_line(gamecube);
        break;
    case FIFO_BASE: pi->fifo_base = value & gamecube_dma_mask(gamecube); break;
    case FIFO_END: pi->fifo_end = value & gamecube_dma_mask(gamecube); break;
    case FIFO_WRITE:
        pi->fifo_write = value & gamecube_dma_mask(gamecube);
        pi->fifo_wrapped = false;
        break;
    case FIFO_RESET:
        if (value & 1)
            gx_fifo_reset(gamecube->gx);
        break;
    case RESET:
        pi->reset_code = value;
        if (!(value & DRIVE_RUNNING) && !gamecube->in_wii)
            drive_reset(gamecube);
        if (!(value & SYSTEM_RUNNING)) {
            pi->reset_requested = true;
            machine_pause(gamecube->machine);
        }
        break;
    }
}

STATE_TABLE(pi_table, Pi, NULL, STATE_FIELD(Pi, cause), STATE_FIELD(Pi, mask),
            STATE_FIELD(Pi, fifo_base, .mask = ~31U), STATE_FIELD(Pi, fifo_end, .mask = ~31U),
            STATE_FIELD(Pi, fifo_write, .mask = ~31U), STATE_FIELD(Pi, fifo_wrapped),
            STATE_FIELD(Pi, reset_code), STATE_FIELD(Pi, reset_requested));
