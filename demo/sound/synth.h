/* A wavetable synthesiser with an echo, in integers. */
#pragma once

#include <stdint.h>

enum { SYNTH_RATE = 32000, SYNTH_BLOCK = 160 }; /* Envelopes move once a block: every 5 ms. */

typedef enum Instrument {
    BELL,
    LEAD,
    PLUCK,
    PAD,
    BASS,
    KICK,
    SNARE,
    HAT,
    CHIRP,
    DROOP,
    RISE,
    WHOOSH,
    BOOM,
    INSTRUMENT_COUNT
} Instrument;

typedef struct Note {
    uint8_t instrument;
    uint8_t pitch; /* As in MIDI: 60 is middle C. */
    uint8_t volume;
    uint8_t delay; /* In blocks. */
} Note;

typedef struct Sample {
    int16_t right, left;
} Sample;

void synth_init(void);
void synth_play(Note note);
void synth_render(Sample samples[SYNTH_BLOCK]);
