#include "base/field.h"
#include "console/gamecube/gamecube.h"

#include <string.h>

enum {
    OUTBUF = 0x00, /* Each channel has these three. */
    INBUFH = 0x04,
    INBUFL = 0x08,
    CHANNEL_SIZE = 0x0C,
    POLL = 0x30,
    COMCSR = 0x34,
    SISR = 0x38,
    EXILK = 0x3C,
    BUFFER = 0x80,
};

enum {
    POLL_ENABLE = FIELD(4, 4), /* Channel 0 is the highest bit. */
    POLL_Y = FIELD(8, 8),      /* Polls in a field. */
    POLL_X = FIELD(16, 10),    /* Lines between them. */
    TSTART = FIELD(0, 1),
    CHANNEL = FIELD(1, 2),
    INLNGTH = FIELD(8, 7), /* 0 means 128. */
    OUTLNGTH = FIELD(16, 7),
    RDSTINTMSK = FIELD(27, 1),
    RDSTINT = FIELD(28, 1),
    COMERR = FIELD(29, 1),
    TCINTMSK = FIELD(30, 1),
    TCINT = FIELD(31, 1),
    SISR_WR = FIELD(31, 1),
    INBUFH_ERRLATCH = FIELD(30, 1),
    INBUFH_ERRSTAT = FIELD(31, 1),
};

/* A channel's byte of SISR. */
enum {
    STATUS_UNDERRUN = 1 << 0,
    STATUS_OVERRUN = 1 << 1,
    STATUS_NO_RESPONSE = 1 << 3,
    STATUS_ERRORS = 0x0F,
    STATUS_READY = 1 << 5,
};

enum { TICKS_PER_BYTE = GAMECUBE_TICKS_PER_SECOND / 250000 * 8 };

static uint32_t read_control(const Si *si) {
    bool ready = false;
    for (unsigned i = 0; i < PAD_PORTS; i++)
        ready |= si->channels[i].status & STATUS_READY;
    return field_set(si->control, RDSTINT, ready);
}

static void update_interrupt(Gamecube *gamecube) {
    pi_set_interrupt(gamecube, PI_SI,
                     device_interrupting(read_control(&gamecube->state.si),
                                         field_mask(TCINT) | field_mask(RDSTINT)));
}

/* Sends a channel's polling command, which also carries the motor's state. */
static unsigned send_command(Si *si, unsigned port, uint8_t *reply) {
    uint8_t command[4];
    store_be32(command, si->channels[port].command);
    return controller_transfer(&si->controllers[port], (Bytes){command + 1, 3}, reply);
}

static void poll_channel(Si *si, unsigned port) {
    SiChannel *channel = &si->channels[port];
    uint8_t reply[CONTROLLER_REPLY_LIMIT] = {0};
    if (send_command(si, port, reply)) {
        channel->input[0] = load_be32(reply);
        channel->input[1] = load_be32(reply + 4);
        channel->status |= STATUS_READY;
    } else {
        channel->input[0] |= field_mask(INBUFH_ERRSTAT);
        channel->status |= STATUS_NO_RESPONSE;
    }
}

void si_poll_event(Gamecube *gamecube, uint64_t due) {
    Si *si = &gamecube->state.si;
    uint32_t enabled = field_get(si->poll, POLL_ENABLE), lines = field_get(si->poll, POLL_X);
    for (unsigned port = 0; port < PAD_PORTS; port++)
        if (enabled << port & 1 << (PAD_PORTS - 1))
            poll_channel(si, port);
    update_interrupt(gamecube);
    si->polls_left -= si->polls_left > 0;
    gamecube_schedule_if(gamecube, EVENT_SI_POLL, enabled && lines && si->polls_left,
                         due + lines * vi_line_ticks(gamecube));
}

void si_begin_field(Gamecube *gamecube) {
    Si *si = &gamecube->state.si;
    si->polls_left = field_get(si->poll, POLL_Y);
    si_poll_event(gamecube, gamecube->state.vi.field_start);
}

static unsigned transfer_length(const Si *si, unsigned field) {
    return (field_get(si->control, field) - 1) % SI_BUFFER_SIZE + 1;
}

