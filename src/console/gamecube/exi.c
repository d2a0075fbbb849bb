#include "base/field.h"
#include "console/gamecube/gamecube.h"

enum { CSR = 0x00, MAR = 0x04, LENGTH = 0x08, CR = 0x0C, DATA = 0x10 };

enum {
    EXIINT = 1 << 1,
    TCINT = 1 << 3,
    EXTINT = 1 << 11,
    INTERRUPTS = EXIINT | TCINT | EXTINT,
    EXT = 1 << 12, /* Something is in the slot. */
    ROMDIS = 1 << 13,
    CSR_CLK = FIELD(4, 3),
    CSR_CS = FIELD(7, 3), /* A bit for each device. */
    CR_TSTART = FIELD(0, 1),
    CR_DMA = FIELD(1, 1),
    CR_RW = FIELD(2, 2),
    CR_TLEN = FIELD(4, 2), /* Bytes, less one. */
};

enum { RW_READ, RW_WRITE, RW_BOTH };

/* The clock is 27 MHz, divided by 32 at its slowest. */
enum { SLOWEST_BIT_TICKS = GAMECUBE_TICKS_PER_SECOND / 27000000 * 32 };

/* A device trades a byte for each byte that it is sent while it is selected. */
typedef struct ExiDevice {
    void (*begin)(Gamecube *gamecube); /* May be NULL. */
    uint8_t (*exchange)(Gamecube *gamecube, uint8_t byte);
    void (*end)(Gamecube *gamecube); /* May be NULL. */
} ExiDevice;

static const ExiDevice card = {card_select, card_exchange, card_deselect},
                       ipl = {ipl_select, ipl_exchange, NULL},
                       sd_gecko = {NULL, sd_gecko_exchange, NULL};

enum { IPL_CHANNEL = 0, SERIAL_PORT_CHANNEL = 2 };
enum { SELECT_SOCKET = 1 << 0, SELECT_IPL = 1 << 1, SELECT_FIRST_SERIAL_PORT = 1 << 2 };

static unsigned number_of(const Gamecube *gamecube, const ExiChannel *channel) {
    return channel - gamecube->state.exi.channels;
}

static const ExiDevice *selected_device(const Gamecube *gamecube, const ExiChannel *channel) {
    unsigned number = number_of(gamecube, channel), select = field_get(channel->status, CSR_CS);
    if (select == SELECT_SOCKET && sd_gecko_is_on(gamecube, number))
        return &sd_gecko;
    if (select == SELECT_SOCKET && number == CARD_CHANNEL)
        return &card;
    return select == SELECT_IPL && number == IPL_CHANNEL ? &ipl : NULL;
}

/* An SD card's line is high while it is not selected, and libogc2 probes for that. That the empty
 * serial port's is too is an inference: drivers start a card there unasked, take zeros for its
 * answers, and would stall every console that has none for many seconds. */
static bool is_pulled_high(const Gamecube *gamecube, unsigned channel) {
    return channel == SERIAL_PORT_CHANNEL || sd_gecko_is_on(gamecube, channel);
}

static void exchange(Gamecube *gamecube, const ExiChannel *channel, uint8_t *bytes, uint32_t size) {
    const ExiDevice *device = selected_device(gamecube, channel);
    unsigned direction = field_get(channel->control, CR_RW);
    uint8_t idle = is_pulled_high(gamecube, number_of(gamecube, channel)) ? UINT8_MAX : 0;
    for (uint32_t i = 0; i < size; i++) {
        uint8_t reply =
            device ? device->exchange(gamecube, direction == RW_READ ? 0 : bytes[i]) : idle;
        if (direction != RW_WRITE)
            bytes[i] = reply;
    }
}

static void transfer_immediate(Gamecube *gamecube, ExiChannel *channel) {
    uint8_t bytes[4];
    store_be32(bytes, field_get(channel->control, CR_RW) == RW_READ ? 0 : channel->data);
    exchange(gamecube, channel, bytes, field_get(channel->control, CR_TLEN) + 1);
    channel->data = load_be32(bytes);
}

static void transfer_dma(Gamecube *gamecube, ExiChannel *channel) {
    uint8_t *ram = gamecube_dma(gamecube, channel->address, channel->length);
    if (ram) {
        exchange(gamecube, channel, ram, channel->length);
        if (field_get(channel->control, CR_RW) != RW_WRITE)
            machine_ram_written(gamecube->machine, channel->address, channel->length);
    }
    channel->address = (channel->address + channel->length) & gamecube_dma_mask(gamecube);
    channel->length = 0;
}

