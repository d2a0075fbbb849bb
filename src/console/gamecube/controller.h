/* The standard controller, as the serial interface talks to it. */
#pragma once

#include "base/bytes.h"
#include "base/pad.h"
#include "base/state.h"

typedef enum ControllerAxis {
    CONTROLLER_STICK_X,
    CONTROLLER_STICK_Y,
    CONTROLLER_SUBSTICK_X,
    CONTROLLER_SUBSTICK_Y,
    CONTROLLER_TRIGGER_LEFT,
    CONTROLLER_TRIGGER_RIGHT,
    CONTROLLER_PRESSURE_A, /* Only prototypes measure these two. */
    CONTROLLER_PRESSURE_B,
    CONTROLLER_AXES,
} ControllerAxis;

typedef struct Controller {
    bool connected, rumbling;
    uint16_t buttons;
    uint8_t axes[CONTROLLER_AXES];
} Controller;

enum { CONTROLLER_REPLY_LIMIT = 10 };

void controller_set(Controller *controller, const Pad *pad);

/* Obeys a command, and returns the length of the reply: 0 if there is none. */
unsigned controller_transfer(Controller *controller, Bytes command,
                             uint8_t reply[CONTROLLER_REPLY_LIMIT]);

extern const StateTable controller_table;
