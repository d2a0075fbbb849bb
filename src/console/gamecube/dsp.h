/* The CPU's side of the sound DSP: a mailbox each way, and the control register, which also holds
 * the interrupts of the ARAM and audio DMAs. dsp_stand_in.h is on the other side. */
#pragma once

#include "console/gamecube/device.h"
#include "console/gamecube/dsp_stand_in.h"

enum { DSP_SIZE = 0x40 };

typedef enum DspInterrupt {
    DSP_AUDIO_INTERRUPT = 1 << 3,
    DSP_ARAM_INTERRUPT = 1 << 5,
    DSP_MAIL_INTERRUPT = 1 << 7,
} DspInterrupt;

typedef struct DspMailbox {
    uint32_t mail; /* The top bit is not kept: `full` is read in its place. */
    bool full;
} DspMailbox;

typedef struct Dsp {
    DspMailbox to_dsp, to_cpu;
    uint32_t control;
    DspStandIn stand_in;
} Dsp;

void dsp_reset(Gamecube *gamecube);
DeviceRead dsp_read;
DeviceWrite dsp_write;

void dsp_raise(Gamecube *gamecube, DspInterrupt interrupt);
bool dsp_halted(const Dsp *dsp);
