#include "formats/sound/adpcm.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/parallel.h"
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
static inline Frame unpack_frame(AdpcmKind kind, const uint8_t *bytes) {
    unsigned high = *bytes >> 4, low = *bytes & 15, bits = kinds[kind].bits;
    Frame frame = {
        kinds[kind].scale_is_high ? low : high, kinds[kind].scale_is_high ? high : low, {0}};
    if (kind >= ADPCM_PSX)
        frame.scale = low > LARGEST_SCALE ? PSX_RESERVED_SCALE : LARGEST_SCALE - low;
    frame.predictor &= kind == ADPCM_DSP ? 7 : 15;
    frame.scale += 4 - bits;
#pragma GCC unroll MOST_SAMPLES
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
        int64_t sums[ADPCM_VECTOR] = {0};
        for (unsigned k = 0; k < codec->order; k++)
            for (unsigned i = 0; i < ADPCM_VECTOR; i++)
                sums[i] += book[k][i] * codec->history[codec->order - 1 - k];
#pragma GCC unroll ADPCM_VECTOR
        for (unsigned i = 0; i < ADPCM_VECTOR; i++) {
            int32_t own = 0;
            for (unsigned k = 0; k < i; k++)
                own += book[codec->order - 1][i - 1 - k] * residuals[k];
            int64_t sum = sums[i] + own * (INT64_C(1) << frame->scale);
            samples[i] = sound_saturate(adpcm_sample(residuals[i], frame->scale, sum, false));
        }
        for (unsigned i = 0; i < ADPCM_VECTOR; i++)
            codec->history[i] = samples[ADPCM_VECTOR - 1 - i];
    }
}

static inline void decode_frame(AdpcmKind kind, Adpcm *codec, const Frame *frame,
                                int16_t *samples) {
    if (kind == ADPCM_VADPCM) {
        decode_vectors(codec, frame, samples);
        return;
    }
    const int16_t *weights = codec->weights[frame->predictor];
    int64_t last = codec->history[0], before = codec->history[1];
    for (unsigned i = 0; i < kinds[kind].samples; i++) {
        int64_t next = adpcm_sample(frame->residuals[i], frame->scale,
                                    weights[0] * last + weights[1] * before, kinds[kind].rounds);
        /* Each sample waits for the last, and a branch makes that wait shorter. */
        if (__builtin_expect(next != (int16_t)next, false))
            next = sound_saturate(next);
        before = last, last = next;
        samples[i] = (int16_t)next;
    }
    codec->history[0] = (int16_t)last, codec->history[1] = (int16_t)before;
}

__attribute__((always_inline)) static inline void decode_as(AdpcmKind kind, Adpcm *codec,
                                                            const uint8_t *frames, int16_t *samples,
                                                            size_t stride, size_t count) {
    size_t step = kinds[kind].samples;
    for (size_t at = 0; at < count; at += step, frames += kinds[kind].size) {
        int16_t decoded[MOST_SAMPLES] = {0};
        Frame frame = unpack_frame(kind, frames);
        decode_frame(kind, codec, &frame, decoded);
        for (size_t i = 0; i < MIN(step, count - at); i++)
            samples[(at + i) * stride] = decoded[i];
    }
}

/* The common kinds get code of their own. */
void adpcm_decode(Adpcm *codec, const uint8_t *frames, int16_t *samples, size_t stride,
                  size_t count) {
    if (codec->kind == ADPCM_DSP)
        decode_as(ADPCM_DSP, codec, frames, samples, stride, count);
    else if (codec->kind == ADPCM_AFC)
        decode_as(ADPCM_AFC, codec, frames, samples, stride, count);
    else if (codec->kind >= ADPCM_PSX)
        decode_as(ADPCM_PSX, codec, frames, samples, stride, count);
    else
        decode_as(codec->kind, codec, frames, samples, stride, count);
}

/* The encoder tries a predictor in each lane, at three scales. */
enum { LANES = 8, SCALES = 3 };
typedef int32_t Lanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t Errors __attribute__((vector_size(4 * LANES)));

typedef struct Trial {
    Lanes scale, last, before;
    Errors error; /* Squared; it stops at the largest number. */
} Trial;

static inline Lanes within(Lanes value, int32_t least, int32_t most) {
    Lanes low = value < least;
    value = (value & ~low) | (least & low);
    Lanes high = value > most;
    return (value & ~high) | (most & high);
}

/* The largest scale at which the predictor's worst miss would not quite fit. */
static Lanes least_scales(const Adpcm *codec, const int16_t *wanted, const Lanes weights[2]) {
    int32_t last = codec->history[0], before = codec->history[1];
    Lanes worst = {0}, scales = {0};
    for (unsigned i = 0; i < kinds[codec->kind].samples; before = last, last = wanted[i++]) {
        Lanes miss = wanted[i] - ((weights[0] * last + weights[1] * before) >> ADPCM_FRACTION);
        worst |= (miss ^ miss >> 31) - (miss >> 31);
    }
    for (unsigned scale = 1; scale <= LARGEST_SCALE + 1 - SCALES; scale++)
        scales -= worst >= 8 << scale;
    return scales;
}

