/* Sound as a console hands it to the host. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct SoundSample {
    int16_t left, right;
} SoundSample;

static inline int16_t sound_saturate(int64_t level) {
    return (int16_t)(level < INT16_MIN ? INT16_MIN : level > INT16_MAX ? INT16_MAX : level);
}

/* `rate` is in samples a second, and may differ from one call to the next. */
typedef void SoundSink(void *context, const SoundSample *samples, size_t count, double rate);
