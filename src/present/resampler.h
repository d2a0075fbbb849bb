/* Changes the rate of a stream of sound, by a ratio that may drift as it goes. */
#pragma once

#include "base/alloc.h"
#include "base/sound.h"

/* Zero is ready for use. */
typedef struct Resampler {
    struct SRC_STATE_tag *state;
    ARRAY(SoundSample) output; /* Of the last call. */
} Resampler;

/* `ratio` is samples out for each one in. */
void resampler_run(Resampler *resampler, const SoundSample *samples, size_t count, double ratio);
void resampler_free(Resampler *resampler);
