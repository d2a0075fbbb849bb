#include "console/gamecube/gamecube.h"

#include <string.h>

enum {
    DISR = 0x00,
    DICVR = 0x04,
    DICMDBUF0 = 0x08,
    DICMDBUF1 = 0x0C,
    DICMDBUF2 = 0x10,
    DIMAR = 0x14,
    DILENGTH = 0x18,
    DICR = 0x1C,
    DIIMMBUF = 0x20,
    DICFG = 0x24,
};

enum {
    BRK = 1 << 0,
    DEINT = 1 << 2,
    TCINT = 1 << 4,
    BRKINT = 1 << 6,
    INTERRUPTS = DEINT | TCINT | BRKINT,
    COVER_OPEN = 1 << 0,
    CVRINT = 1 << 2,
    TSTART = 1 << 0,
    DMA = 1 << 1,
    WRITE = 1 << 2,
    CONFIG_ROM_SCRAMBLER_OFF = 1 << 0,
};

enum {
    COMMAND_INQUIRY = 0x12,
    COMMAND_REQUEST_ERROR = 0xE0,
    COMMAND_STOP_MOTOR = 0xE3,
    COMMAND_DEBUG = 0xFE,
    COMMAND_UNLOCK = 0xFF,
    STATE_LID_OPEN = 0x01000000,
    SENSE_NO_DISC = 0x023A00,
};

/* A guess at how long the drive takes to answer. */
enum { COMMAND_TICKS = GAMECUBE_TICKS_PER_SECOND / 3000 };

static void update_interrupt(Gamecube *gamecube) {
    const Di *di = &gamecube->state.di;
    pi_set_interrupt(gamecube, PI_DI, device_interrupting(di->status, INTERRUPTS));
}

static void answer_inquiry(Gamecube *gamecube) {
    /* The revision, the device code and the firmware's date. */
    static const uint8_t identity[DMA_BLOCK] = {0, 0, 0, 0, 0x20, 0x02, 0x04, 0x02, 0x61};
    Di *di = &gamecube->state.di;
    uint8_t *ram = di->length ? gamecube_dma(gamecube, di->address, sizeof identity) : NULL;
    if (!ram)
        return;
    memcpy(ram, identity, sizeof identity);
    machine_ram_written(gamecube->machine, di->address, sizeof identity);
    di->address += sizeof identity;
    di->length -= sizeof identity;
}

static bool run_command(Gamecube *gamecube) {
    Di *di = &gamecube->state.di;
    switch (di->command[0] >> 24) {
    case COMMAND_INQUIRY: answer_inquiry(gamecube); return true;
    case COMMAND_REQUEST_ERROR:
        di->immediate = STATE_LID_OPEN | di->error;
        di->error = 0;
        return true;
    case COMMAND_STOP_MOTOR:
    case COMMAND_DEBUG:
    case COMMAND_UNLOCK: return true;
    default: di->error = SENSE_NO_DISC; return false;
    }
}

void di_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    Di *di = &gamecube->state.di;
    di->status |= run_command(gamecube) ? TCINT : DEINT;
    di->control &= ~TSTART;
    update_interrupt(gamecube);
}

uint32_t di_read(Gamecube *gamecube, uint32_t offset) {
    const Di *di = &gamecube->state.di;
    switch (offset) {
    case DISR: return di->status;
    case DICVR: return di->cover | COVER_OPEN;
    case DIMAR: return di->address;
    case DILENGTH: return di->length;
    case DICR: return di->control;
    case DIIMMBUF: return di->immediate;
    case DICFG: return CONFIG_ROM_SCRAMBLER_OFF;
    default: return di->command[(offset - DICMDBUF0) / 4];
    }
}

static void write_status(Gamecube *gamecube, uint32_t value) {
    Di *di = &gamecube->state.di;
    di->status = device_control(di->status, value, INTERRUPTS >> 1, INTERRUPTS);
    if (value & BRK) {
        gamecube_cancel(gamecube, EVENT_DI);
        di->control &= ~TSTART;
        di->status |= BRKINT;
    }
    update_interrupt(gamecube);
}

void di_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Di *di = &gamecube->state.di;
    switch (offset) {
    case DISR: write_status(gamecube, value); break;
    case DICVR: di->cover = device_control(di->cover, value, CVRINT >> 1, CVRINT); break;
    case DICMDBUF0:
    case DICMDBUF1:
    case DICMDBUF2: di->command[(offset - DICMDBUF0) / 4] = value; break;
    case DIMAR: di->address = value & DMA_ADDRESS_MASK; break;
    case DILENGTH: di->length = value & DMA_ADDRESS_MASK; break;
    case DIIMMBUF: di->immediate = value; break;
    case DICR:
        di->control = (di->control & TSTART) | (value & (TSTART | DMA | WRITE));
        if (value & TSTART)
            gamecube_schedule(gamecube, EVENT_DI, gamecube_now(gamecube) + COMMAND_TICKS);
        break;
    }
}
