/* Chooses a sound's predictors by clustering. A frame's error under any two weights follows from
 * its correlations, and so do the weights that are best for a set of frames. */
#include "base/alloc.h"
#include "formats/sound/adpcm.h"

#include <math.h>

enum { MOST_FRAMES = 4096, ROUNDS = 12, DSP_PREDICTORS = 8, VADPCM_PREDICTORS = 4 };

/* Of each sample, 0, with the one before it, 1, and the one before that, 2. */
typedef struct Correlation {
    double c00, c01, c02, c11, c12, c22;
    double least_error; /* Of a frame, under the weights that suit it alone. */
} Correlation;

typedef struct Weights {
    double last, before;
} Weights;

static double error_of(const Correlation *c, Weights w) {
    return c->c00 - 2 * (w.last * c->c01 + w.before * c->c02) + w.last * w.last * c->c11 +
           2 * w.last * w.before * c->c12 + w.before * w.before * c->c22;
}

static void accumulate(Correlation *sum, const Correlation *c, double share) {
    sum->c00 += share * c->c00, sum->c01 += share * c->c01, sum->c02 += share * c->c02;
    sum->c11 += share * c->c11, sum->c12 += share * c->c12, sum->c22 += share * c->c22;
}

/* Kept where the filter is stable, so that errors die away. */
static Weights solve(const Correlation *c) {
    double c11 = c->c11 * (1 + 1e-7) + 1e-9, c22 = c->c22 * (1 + 1e-7) + 1e-9;
    double before = (c->c02 * c11 - c->c01 * c->c12) / (c11 * c22 - c->c12 * c->c12);
    before = fmin(fmax(before, -0.995), 0.995);
    double last = (c->c01 - before * c->c12) / c11;
    return (Weights){fmin(fmax(last, before - 1), 1 - before), before};
}

/* One round: each frame joins its best predictor, which then suits its frames. Returns the frame
 * that would gain most from a predictor of its own. */
static size_t cluster(const Correlation *frames, size_t count, Weights *weights, size_t clusters) {
    Correlation sums[DSP_PREDICTORS] = {0};
    size_t neediest = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        size_t best = 0;
        double least = error_of(&frames[i], weights[0]);
        for (size_t k = 1; k < clusters; k++) {
            double other = error_of(&frames[i], weights[k]);
            best = other < least ? k : best;
            least = MIN(other, least);
        }
        /* Loud frames count for more, but not so much that the quiet ones are lost. */
        double error = fmax(least, 0) + 16, share = 1 / sqrt(error);
        double gain = (error - frames[i].least_error) * share;
        accumulate(&sums[best], &frames[i], share);
        if (gain > most)
            most = gain, neediest = i;
    }
    for (size_t k = 0; k < clusters; k++)
        weights[k] = solve(&sums[k]);
    return neediest;
}

static void fill_book(Adpcm *codec, unsigned predictor) {
    const int16_t *weights = codec->weights[predictor];
    for (unsigned k = 0; k < codec->order; k++) {
        double last = k, before = !k;
        for (unsigned i = 0; i < ADPCM_VECTOR; i++) {
            double next = ldexp(weights[0] * last + weights[1] * before, -ADPCM_FRACTION);
            codec->book[predictor][k][i] = (int16_t)lrint(ldexp(next, ADPCM_FRACTION));
            before = last, last = next;
        }
    }
}

Adpcm adpcm_design(AdpcmKind kind, const int16_t *samples, size_t stride, size_t count) {
    Adpcm codec = adpcm_start(kind);
    if (kind != ADPCM_DSP && kind != ADPCM_VADPCM)
        return codec;
    size_t step = adpcm_frame_samples(kind), total = count / step,
           used = MIN(total, (size_t)MOST_FRAMES);
    Correlation *frames = alloc_zeroed(used, sizeof *frames);
    for (size_t i = 0; i < used; i++)
        for (size_t first = i * total / used * step, at = MAX(first, 2U); at < first + step; at++) {
            double a = samples[at * stride], b = samples[(at - 1) * stride],
                   c = samples[(at - 2) * stride];
            accumulate(&frames[i], &(Correlation){a * a, a * b, a * c, b * b, b * c, c * c, 0}, 1);
        }
    for (size_t i = 0; i < used; i++)
        frames[i].least_error = error_of(&frames[i], solve(&frames[i]));
    codec.predictors = kind == ADPCM_DSP ? DSP_PREDICTORS : VADPCM_PREDICTORS;
    codec.order = 2;
    Weights weights[DSP_PREDICTORS + 1] = {0};
    for (size_t clusters = 1; clusters <= codec.predictors; clusters++)
        for (unsigned round = 0; round < ROUNDS; round++)
            weights[clusters] = solve(&frames[cluster(frames, used, weights, clusters)]);
    for (unsigned k = 0; k < codec.predictors; k++) {
        codec.weights[k][0] = (int16_t)lrint(ldexp(weights[k].last, ADPCM_FRACTION));
        codec.weights[k][1] = (int16_t)lrint(ldexp(weights[k].before, ADPCM_FRACTION));
        fill_book(&codec, k);
    }
    free(frames);
    return codec;
}
