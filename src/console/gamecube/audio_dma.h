/* The DMA that plays samples from RAM, a buffer at a time. It runs only when something depends on
 * it, and then catches up. Its registers are among the DSP interface's. */
#pragma once

#include "console/gamecube/device.h"

enum { AUDIO_DMA_REGISTERS = 0x30 }; /* The first one's offset. */

typedef struct AudioDma {
    uint32_t address, control;      /* The next buffer. */
    uint32_t position, blocks_left; /* The one that is playing. */
    uint64_t played_until;
} AudioDma;

DeviceRead audio_dma_read;
DeviceWrite audio_dma_write;
DeviceEvent audio_dma_event, audio_dma_start_event;

/* Sends the sink all the sound, or silence, up to now. */
void audio_dma_catch_up(Gamecube *gamecube);

/* Sets the event for the buffer's end: needed again after the sample rate has changed. */
void audio_dma_schedule(Gamecube *gamecube);

extern const StateTable audio_dma_table;
