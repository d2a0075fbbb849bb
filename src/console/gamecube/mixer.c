#include "console/gamecube/gamecube.h"

#include <string.h>

/* A Catmull-Rom spline, between the middle two of four samples. The hardware's own filter is not
 * documented. */
static SoundSample interpolate(const SoundSample *around, unsigned thirds) {
    static const int8_t weights[3][4] = {{0, 27, 0, 0}, {-2, 21, 9, -1}, {-1, 9, 21, -2}};
    int32_t left = 0, right = 0;
    for (unsigned i = 0; i < 4; i++) {
        left += around[i].left * weights[thirds][i];
        right += around[i].right * weights[thirds][i];
    }
    return (SoundSample){sound_saturate(left / 27), sound_saturate(right / 27)};
}

static size_t raise_to_48khz(const Mixer *mixer, const SoundSample *samples, size_t count,
                             SoundSample *raised) {
    SoundSample all[MIXER_HISTORY + MIXER_BATCH];
    memcpy(all, mixer->history, sizeof mixer->history);
    memcpy(all + MIXER_HISTORY, samples, count * sizeof *samples);
    for (size_t i = 0; i < count * 3 / 2; i++)
        raised[i] = interpolate(all + i * 2 / 3, i * 2 % 3);
    return count * 3 / 2;
}

/* No SDK streams at 32 kHz, so that rate only repeats every second sample. */
static void add_stream(Gamecube *gamecube, AiMix mix, SoundSample *samples, size_t count) {
    Mixer *mixer = &gamecube->state.mixer;
    for (SoundSample *sample = samples; sample < samples + count; sample++) {
        mixer->phase = (mixer->phase + 1) % 3;
        if (mix.stream_at_48khz || mixer->phase)
            mixer->streamed = stream_next_sample(gamecube);
        sample->left = sound_saturate(sample->left + mixer->streamed.left * mix.left / UINT8_MAX);
        sample->right =
            sound_saturate(sample->right + mixer->streamed.right * mix.right / UINT8_MAX);
    }
}

static void send(const Gamecube *gamecube, const SoundSample *samples, size_t count, double rate) {
    SoundSample all[MIXER_BATCH * 3 / 2];
    if (gamecube->mixer_input.add) {
        samples = memcpy(all, samples, count * sizeof *samples);
        gamecube->mixer_input.add(gamecube->mixer_input.context, all, count, rate);
    }
    if (gamecube->options.sound_sink)
        gamecube->options.sound_sink(gamecube->options.sink_context, samples, count, rate);
}

void mixer_play(Gamecube *gamecube, const SoundSample *samples, size_t count, double rate) {
    Mixer *mixer = &gamecube->state.mixer;
    AiMix mix = ai_mix(&gamecube->state.ai);
    if (mix.streams && gamecube->state.stream.playing) {
        SoundSample mixed[MIXER_BATCH * 3 / 2];
        size_t mixed_count = count;
        if (mix.dma_at_48khz)
            memcpy(mixed, samples, count * sizeof *samples);
        else
            mixed_count = raise_to_48khz(mixer, samples, count, mixed);
        add_stream(gamecube, mix, mixed, mixed_count);
        send(gamecube, mixed, mixed_count, mix.dma_at_48khz ? rate : rate * 3 / 2);
    } else {
        send(gamecube, samples, count, rate);
    }
    memcpy(mixer->history, samples + count - MIXER_HISTORY, sizeof mixer->history);
}

STATE_TABLE(mixer_sample_table, SoundSample, NULL, STATE_FIELD(SoundSample, left),
            STATE_FIELD(SoundSample, right));
STATE_TABLE(mixer_table, Mixer, NULL, STATE_STRUCT(Mixer, history, mixer_sample_table),
            STATE_STRUCT(Mixer, streamed, mixer_sample_table),
            STATE_FIELD(Mixer, phase, .below = 3));
