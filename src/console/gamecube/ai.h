/* AI, the audio interface: the two sample rates, and a counter of the samples streamed from disc
 * with an interrupt at a chosen count. The sound itself is in audio_dma.h. */
#pragma once

#include "console/gamecube/device.h"

enum { AI_SIZE = 0x10 };

typedef struct Ai {
    uint32_t control, volume, trigger;
    uint32_t count;
    uint64_t counted_at; /* When `count` last changed. */
} Ai;

/* What the registers ask of the mixer. */
typedef struct AiMix {
    bool streams, stream_at_48khz, dma_at_48khz;
    uint8_t left, right; /* The stream's volume. */
} AiMix;

AiMix ai_mix(const Ai *ai);

void ai_reset(Gamecube *gamecube);
DeviceRead ai_read;
DeviceWrite ai_write;
DeviceEvent ai_event;

/* Ticks for each sample that the audio DMA plays. */
uint32_t ai_dma_period(const Gamecube *gamecube);

extern const StateTable ai_table;
