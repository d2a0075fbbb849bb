#include "art/synth.h"

#include "art/art.h"
#include "base/alloc.h"
#include "base/file.h"

#include <samplerate.h>
#include <stdlib.h>

enum { VOICES = 24, WAVE_BITS = 8, WAVE_SIZE = 1 << WAVE_BITS, HARMONICS = 6, SILENT = 96 };
enum { ECHO_SIZE = 66 * SYNTH_BLOCK };

typedef enum Wave { SINE, GLASS, REED, WARM, NOISE } Wave;

static const uint8_t harmonics[NOISE][HARMONICS] = {[SINE] = {120},
                                                    [GLASS] = {80, 14, 0, 22, 0, 6},
                                                    [REED] = {84, 8, 28, 4, 12, 0},
                                                    [WARM] = {76, 32, 14, 6, 0, 0}};

/* In each block a voice closes `attack` 256ths of the way to its envelope, the envelope keeps
 * `decay` 256ths, and the pitch changes by `slide` 1024ths. `pan` is the right's share of 16. */
static const struct {
    uint8_t wave, attack, decay;
    int8_t slide;
    uint8_t pan;
} instruments[INSTRUMENT_COUNT] = {
    [BELL] = {GLASS, 255, 249, 0, 8},   [LEAD] = {REED, 110, 251, 0, 7},
    [PLUCK] = {GLASS, 255, 244, 0, 12}, [PAD] = {WARM, 8, 254, 0, 4},
    [BASS] = {WARM, 200, 248, 0, 8},    [KICK] = {SINE, 255, 232, -70, 8},
    [SNARE] = {NOISE, 255, 222, 0, 7},  [HAT] = {NOISE, 255, 180, 0, 10},
    [CHIRP] = {REED, 255, 238, 30, 8},  [DROOP] = {REED, 255, 246, -18, 8},
    [RISE] = {WARM, 120, 252, 11, 8},   [WHOOSH] = {NOISE, 30, 246, 20, 8},
    [BOOM] = {NOISE, 255, 248, -12, 8},
};

typedef struct Sample {
    int16_t left, right;
} Sample;

typedef struct Voice {
    uint8_t instrument, delay;
    uint32_t phase, step, noise;
    int envelope, level; /* Up to 2^16. */
} Voice;

static int16_t waves[NOISE][WAVE_SIZE];
static uint32_t top_octave[12];
static Voice voices[VOICES];
static int16_t echo[2][ECHO_SIZE];
static int echo_position;
static bool echoes;

void synth_reset(bool with_echo) {
    memset(waves, 0, sizeof waves);
    memset(voices, 0, sizeof voices);
    memset(echo, 0, sizeof echo);
    echoes = with_echo;
    int sine[WAVE_SIZE];
    for (int i = 0; i < WAVE_SIZE; i++)
        sine[i] = (int)(255 * sinf(i * TURN / WAVE_SIZE));
    for (int wave = 0; wave < NOISE; wave++)
        for (int i = 0; i < WAVE_SIZE; i++)
            for (int n = 0; n < HARMONICS; n++)
                waves[wave][i] += harmonics[wave][n] * sine[i * (n + 1) % WAVE_SIZE];
    for (int i = 0; i < 12; i++)
        top_octave[i] = (uint32_t)(440 * exp2f((120 + i - 69) / 12.0f) * (0x1p32f / SYNTH_RATE));
}

/* A new note takes over the quietest voice. */
void synth_play(Note note) {
    Voice *quietest = voices;
    for (Voice *voice = voices; voice < voices + VOICES; voice++)
        if (voice->envelope < quietest->envelope)
            quietest = voice;
    *quietest = (Voice){note.instrument, note.delay,
                        .step = top_octave[note.pitch % 12] >> (10 - note.pitch / 12),
                        .envelope = note.volume << 8};
}

/* Noise takes a new value in each cycle, which gives it a pitch. */
static int next_noise(Voice *voice) {
    if (voice->phase < voice->step)
        voice->noise = voice->noise * 1664525 + 1013904223;
    return (int32_t)voice->noise >> 16;
}

