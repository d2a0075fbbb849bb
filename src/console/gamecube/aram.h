/* ARAM, the auxiliary memory, which the CPU reaches only by DMA. Its registers are among the DSP
 * interface's. */
#pragma once

#include "console/gamecube/device.h"
#include "cpu/dsp/accelerator.h"

enum { ARAM_SIZE = 16 << 20 };

typedef struct Aram {
    uint16_t configuration, refresh;
    uint32_t ram_address, aram_address, count;
    bool busy;
} Aram;

DeviceRead aram_read;
DeviceWrite aram_write;
DeviceEvent aram_event;

/* What the DSP plays from: ARAM, or on a Wii, which has none, either RAM. */
DspSampleMemory aram_sample_memory(Gamecube *gamecube);
