#include "console/gamecube/gamecube.h"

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

/* A guess at how long the drive takes to acknowledge a break. */
enum { BREAK_TICKS = GAMECUBE_TICKS_PER_SECOND / 10000 };

static void update_interrupt(Gamecube *gamecube) {
    const Di *di = &gamecube->state.di;
    pi_set_interrupt(gamecube, PI_DI,
                     device_interrupting(di->status, INTERRUPTS) ||
                         device_interrupting(di->cover, CVRINT));
}

void di_lid_moved(Gamecube *gamecube) {
    gamecube->state.di.cover |= CVRINT;
    update_interrupt(gamecube);
}

void di_send_word(Gamecube *gamecube, uint32_t word) {
    gamecube->state.di.immediate = word;
}

uint8_t *di_send_block(Gamecube *gamecube, uint32_t *size) {
    Di *di = &gamecube->state.di;
    *size = (di->control & (DMA | WRITE)) == DMA ? MIN(*size, di->length) & DMA_ADDRESS_MASK : 0;
    uint8_t *ram = *size ? gamecube_dma(gamecube, di->address, *size) : NULL;
    di->address = (di->address + *size) & gamecube_dma_mask(gamecube);
    di->length -= *size;
    return ram;
}

static bool finish_command(Gamecube *gamecube) {
    const Di *di = &gamecube->state.di;
    uint32_t address = di->address, length = di->length;
    bool worked = drive_finish(gamecube);
    uint32_t moved = length - di->length;
    if (moved && machine_ram(gamecube->machine, address, moved))
        machine_ram_written(gamecube->machine, address, moved);
    return worked;
}

void di_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    Di *di = &gamecube->state.di;
    if (di->status & BRK)
        di->status = (di->status & ~BRK) | BRKINT;
    else
        di->status |= finish_command(gamecube) ? TCINT : DEINT;
    di->control &= ~TSTART;
    update_interrupt(gamecube);
}

uint32_t di_read(Gamecube *gamecube, uint32_t offset) {
    const Di *di = &gamecube->state.di;
    switch (offset) {
    case DISR: return di->status;
    case DICVR: return di->cover | (drive_disc(gamecube) ? 0 : COVER_OPEN);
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
    if (value & ~di->status & BRK) {
        di->status |= BRK;
        gamecube_schedule(gamecube, EVENT_DI, gamecube_now(gamecube) + BREAK_TICKS);
    }
}

static void write_control(Gamecube *gamecube, uint32_t value) {
    Di *di = &gamecube->state.di;
    di->control = (di->control & TSTART) | (value & (TSTART | DMA | WRITE));
    if (value & TSTART && !(di->status & BRK))
        gamecube_schedule(gamecube, EVENT_DI, drive_start(gamecube, di->command));
}

void di_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Di *di = &gamecube->state.di;
    switch (offset) {
    case DISR: write_status(gamecube, value); break;
    case DICVR: di->cover = device_control(di->cover, value, CVRINT >> 1, CVRINT); break;
    case DICMDBUF0:
    case DICMDBUF1:
    case DICMDBUF2: di->command[(offset - DICMDBUF0) / 4] = value; break;
    case DIMAR: di->address = value & gamecube_dma_mask(gamecube); break;
    case DILENGTH: di->length = value & DMA_ADDRESS_MASK; break;
    case DIIMMBUF: di->immediate = value; break;
    case DICR: write_control(gamecube, value); break;
    }
    update_interrupt(gamecube);
}

STATE_TABLE(di_table, Di, NULL, STATE_FIELD(Di, status), STATE_FIELD(Di, cover),
            STATE_FIELD(Di, command), STATE_FIELD(Di, address), STATE_FIELD(Di, length),
            STATE_FIELD(Di, control), STATE_FIELD(Di, immediate));
