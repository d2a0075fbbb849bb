/* A sound in memory, and WAV files. */
#pragma once

#include "formats/asset.h"

#include <sndfile.h>

enum { CLIP_MOST_CHANNELS = 16, CLIP_HIGHEST_RATE = 384000, CLIP_MOST_SAMPLES = 1 << 29 };

struct Clip {
    uint32_t channels, rate;
    size_t count;                /* Of samples in each channel. */
    size_t loop_start, loop_end; /* The end is after the loop's last sample, or zero for no loop. */
    int16_t *samples;            /* Interleaved. The caller frees them. */
};

/* Checks what a file claims, and keeps its loop inside the sound. `room` is the most samples in a
 * channel that the file's data could hold. */
bool clip_check(Clip *clip, uint64_t room, Error *error);
/* The same, and makes its samples, as silence. */
bool clip_create(Clip *clip, uint64_t room, Error *error);
bool clip_check_channels(const Clip *clip, uint32_t most, const char *format, Error *error);

/* A new clip at another rate. */
bool clip_resample(const Clip *clip, uint32_t rate, Clip *result, Error *error);

/* Big-endian samples of 8 or 16 bits, to and from a place in one channel. */
void clip_load_pcm(Clip *clip, unsigned channel, size_t first, size_t count, const uint8_t *data,
                   unsigned width);
void clip_store_pcm(const Clip *clip, unsigned channel, size_t first, size_t count, uint8_t *data);

/* What comes before the samples in a WAV file. */
bool clip_put_wav_header(const Clip *clip, FILE *stream, Error *error);

/* Whether the options ask for "pcm16" in place of "adpcm"; `is_pcm` starts as the default. */
bool clip_choose_encoding(const AssetOptions *options, bool *is_pcm, Error *error);

/* sf_open_virtual, for any thread. */
SNDFILE *clip_open_sndfile(SF_VIRTUAL_IO *calls, int mode, SF_INFO *info, void *context,
                           const char **cause);
