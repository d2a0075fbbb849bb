#include "formats/sound/adpcm.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/sound.h"

enum { MOST_SAMPLES = 28, LARGEST_SCALE = 12, PSX_RESERVED_SCALE = 3 };

static const struct {
    uint8_t size, samples, bits, header;
    bool scale_is_high, rounds;
} kinds[] = {
    [ADPCM_DSP] = {8, 14, 4, 1, false, true},       [ADPCM_AFC] = {9, 16, 4, 1, true, false},
    [ADPCM_AFC_SMALL] = {5, 16, 2, 1, true, false}, [ADPCM_VADPCM] = {9, 16, 4, 1, true, false},
    [ADPCM_PSX] = {16, 28, 4, 2, false, true},      [ADPCM_XA] = {16, 28, 4, 2, false, true},
};

static const int16_t afc_weights[ADPCM_PREDICTORS][2] = {
    {0, 0},        {2048, 0},     {0, 2048},     {1024, 1024},  {4096, -2048}, {3584, -1536},
    {3072, -1024}, {4608, -2560}, {4200, -2248}, {4800, -2300}, {5120, -3072}, {2048, -2048},
    {1024, -1024}, {-1024, 1024}, {-1024, 0},    {-2048, 0}};

typedef struct Frame {
    unsigned predictor, scale;
    int8_t residuals[MOST_SAMPLES];
} Frame;

size_t adpcm_frame_size(AdpcmKind kind) {
    return kinds[kind].size;
}

size_t adpcm_frame_samples(AdpcmKind kind) {
    return kinds[kind].samples;
}

size_t adpcm_size(AdpcmKind kind, size_t count) {
    return (count + kinds[kind].samples - 1) / kinds[kind].samples * kinds[kind].size;
}

size_t adpcm_room(AdpcmKind kind, size_t size) {
    return size / kinds[kind].size * kinds[kind].samples;
}

Adpcm adpcm_start(AdpcmKind kind) {
    Adpcm codec = {kind, .predictors = ADPCM_PREDICTORS};
    if (kind == ADPCM_AFC || kind == ADPCM_AFC_SMALL)
        memcpy(codec.weights, afc_weights, sizeof afc_weights);
    if (kind >= ADPCM_PSX)
        codec.predictors = ADPCM_CD_PREDICTORS + (kind == ADPCM_PSX);
    for (size_t i = 0; kind >= ADPCM_PSX && i < 2 * (size_t)codec.predictors; i++)
        codec.weights[i / 2][i % 2] = (int16_t)(adpcm_cd_weights[i / 2][i % 2] * 32);
    return codec;
}

/* The PlayStation counts its scale down, and has the first of two samples in the low bits. */
static Frame unpack_frame(AdpcmKind kind, const uint8_t *bytes) {
    unsigned high = *bytes >> 4, low = *bytes & 15, bits = kinds[kind].bits;
    Frame frame = {
        kinds[kind].scale_is_high ? low : high, kinds[kind].scale_is_high ? high : low, {0}};
    if (kind >= ADPCM_PSX)
        frame.scale = low > LARGEST_SCALE ? PSX_RESERVED_SCALE : LARGEST_SCALE - low;
    frame.predictor &= kind == ADPCM_DSP ? 7 : 15;
    frame.scale += 4 - bits;
    for (unsigned i = 0; i < kinds[kind].samples; i++) {
        unsigned bit = (i ^ (kind >= ADPCM_PSX)) * bits;
        frame.residuals[i] =
            (int8_t)((int8_t)(bytes[kinds[kind].header + bit / 8] << bit % 8) >> (8 - bits));
    }
    return frame;
}

static void pack_frame(AdpcmKind kind, const Frame *frame, uint8_t *bytes) {
    unsigned scale = kind >= ADPCM_PSX ? LARGEST_SCALE - frame->scale : frame->scale;
    memset(bytes, 0, kinds[kind].size);
    *bytes =
        kinds[kind].scale_is_high ? scale << 4 | frame->predictor : frame->predictor << 4 | scale;
    for (unsigned i = 0; i < kinds[kind].samples; i++)
        bytes[kinds[kind].header + i / 2] |= (frame->residuals[i] & 15)
                                             << (i % 2 == (kind >= ADPCM_PSX) ? 4 : 0);
}

/* Within a vector, the prediction runs on from residuals, with nothing rounded or clamped. */
static void decode_vectors(Adpcm *codec, const Frame *frame, int16_t *samples) {
    int16_t(*book)[ADPCM_VECTOR] = codec->book[frame->predictor];
    for (unsigned half = 0; half < 2; half++, samples += ADPCM_VECTOR) {
        const int8_t *residuals = frame->residuals + half * ADPCM_VECTOR;
        for (unsigned i = 0; i < ADPCM_VECTOR; i++) {
            int64_t sum = 0;
            for (unsigned k = 0; k < codec->order; k++)
                sum += book[k][i] * codec->history[codec->order - 1 - k];
            for (unsigned k = 0; k < i; k++)
                sum +=
                    book[codec->order - 1][i - 1 - k] * residuals[k] * (INT64_C(1) << frame->scale);
            samples[i] = sound_saturate(adpcm_sample(residuals[i], frame->scale, sum, false));
        }
        for (unsigned i = 0; i < ADPCM_VECTOR; i++)
            codec->history[i] = samples[ADPCM_VECTOR - 1 - i];
    }
}

