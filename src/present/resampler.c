#include "present/resampler.h"

#include <assert.h>
#include <samplerate.h>

enum { CHANNELS = 2, BLOCK = 512 };

void resampler_run(Resampler *resampler, const SoundSample *samples, size_t count, double ratio) {
    if (!resampler->state)
        resampler->state = src_new(SRC_SINC_FASTEST, CHANNELS, NULL);
    assert(resampler->state);
    resampler->output.count = 0;
    float in[BLOCK * CHANNELS], out[BLOCK * CHANNELS];
    SRC_DATA data = {.data_in = in, .data_out = out, .output_frames = BLOCK, .src_ratio = ratio};
    do {
        data.input_frames = (long)MIN(count, (size_t)BLOCK);
        src_short_to_float_array((const short *)samples, in, data.input_frames * CHANNELS);
        src_set_ratio(resampler->state, ratio); /* Or the library would glide to it. */
        int failure = src_process(resampler->state, &data);
        assert(!failure);
        array_reserve(&resampler->output, BLOCK);
        src_float_to_short_array(out, (short *)(resampler->output.items + resampler->output.count),
                                 data.output_frames_gen * CHANNELS);
        resampler->output.count += data.output_frames_gen;
        samples += data.input_frames_used;
        count -= data.input_frames_used;
    } while (count || data.output_frames_gen == BLOCK);
}

void resampler_free(Resampler *resampler) {
    src_delete(resampler->state);
    free(resampler->output.items);
    *resampler = (Resampler){0};
}