static void write_status(Gamecube *gamecube, ExiChannel *channel, uint32_t value) {
    const ExiDevice *before = selected_device(gamecube, channel);
    uint32_t writable = INTERRUPTS >> 1 | field_mask(CSR_CLK) | field_mask(CSR_CS);
    channel->status = device_control(channel->status, value, writable, INTERRUPTS);
    channel->status |= value & ROMDIS;
    const ExiDevice *device = selected_device(gamecube, channel);
    if (before && device != before && before->end)
        before->end(gamecube);
    if (device && device != before && device->begin)
        device->begin(gamecube);
}

/* Two kinds of transfer must take their time. A game goes from one block of the card to the next in
 * its interrupt handler, and would get nothing else done. And libogc restarts its wait for a card
 * to settle, asks the first serial port for its id, and takes the wait to be over by then. */
static bool is_timed(const Gamecube *gamecube, const ExiChannel *channel) {
    if (field_get(channel->control, CR_DMA))
        return selected_device(gamecube, channel) == &card;
    return number_of(gamecube, channel) == CARD_CHANNEL &&
           field_get(channel->status, CSR_CS) == SELECT_FIRST_SERIAL_PORT;
}

static uint64_t transfer_ticks(const Gamecube *gamecube, const ExiChannel *channel) {
    uint64_t size = field_get(channel->control, CR_DMA) ? channel->length
                                                        : field_get(channel->control, CR_TLEN) + 1;
    return gamecube_ticks(gamecube,
                          8 * size * SLOWEST_BIT_TICKS >> field_get(channel->status, CSR_CLK));
}

static void write_control(Gamecube *gamecube, ExiChannel *channel, uint32_t value) {
    channel->control = value & (field_mask(CR_DMA) | field_mask(CR_RW) | field_mask(CR_TLEN));
    if (!field_get(value, CR_TSTART))
        return;
    if (is_timed(gamecube, channel)) {
        channel->control |= field_mask(CR_TSTART);
        gamecube_schedule(gamecube, EVENT_EXI,
                          gamecube_now(gamecube) + transfer_ticks(gamecube, channel));
    } else {
        channel->status |= TCINT;
    }
    (field_get(value, CR_DMA) ? transfer_dma : transfer_immediate)(gamecube, channel);
}

static void update_interrupt(Gamecube *gamecube) {
    bool raised = false;
    for (unsigned i = 0; i < EXI_CHANNELS; i++)
        raised |= device_interrupting(gamecube->state.exi.channels[i].status, INTERRUPTS);
    pi_set_interrupt(gamecube, PI_EXI, raised);
}

void exi_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    ExiChannel *channel = &gamecube->state.exi.channels[CARD_CHANNEL];
    channel->control &= ~field_mask(CR_TSTART);
    channel->status |= TCINT;
    update_interrupt(gamecube);
}

void exi_signal(Gamecube *gamecube, unsigned channel, ExiSignal signal) {
    gamecube->state.exi.channels[channel].status |= signal == EXI_PLUGGED ? EXTINT : EXIINT;
    update_interrupt(gamecube);
}

/* The serial port has no line that tells. */
static bool slot_is_filled(const Gamecube *gamecube, unsigned channel) {
    return (channel == CARD_CHANNEL && gamecube->state.card.inserted) ||
           (channel != SERIAL_PORT_CHANNEL && sd_gecko_is_on(gamecube, channel));
}

uint32_t exi_read(Gamecube *gamecube, uint32_t offset) {
    const ExiChannel *channel = &gamecube->state.exi.channels[offset / EXI_CHANNEL_SIZE];
    switch (offset % EXI_CHANNEL_SIZE) {
    case CSR:
        return channel->status | (slot_is_filled(gamecube, offset / EXI_CHANNEL_SIZE) ? EXT : 0);
    case MAR: return channel->address;
    case LENGTH: return channel->length;
    case CR: return channel->control;
    default: return channel->data;
    }
}

void exi_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    ExiChannel *channel = &gamecube->state.exi.channels[offset / EXI_CHANNEL_SIZE];
    switch (offset % EXI_CHANNEL_SIZE) {
    case CSR: write_status(gamecube, channel, value); break;
    case MAR: channel->address = value & gamecube_dma_mask(gamecube); break;
    case LENGTH: channel->length = value & DMA_ADDRESS_MASK; break;
    case CR: write_control(gamecube, channel, value); break;
    case DATA: channel->data = value; break;
    }
    update_interrupt(gamecube);
}

static STATE_TABLE(channel_table, ExiChannel, NULL, STATE_FIELD(ExiChannel, status),
                   STATE_FIELD(ExiChannel, address), STATE_FIELD(ExiChannel, length),
                   STATE_FIELD(ExiChannel, control), STATE_FIELD(ExiChannel, data));

STATE_TABLE(exi_table, Exi, NULL, STATE_STRUCT(Exi, channels, channel_table));
