/* Records sound as a 16-bit stereo WAV file, in constant memory.
 *
 * A file has one rate and a console may change its own, so the file takes the rate of the first
 * sound that is not silence. Samples at that rate are stored as they are; others are resampled. */
#pragma once

#include "base/error.h"
#include "base/sound.h"

typedef struct Wav Wav;

Wav *wav_create(Error *error);
/* NULL is allowed. */
void wav_destroy(Wav *wav);

void wav_append(Wav *wav, const SoundSample *samples, size_t count, double rate);

/* Replaces the file atomically. Nothing may be appended afterwards. */
bool wav_save(Wav *wav, const char *path, Error *error);