static void add_voice(Voice *voice, int sum[2][SYNTH_BLOCK]) {
    __auto_type how = instruments[voice->instrument];
    int level = voice->level, ramp = (voice->envelope - level) * how.attack / (256 * SYNTH_BLOCK);
    Voice state = *voice;
    for (int i = 0; i < SYNTH_BLOCK; i++, level += ramp) {
        state.phase += state.step;
        int value = how.wave == NOISE ? next_noise(&state)
                                      : waves[how.wave][state.phase >> (32 - WAVE_BITS)];
        value = value * (level >> 1) >> 15;
        sum[0][i] += value * (16 - how.pan);
        sum[1][i] += value * how.pan;
    }
    state.level = level;
    state.envelope = state.envelope * how.decay >> 8;
    if (state.step < INT32_MAX)
        state.step += (int)(state.step >> 10) * how.slide;
    *voice = state;
}

static int16_t saturate(int value) {
    return value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : value;
}

static void render_block(Sample samples[SYNTH_BLOCK]) {
    int sum[2][SYNTH_BLOCK] = {0};
    for (Voice *voice = voices; voice < voices + VOICES; voice++) {
        if (voice->delay)
            voice->delay--;
        else if (voice->envelope > SILENT)
            add_voice(voice, sum);
    }
    /* Each side echoes the other. */
    for (int i = 0; i < SYNTH_BLOCK; i++, echo_position++) {
        samples[i] = (Sample){saturate(sum[0][i] / 16 + echo[1][echo_position] / 4),
                              saturate(sum[1][i] / 16 + echo[0][echo_position] / 4)};
        echo[0][echo_position] = echoes ? samples[i].left : 0;
        echo[1][echo_position] = echoes ? samples[i].right : 0;
    }
    echo_position %= ECHO_SIZE;
}

void synth_render(Clip *clip, size_t first, size_t blocks) {
    int16_t *out = clip->samples + first * SYNTH_BLOCK * clip->channels;
    while (blocks--) {
        Sample samples[SYNTH_BLOCK];
        render_block(samples);
        for (const Sample *sample = samples; sample < samples + SYNTH_BLOCK; sample++) {
            if (clip->channels == 2)
                *out++ = sample->left, *out++ = sample->right;
            else
                *out++ = saturate(sample->left + sample->right);
        }
    }
}

/* Not clip_resample, which is free to improve: save states know the demo by its bytes. */
static bool resample(const Clip *whole, uint32_t rate, Clip *clip, Error *error) {
    *clip = (Clip){1, rate, .count = whole->count * rate / whole->rate};
    clip->samples = alloc_zeroed(clip->count, sizeof *clip->samples);
    float *in = alloc_zeroed(whole->count + clip->count, sizeof *in), *out = in + whole->count;
    src_short_to_float_array(whole->samples, in, (int)whole->count);
    int status = src_simple(&(SRC_DATA){in, out, (long)whole->count, (long)clip->count,
                                        .src_ratio = (double)rate / whole->rate},
                            SRC_SINC_MEDIUM_QUALITY, 1);
    src_float_to_short_array(out, clip->samples, (int)clip->count);
    free(in);
    return !status || error_set(error, ERROR_UNSUPPORTED, "%s", src_strerror(status));
}

bool synth_record(const Note *notes, int count, uint32_t rate, Clip *clip, Error *error) {
    enum { BLOCKS = 400, FADE = 4 * SYNTH_BLOCK, FAINTEST_PART = 16 };
    static int16_t samples[BLOCKS * SYNTH_BLOCK];
    Clip whole = {1, SYNTH_RATE, KIT_COUNT(samples), .samples = samples};
    synth_reset(false);
    for (int i = 0; i < count && notes[i].volume; i++)
        synth_play(notes[i]);
    synth_render(&whole, 0, BLOCKS);
    int loudest = 0;
    for (int i = 0; i < KIT_COUNT(samples); i++)
        loudest = MAX(loudest, abs(samples[i]));
    while (whole.count > FADE && abs(samples[whole.count - FADE]) < loudest / FAINTEST_PART)
        whole.count--;
    for (int i = 0; i < FADE; i++)
        samples[whole.count - 1 - i] = (int16_t)(samples[whole.count - 1 - i] * i / FADE);
    return resample(&whole, rate, clip, error);
}

bool wav_write(const Clip *clip, const char *path, Error *error) {
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    bool done = clip_put_wav_header(clip, stream, error);
    fwrite(clip->samples, sizeof *clip->samples * clip->channels, clip->count, stream);
    fclose(stream);
    done = done && file_write(path, (Bytes){(const uint8_t *)data, size}, error);
    free(data);
    return done;
}
