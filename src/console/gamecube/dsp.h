/* The CPU's side of the sound DSP (cpu/dsp/chip.h): its mailboxes, and the control register, which
 * also holds the interrupts of the ARAM and audio DMAs.
 *
 * The DSP runs a slice ahead of the CPU, and its interrupt waits for the slice's end. Once it only
 * waits it sleeps, until the CPU touches a mailbox or the control register. */
#pragma once

#include "console/gamecube/device.h"
#include "cpu/dsp/chip.h"

enum { DSP_SIZE = 0x40 };

typedef enum DspInterrupt {
    DSP_AUDIO_INTERRUPT = 1 << 3,
    DSP_ARAM_INTERRUPT = 1 << 5,
    DSP_MAIL_INTERRUPT = 1 << 7,
} DspInterrupt;

typedef struct Dsp {
    uint32_t control;
    uint64_t busy_until; /* The end of the slice that has been run, or 0 once that has come. */
    bool idle;           /* It need not run again when that time comes. */
} Dsp;

/* Makes the chip, as the boot ROM leaves it. */
void dsp_create(Gamecube *gamecube);
DeviceRead dsp_read;
DeviceWrite dsp_write;
DeviceEvent dsp_event;

void dsp_raise(Gamecube *gamecube, DspInterrupt interrupt);

/* All but the Dsp struct. */
void dsp_state(Gamecube *gamecube, State *state);
