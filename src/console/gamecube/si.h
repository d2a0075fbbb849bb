/* SI, the serial interface: it polls the four controller ports by itself, in step with the video,
 * and makes single transfers for the CPU. */
#pragma once

#include "console/gamecube/controller.h"
#include "console/gamecube/device.h"

enum { SI_SIZE = 0x100, SI_BUFFER_SIZE = 0x80 };

typedef struct SiChannel {
    uint32_t command;
    uint32_t input[2];
    uint8_t status;
} SiChannel;

typedef struct Si {
    SiChannel channels[PAD_PORTS];
    Controller controllers[PAD_PORTS];
    uint32_t poll, control, exi_clock_lock;
    uint32_t polls_left; /* In this field. */
    uint8_t buffer[SI_BUFFER_SIZE];
} Si;

/* Leaves every port being polled, as a loader does: some programs never set it up themselves. */
void si_reset(Gamecube *gamecube);
DeviceRead si_read;
DeviceWrite si_write;
DeviceEvent si_poll_event, si_transfer_event;

/* Makes a field's first poll. */
void si_begin_field(Gamecube *gamecube);

extern const StateTable si_table;