static void decode_frame(Adpcm *codec, const Frame *frame, int16_t *samples) {
    if (codec->kind == ADPCM_VADPCM) {
        decode_vectors(codec, frame, samples);
        return;
    }
    const int16_t *weights = codec->weights[frame->predictor];
    int64_t last = codec->history[0], before = codec->history[1];
    for (unsigned i = 0; i < kinds[codec->kind].samples; i++) {
        samples[i] = sound_saturate(adpcm_sample(frame->residuals[i], frame->scale,
                                                 weights[0] * last + weights[1] * before,
                                                 kinds[codec->kind].rounds));
        before = last, last = samples[i];
    }
    codec->history[0] = (int16_t)last, codec->history[1] = (int16_t)before;
}

void adpcm_decode(Adpcm *codec, const uint8_t *frames, int16_t *samples, size_t stride,
                  size_t count) {
    size_t step = kinds[codec->kind].samples;
    for (size_t at = 0; at < count; at += step, frames += kinds[codec->kind].size) {
        int16_t decoded[MOST_SAMPLES] = {0};
        Frame frame = unpack_frame(codec->kind, frames);
        decode_frame(codec, &frame, decoded);
        for (size_t i = 0; i < MIN(step, count - at); i++)
            samples[(at + i) * stride] = decoded[i];
    }
}

/* Chooses the residuals as a decoder will follow them, and returns the squared error. It gives up
 * at `limit`. */
static int64_t quantise(const Adpcm *codec, const int16_t *wanted, Frame *frame, int64_t limit) {
    const int16_t *weights = codec->weights[frame->predictor];
    int64_t last = codec->history[0], before = codec->history[1], error = 0;
    for (unsigned i = 0; i < kinds[codec->kind].samples && error < limit; i++) {
        int64_t predicted =
            adpcm_sample(0, 0, weights[0] * last + weights[1] * before, kinds[codec->kind].rounds);
        int64_t residual = (wanted[i] - predicted + (1 << frame->scale >> 1)) >> frame->scale;
        frame->residuals[i] = (int8_t)MAX(-8, MIN(residual, 7));
        before = last,
        last = sound_saturate(predicted + frame->residuals[i] * (INT64_C(1) << frame->scale));
        error += (wanted[i] - last) * (wanted[i] - last);
    }
    return error;
}

/* The largest scale at which the predictor's worst miss would not quite fit. */
static unsigned least_scale(const Adpcm *codec, const int16_t *wanted, unsigned predictor) {
    const int16_t *weights = codec->weights[predictor];
    int64_t last = codec->history[0], before = codec->history[1], worst = 0;
    for (unsigned i = 0; i < kinds[codec->kind].samples; before = last, last = wanted[i++])
        worst |= labs(wanted[i] - ((weights[0] * last + weights[1] * before) >> ADPCM_FRACTION));
    return MIN(63 - __builtin_clzll(worst >> 3 | 1), LARGEST_SCALE - 2);
}

void adpcm_encode(Adpcm *codec, const int16_t *samples, size_t stride, size_t count,
                  uint8_t *frames) {
    size_t step = kinds[codec->kind].samples;
    for (size_t at = 0; at < count; at += step, frames += kinds[codec->kind].size) {
        int16_t wanted[MOST_SAMPLES] = {0};
        for (size_t i = 0; i < step; i++)
            wanted[i] = samples[MIN(at + i, count - 1) * stride];
        Frame best = {0}, trial = {0};
        int64_t least = INT64_MAX;
        for (; trial.predictor < codec->predictors; trial.predictor++) {
            unsigned first = least_scale(codec, wanted, trial.predictor);
            for (trial.scale = first; trial.scale <= first + 2; trial.scale++) {
                int64_t error = quantise(codec, wanted, &trial, least);
                if (error < least)
                    least = error, best = trial;
            }
        }
        pack_frame(codec->kind, &best, frames);
        decode_frame(codec, &best, wanted);
    }
}

AdpcmTrack adpcm_track(AdpcmKind kind, const int16_t *samples, size_t stride, size_t count) {
    uint8_t *frames = alloc_zeroed(adpcm_size(kind, count), 1);
    AdpcmTrack track = {adpcm_design(kind, samples, stride, count),
                        {frames, adpcm_size(kind, count)},
                        alloc_zeroed(count, sizeof *samples),
                        count};
    Adpcm encoder = track.codec, decoder = track.codec;
    adpcm_encode(&encoder, samples, stride, count, frames);
    adpcm_decode(&decoder, frames, track.heard, 1, count);
    return track;
}

void adpcm_track_free(AdpcmTrack *track) {
    file_free(&track->frames);
    free(track->heard);
}

int16_t adpcm_heard(const AdpcmTrack *track, size_t place, size_t back) {
    return (int16_t)(place - back < track->count ? track->heard[place - back] : 0);
}
