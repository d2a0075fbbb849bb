/* Audio DMA: plays blocks of 16-bit samples from main memory, right channel first. */
#pragma once

#include <dolphin/types.h>

enum { AI_SAMPLERATE_32KHZ, AI_SAMPLERATE_48KHZ };

/* Starts at 32 kHz. Callbacks run on the interrupted stack, so `stack` is not used. */
void AIInit(u8 *stack);
void AISetDSPSampleRate(u32 rate);

/* Called from the interrupt when a block has begun, which is the time to name the next. Returns
 * the callback that it replaces. */
typedef void (*AIDCallback)(void);
AIDCallback AIRegisterDMACallback(AIDCallback callback);

/* Names the next block. Both figures are multiples of 32. */
void AIInitDMA(u32 address, u32 size);
void AIStartDMA(void);
void AIStopDMA(void);

/* Sound streamed from the disc, at 48 kHz. Volumes are from 0 to 255. */
enum { AI_STREAM_STOP, AI_STREAM_START };
void AISetStreamPlayState(u32 state);
void AISetStreamVolLeft(u8 volume);
void AISetStreamVolRight(u8 volume);
