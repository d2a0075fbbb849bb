/* The ADPCM in which a GameCube's drive streams sound (.adp and .dtk files): stereo frames with no
 * file header. */
#pragma once

#include "base/sound.h"

enum { DTK_FRAME_SIZE = 32, DTK_FRAME_SAMPLES = 28 };

/* Zero is the start of a stream. */
typedef struct DtkDecoder {
    int32_t history[2][2]; /* Left and right; the last sample and the one before, times 64. */
} DtkDecoder;

void dtk_decode(DtkDecoder *decoder, const uint8_t frame[DTK_FRAME_SIZE],
                SoundSample samples[DTK_FRAME_SAMPLES]);
