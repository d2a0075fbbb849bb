#include "formats/dtk.h"

#include "base/alloc.h"
#include "formats/sound/adpcm.h"

/* A frame starts with a byte for each channel, twice over, which gives the predictor and the scale.
 * Each further byte is a sample, with the left channel in its low half. */
enum { HEADER_SIZE = 4, FRACTION = 6, PREDICTION_LIMIT = 1 << 21 };

static int32_t clamp(int64_t value, int32_t limit) {
    return (int32_t)MAX(-limit, MIN(value, limit - 1));
}

static int16_t decode_sample(int32_t history[2], unsigned header, unsigned nibble) {
    const int8_t *weights = adpcm_cd_weights[header >> 4 < ADPCM_CD_PREDICTORS ? header >> 4 : 0];
    int64_t sum = (int64_t)history[0] * weights[0] + (int64_t)history[1] * weights[1];
    int32_t prediction = clamp((sum + (1 << (FRACTION - 1))) >> FRACTION, PREDICTION_LIMIT);
    history[1] = history[0];
    history[0] = prediction + ((int16_t)(nibble << 12) >> (header & 15)) * (1 << FRACTION);
    return (int16_t)clamp(history[0] >> FRACTION, 1 << 15);
}

void dtk_decode(DtkDecoder *decoder, const uint8_t frame[DTK_FRAME_SIZE],
                SoundSample samples[DTK_FRAME_SAMPLES]) {
    for (unsigned i = 0; i < DTK_FRAME_SAMPLES; i++) {
        unsigned both = frame[HEADER_SIZE + i];
        samples[i] = (SoundSample){decode_sample(decoder->history[0], frame[0], both & 15),
                                   decode_sample(decoder->history[1], frame[1], both >> 4)};
    }
}
