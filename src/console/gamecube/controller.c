#include "console/gamecube/controller.h"

#include "base/alloc.h"

#include <math.h>
#include <string.h>

enum {
    COMMAND_TYPE = 0x00,
    COMMAND_POLL = 0x40,
    COMMAND_ORIGIN = 0x41,
    COMMAND_CALIBRATE = 0x42,
    COMMAND_POLL_LONG = 0x43,
    COMMAND_RESET = 0xFF,
};

enum {
    TYPE_STANDARD = 0x0900,
    STATUS_RUMBLING = 1 << 3,
    USE_ORIGIN = 1 << 7, /* Always set among the buttons. */
    MOTOR_ON = 1,        /* Of two bits; the other values let it stop or brake it. */
    ANALOGUE_MODES = 8,
};

/* How far the case lets each stick move from the centre. */
enum { CENTRE = 128, STICK_REACH = 100, SUBSTICK_REACH = 92, TRIGGER_REACH = 255 };

/* By bit of the report. */
static const PadButton buttons[] = {PAD_LEFT, PAD_RIGHT, PAD_DOWN, PAD_UP, PAD_Z, PAD_R,    PAD_L,
                                    0,        PAD_A,     PAD_B,    PAD_X,  PAD_Y, PAD_START};

/* The bits that each analogue mode gives to each axis of a pair: C stick, triggers, pressure. */
static const uint8_t mode_bits[ANALOGUE_MODES][3] = {
    {8, 4, 4}, {4, 8, 4}, {4, 4, 8}, {8, 8, 0}, {8, 0, 8}, {8, 4, 4}, {8, 4, 4}, {8, 4, 4},
};

static uint8_t stick(float position, int reach) {
    return CENTRE + lroundf(fminf(fmaxf(position, -1), 1) * reach);
}

static uint8_t trigger(float position) {
    return lroundf(fminf(fmaxf(position, 0), 1) * TRIGGER_REACH);
}

void controller_set(Controller *controller, const Pad *pad) {
    *controller = (Controller){
        .connected = pad->connected,
        .rumbling = pad->connected && controller->rumbling,
        .buttons = USE_ORIGIN,
        .axes = {stick(pad->stick_x, STICK_REACH), stick(pad->stick_y, STICK_REACH),
                 stick(pad->substick_x, SUBSTICK_REACH), stick(pad->substick_y, SUBSTICK_REACH),
                 trigger(pad->trigger_left), trigger(pad->trigger_right)},
    };
    for (unsigned bit = 0; bit < COUNT_OF(buttons); bit++)
        if (pad->buttons & buttons[bit])
            controller->buttons |= 1 << bit;
}

static unsigned report_long(const Controller *controller, uint8_t *reply) {
    store_be16(reply, controller->buttons);
    memcpy(reply + 2, controller->axes, CONTROLLER_AXES);
    return 2 + CONTROLLER_AXES;
}

static unsigned report(const Controller *controller, unsigned mode, uint8_t *reply) {
    uint32_t packed = 0;
    for (unsigned axis = CONTROLLER_SUBSTICK_X; axis < CONTROLLER_AXES; axis++) {
        unsigned bits = mode_bits[mode][(axis - CONTROLLER_SUBSTICK_X) / 2];
        packed = packed << bits | controller->axes[axis] >> (8 - bits);
    }
    report_long(controller, reply);
    store_be32(reply + 4, packed);
    return 8;
}

unsigned controller_transfer(Controller *controller, Bytes command,
                             uint8_t reply[CONTROLLER_REPLY_LIMIT]) {
    /* The host's pads are calibrated already, so a stick held at start-up does not drift. */
    static const Controller origin = {.buttons = USE_ORIGIN,
                                      .axes = {CENTRE, CENTRE, CENTRE, CENTRE}};
    if (!controller->connected)
        return 0;
    Reader reader = reader_at(command, 0);
    uint8_t code = reader_u8(&reader), mode = reader_u8(&reader), motor = reader_u8(&reader);
    switch (code) {
    case COMMAND_RESET:
    case COMMAND_TYPE:
        controller->rumbling &= code == COMMAND_TYPE;
        store_be16(reply, TYPE_STANDARD);
        reply[2] = controller->rumbling ? STATUS_RUMBLING : 0;
        return 3;
    case COMMAND_POLL:
    case COMMAND_POLL_LONG:
        controller->rumbling = motor % 4 == MOTOR_ON;
        return code == COMMAND_POLL ? report(controller, mode % ANALOGUE_MODES, reply)
                                    : report_long(controller, reply);
    case COMMAND_ORIGIN:
    case COMMAND_CALIBRATE: return report_long(&origin, reply);
    default: return 0;
    }
}

STATE_TABLE(controller_table, Controller, NULL, STATE_FIELD(Controller, connected),
            STATE_FIELD(Controller, rumbling), STATE_FIELD(Controller, buttons),
            STATE_FIELD(Controller, axes));
