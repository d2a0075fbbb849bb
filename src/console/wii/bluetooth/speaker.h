/* The remote's speaker, whose sound is mixed into the console's. */
#pragma once

#include "base/bytes.h"
#include "base/sound.h"

enum { SPEAKER_QUEUE = 1024 };

typedef struct WiimoteSpeaker {
    bool enabled, muted;
    uint8_t registers[256];
    int16_t predictor, step; /* Of the ADPCM decoder. */
    int16_t queue[SPEAKER_QUEUE];
    uint16_t first, count;
    float phase; /* How far it is from the first sample to the second. */
} WiimoteSpeaker;

void wiimote_speaker_write(WiimoteSpeaker *speaker, uint8_t address, uint8_t value);
void wiimote_speaker_play(WiimoteSpeaker *speaker, Bytes data);

/* Adds the next `count` samples of its sound, at `rate` a second. */
void wiimote_speaker_mix(WiimoteSpeaker *speaker, SoundSample *samples, size_t count, double rate);
