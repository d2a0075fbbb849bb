/* The end of AI: it adds the disc's stream to what the audio DMA plays. While nothing is streamed,
 * the DMA's samples go out untouched at their own rate; otherwise all is at 48 kHz. */
#pragma once

#include "base/sound.h"
#include "base/state.h"
#include "console/gamecube/device.h"

enum { MIXER_BATCH = 1024, MIXER_HISTORY = 3 };

typedef struct Mixer {
    SoundSample history[MIXER_HISTORY]; /* The DMA's last samples. */
    SoundSample streamed;               /* The stream's last. */
    uint32_t phase;                     /* Which of three samples at 48 kHz comes next. */
} Mixer;

/* Sound from outside AI that the player hears with it: the Wii Remotes'. Zero is none. */
typedef struct MixerInput {
    void (*add)(void *context, SoundSample *samples, size_t count, double rate);
    void *context;
} MixerInput;

extern const StateTable mixer_table, mixer_sample_table;

/* Takes whole DMA blocks, of MIXER_BATCH samples at most. */
void mixer_play(Gamecube *gamecube, const SoundSample *samples, size_t count, double rate);
