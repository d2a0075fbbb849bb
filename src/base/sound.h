/* Sound as a console hands it to the host. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct SoundSample {
    int16_t left, right;
} SoundSample;

/* `rate` is in samples a second, and may differ from one call to the next. */
typedef void SoundSink(void *context, const SoundSample *samples, size_t count, double rate);
