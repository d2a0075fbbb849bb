/* Stands in for the DSP's processor, and runs no microcode. It answers the mail of the boot ROM, of
 * the task protocol and of libogc's two mixers, whose voices move on in time but are not heard. */
#pragma once

#include "console/gamecube/device.h"

typedef enum DspStage {
    DSP_STAGE_START_UP, /* The short program that clears the DSP's memory, and takes no mail. */
    DSP_STAGE_ROM,
    DSP_STAGE_TASK,
} DspStage;

typedef struct DspStandIn {
    DspStage stage;
    uint32_t command, operands_left; /* The mail that the next ones belong to. */
    uint32_t voice_address;
    uint32_t reply; /* Not yet sent, or 0. */
    bool working;   /* The event that sends it is set. */
} DspStandIn;

void dsp_stand_in_restart(Gamecube *gamecube, bool from_rom);

/* Goes on after a change to a mailbox or to the halt bit. */
void dsp_stand_in_run(Gamecube *gamecube);

DeviceEvent dsp_stand_in_event;