/* Chooses a sample's residuals as a decoder will follow them. */
static inline Lanes quantise(Trial *trial, const Lanes weights[2], int32_t half, int32_t wanted) {
    Lanes predicted =
        (weights[0] * trial->last + (weights[1] * trial->before + half)) >> ADPCM_FRACTION;
    Lanes step = ((Lanes){0} + 1) << trial->scale;
    Lanes residual = within((wanted + (step >> 1) - predicted) >> trial->scale, -8, 7);
    trial->before = trial->last;
    trial->last =
        within(predicted + (Lanes)((Errors)residual << (Errors)trial->scale), INT16_MIN, INT16_MAX);
    Errors miss = (Errors)(wanted - trial->last), sum = trial->error + miss * miss;
    trial->error = sum | (Errors)(sum < trial->error);
    return residual;
}

/* Of the predictors from `first` on. Returns the least error so far. */
static uint64_t try_predictors(const Adpcm *codec, const int16_t *wanted, unsigned first,
                               uint64_t least, Frame *best) {
    unsigned samples = kinds[codec->kind].samples;
    int32_t half = kinds[codec->kind].rounds << (ADPCM_FRACTION - 1);
    Lanes weights[2], zero = {0}, residuals[MOST_SAMPLES][SCALES];
    for (unsigned i = 0; i < 2 * LANES; i++)
        weights[i % 2][i / 2] = codec->weights[first + i / 2][i % 2];
    Lanes scales = least_scales(codec, wanted, weights);
    Trial trials[SCALES];
    for (int k = 0; k < SCALES; k++)
        trials[k] = (Trial){scales + k, zero + codec->history[0], zero + codec->history[1], {0}};
    for (unsigned i = 0; i < samples; i++)
#pragma GCC unroll SCALES
        for (unsigned k = 0; k < SCALES; k++)
            residuals[i][k] = quantise(&trials[k], weights, half, wanted[i]);
    const Errors errors[SCALES] = {trials[0].error, trials[1].error, trials[2].error};
    uint64_t chosen = UINT64_MAX; /* An error, and then the number of its trial. */
    for (unsigned lane = 0; lane < MIN(codec->predictors - first, (unsigned)LANES); lane++)
        for (unsigned k = 0; k < SCALES; k++)
            chosen = MIN(chosen, (uint64_t)errors[k][lane] << 8 | (lane * SCALES + k));
    if (chosen >> 8 >= least)
        return least;
    unsigned lane = (uint8_t)chosen / SCALES, k = (uint8_t)chosen % SCALES;
    best->predictor = first + lane;
    best->scale = scales[lane] + k;
    for (unsigned i = 0; i < samples; i++)
        best->residuals[i] = (int8_t)residuals[i][k][lane];
    return chosen >> 8;
}

void adpcm_encode(Adpcm *codec, const int16_t *samples, size_t stride, size_t count,
                  uint8_t *frames) {
    size_t step = kinds[codec->kind].samples;
    for (size_t at = 0; at < count; at += step, frames += kinds[codec->kind].size) {
        int16_t wanted[MOST_SAMPLES] = {0};
        for (size_t i = 0; i < step; i++)
            wanted[i] = samples[MIN(at + i, count - 1) * stride];
        Frame best = {0};
        uint64_t least = UINT64_MAX;
        for (unsigned first = 0; first < codec->predictors; first += LANES)
            least = try_predictors(codec, wanted, first, least, &best);
        pack_frame(codec->kind, &best, frames);
        decode_frame(codec->kind, codec, &best, wanted);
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

typedef struct Channels {
    AdpcmKind kind;
    const int16_t *samples;
    size_t channels, count;
    AdpcmTrack *tracks;
} Channels;

static bool encode_channel(void *context, size_t index, unsigned slot, Error *error) {
    (void)slot, (void)error;
    const Channels *all = context;
    all->tracks[index] = adpcm_track(all->kind, all->samples + index, all->channels, all->count);
    return true;
}

void adpcm_tracks(AdpcmKind kind, const int16_t *samples, size_t channels, size_t count,
                  AdpcmTrack *tracks) {
    parallel_each(channels, encode_channel, NULL,
                  &(Channels){kind, samples, channels, count, tracks}, NULL);
}

void adpcm_track_free(AdpcmTrack *track) {
    file_free(&track->frames);
    free(track->heard);
}

int16_t adpcm_heard(const AdpcmTrack *track, size_t place, size_t back) {
    return (int16_t)(place - back < track->count ? track->heard[place - back] : 0);
}