void si_transfer_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    Si *si = &gamecube->state.si;
    unsigned port = field_get(si->control, CHANNEL), wanted = transfer_length(si, INLNGTH);
    uint8_t reply[CONTROLLER_REPLY_LIMIT];
    unsigned length = controller_transfer(
        &si->controllers[port], (Bytes){si->buffer, transfer_length(si, OUTLNGTH)}, reply);
    memcpy(si->buffer, reply, MIN(length, wanted));
    if (length != wanted)
        si->channels[port].status |= length == 0       ? STATUS_NO_RESPONSE
                                     : length < wanted ? STATUS_UNDERRUN
                                                       : STATUS_OVERRUN;
    si->control = field_set(si->control, COMERR, length != wanted);
    si->control = (si->control & ~field_mask(TSTART)) | field_mask(TCINT);
    update_interrupt(gamecube);
}

static uint32_t read_channel(Gamecube *gamecube, SiChannel *channel, uint32_t offset) {
    if (offset == OUTBUF)
        return channel->command;
    if (offset == INBUFL)
        return channel->input[1];
    channel->status &= ~STATUS_READY;
    update_interrupt(gamecube);
    return field_set(channel->input[0], INBUFH_ERRLATCH, (channel->status & STATUS_ERRORS) != 0);
}

static uint32_t read_status(const Si *si) {
    uint32_t status = 0;
    for (unsigned port = 0; port < PAD_PORTS; port++)
        status = status << 8 | si->channels[port].status;
    return status;
}

uint32_t si_read(Gamecube *gamecube, uint32_t offset) {
    Si *si = &gamecube->state.si;
    if (offset < POLL)
        return read_channel(gamecube, &si->channels[offset / CHANNEL_SIZE], offset % CHANNEL_SIZE);
    switch (offset) {
    case POLL: return si->poll;
    case COMCSR: return read_control(si);
    case SISR: return read_status(si);
    case EXILK: return si->exi_clock_lock;
    default: return offset >= BUFFER ? load_be32(&si->buffer[offset - BUFFER]) : 0;
    }
}

static void write_control(Gamecube *gamecube, uint32_t value) {
    Si *si = &gamecube->state.si;
    uint32_t writable = field_mask(TCINTMSK) | field_mask(RDSTINTMSK);
    bool starts = field_get(value, TSTART) && !field_get(si->control, TSTART);
    if (starts)
        writable |=
            field_mask(TSTART) | field_mask(CHANNEL) | field_mask(INLNGTH) | field_mask(OUTLNGTH);
    si->control = device_control(si->control, value, writable, field_mask(TCINT));
    if (starts)
        gamecube_schedule(gamecube, EVENT_SI_TRANSFER,
                          gamecube_now(gamecube) +
                              gamecube_ticks(gamecube, TICKS_PER_BYTE) *
                                  (transfer_length(si, OUTLNGTH) + transfer_length(si, INLNGTH)));
    update_interrupt(gamecube);
}

static void write_status(Si *si, uint32_t value) {
    uint8_t errors[PAD_PORTS], unused_reply[CONTROLLER_REPLY_LIMIT];
    store_be32(errors, value);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        si->channels[port].status &= ~(errors[port] & STATUS_ERRORS);
        if (field_get(value, SISR_WR))
            send_command(si, port, unused_reply);
    }
}

void si_write(Gamecube *gamecube, uint32_t offset, uint32_t value) {
    Si *si = &gamecube->state.si;
    switch (offset) {
    case POLL: si->poll = value; break;
    case COMCSR: write_control(gamecube, value); break;
    case SISR: write_status(si, value); break;
    case EXILK: si->exi_clock_lock = value; break;
    default:
        if (offset >= BUFFER)
            store_be32(&si->buffer[offset - BUFFER], value);
        else if (offset < POLL && offset % CHANNEL_SIZE == OUTBUF)
            si->channels[offset / CHANNEL_SIZE].command = value;
    }
}

void si_reset(Gamecube *gamecube) {
    /* An empty port keeps its last report, so programs that ignore the error see a pad at rest. */
    static const SiChannel at_rest = {.command = 0x400300, .input = {0x00808080, 0x80800000}};
    Si *si = &gamecube->state.si;
    for (unsigned port = 0; port < PAD_PORTS; port++)
        si->channels[port] = at_rest;
    si->poll = field_set(field_mask(POLL_ENABLE), POLL_Y, 1);
}

static STATE_TABLE(channel_table, SiChannel, NULL, STATE_FIELD(SiChannel, command),
                   STATE_FIELD(SiChannel, input), STATE_FIELD(SiChannel, status));

STATE_TABLE(si_table, Si, NULL, STATE_STRUCT(Si, channels, channel_table),
            STATE_STRUCT(Si, controllers, controller_table), STATE_FIELD(Si, poll),
            STATE_FIELD(Si, control), STATE_FIELD(Si, exi_clock_lock), STATE_FIELD(Si, polls_left),
            STATE_FIELD(Si, buffer));
