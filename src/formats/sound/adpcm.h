/* The consoles' ADPCM. In all of them a frame starts with a scale and a predictor, and a sample is
 * a scaled residual plus a prediction from the samples before it. */
#pragma once

#include "base/adpcm.h"
#include "base/bytes.h"

typedef enum AdpcmKind {
    ADPCM_DSP,       /* The GameCube's and Wii's, with weights of the sound's own. */
    ADPCM_AFC,       /* JAudio's. */
    ADPCM_AFC_SMALL, /* The same with two bits a sample; it is only decoded. */
    ADPCM_VADPCM,    /* The Nintendo 64's, with a codebook of the sound's own. */
    ADPCM_PSX,       /* The PlayStation's, with a byte of flags that is left at zero. */
    ADPCM_XA,        /* The same frames, with only the predictors that a CD drive has. */
} AdpcmKind;

enum { ADPCM_PREDICTORS = 16, ADPCM_VECTOR = 8, ADPCM_CD_PREDICTORS = 4 };

/* In 64ths. A PlayStation's sound chip has one more than a CD drive. */
static const int8_t adpcm_cd_weights[ADPCM_CD_PREDICTORS + 1][2] = {
    {0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}};

/* One channel's codec. */
typedef struct Adpcm {
    AdpcmKind kind;
    unsigned predictors;
    int16_t weights[ADPCM_PREDICTORS][2];
    int16_t history[ADPCM_VECTOR]; /* The latest sample first. */
    /* VADPCM's: for each predictor, how each earlier sample, oldest first, adds to the next eight.
     */
    unsigned order;
    int16_t book[ADPCM_PREDICTORS][ADPCM_VECTOR][ADPCM_VECTOR];
} Adpcm;

size_t adpcm_frame_samples(AdpcmKind kind);
/* The bytes of the whole frames for so many samples, and the samples in so many bytes' frames. */
size_t adpcm_size(AdpcmKind kind, size_t count);
size_t adpcm_room(AdpcmKind kind, size_t size);

/* With the kind's fixed weights, if it has them. */
Adpcm adpcm_start(AdpcmKind kind);
/* The same, or else with the weights that suit these samples, which are `stride` apart. */
Adpcm adpcm_design(AdpcmKind kind, const int16_t *samples, size_t stride, size_t count);

/* Each goes on from the last call, which must have ended with a whole frame. */
void adpcm_decode(Adpcm *codec, const uint8_t *frames, int16_t *samples, size_t stride,
                  size_t count);
void adpcm_encode(Adpcm *codec, const int16_t *samples, size_t stride, size_t count,
                  uint8_t *frames);

/* A whole channel, encoded, with what a player hears: headers state that at loops and blocks. */
typedef struct AdpcmTrack {
    Adpcm codec; /* As at the start. */
    Bytes frames;
    int16_t *heard;
    size_t count;
} AdpcmTrack;

AdpcmTrack adpcm_track(AdpcmKind kind, const int16_t *samples, size_t stride, size_t count);
/* One for each of the channels, which are interleaved. */
void adpcm_tracks(AdpcmKind kind, const int16_t *samples, size_t channels, size_t count,
                  AdpcmTrack *tracks);
void adpcm_track_free(AdpcmTrack *track);
/* The sample `back` before a place; zero outside the sound. */
int16_t adpcm_heard(const AdpcmTrack *track, size_t place, size_t back);
