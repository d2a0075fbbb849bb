#include "formats/sound/clip.h"

#include <math.h>
#include <pthread.h>
#include <soxr.h>

bool clip_check(Clip *clip, uint64_t room, Error *error) {
    if (clip->channels - 1 >= CLIP_MOST_CHANNELS || clip->rate - 1 >= CLIP_HIGHEST_RATE)
        return error_set(error, ERROR_UNSUPPORTED,
                         "it has %u channels at %u Hz, where 1 to %d at up to %d Hz will do",
                         clip->channels, clip->rate, CLIP_MOST_CHANNELS, CLIP_HIGHEST_RATE);
    if (clip->count > room)
        return error_set(error, ERROR_DAMAGED, "it is cut off: it has room for %zu of %zu samples",
                         (size_t)room, clip->count);
    if (clip->count > CLIP_MOST_SAMPLES / clip->channels)
        return error_set(error, ERROR_UNSUPPORTED, "it is past the limit of %d samples",
                         CLIP_MOST_SAMPLES);
    clip->loop_end = MIN(clip->loop_end, clip->count);
    if (clip->loop_start >= clip->loop_end)
        clip->loop_start = clip->loop_end = 0;
    return true;
}

bool clip_create(Clip *clip, uint64_t room, Error *error) {
    if (!clip_check(clip, room, error))
        return false;
    clip->samples = alloc_zeroed(clip->count * clip->channels, sizeof *clip->samples);
    return true;
}

bool clip_check_channels(const Clip *clip, uint32_t most, const char *format, Error *error) {
    if (!clip->count)
        return error_set(error, ERROR_UNSUPPORTED, "the sound has no samples");
    return clip->channels <= most ||
           error_set(error, ERROR_UNSUPPORTED, "the sound has %u channels, and %s holds %u",
                     clip->channels, format, most);
}

bool clip_choose_encoding(const AssetOptions *options, bool *is_pcm, Error *error) {
    if (!options->encoding)
        return true;
    *is_pcm = strcasecmp(options->encoding, "pcm16") == 0;
    return *is_pcm || strcasecmp(options->encoding, "adpcm") == 0 ||
           error_set(error, ERROR_USAGE, "--encoding must be adpcm or pcm16");
}

bool clip_resample(const Clip *clip, uint32_t rate, Clip *result, Error *error) {
    enum { LARGEST_RATIO = 256 };
    *result = (Clip){clip->channels,
                     rate,
                     clip->count * rate / clip->rate,
                     clip->loop_start * rate / clip->rate,
                     clip->loop_end * rate / clip->rate,
                     NULL};
    if (MAX(rate, clip->rate) > (uint64_t)LARGEST_RATIO * MIN(rate, clip->rate))
        return error_set(error, ERROR_UNSUPPORTED, "%u Hz is too far from %u Hz to be resampled",
                         clip->rate, rate);
    if (!clip_create(result, UINT64_MAX, error))
        return false;
    if (rate == clip->rate) {
        memcpy(result->samples, clip->samples,
               clip->count * clip->channels * sizeof *clip->samples);
        return true;
    }
    soxr_io_spec_t samples = soxr_io_spec(SOXR_INT16_I, SOXR_INT16_I);
    samples.flags = SOXR_NO_DITHER;
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    soxr_error_t cause =
        soxr_oneshot(clip->rate, rate, clip->channels, clip->samples, clip->count, NULL,
                     result->samples, result->count, NULL, &samples, &quality, NULL);
    return !cause || error_set(error, ERROR_UNSUPPORTED, "%s", cause);
}

void clip_load_pcm(Clip *clip, unsigned channel, size_t first, size_t count, const uint8_t *data,
                   unsigned width) {
    for (size_t i = 0; i < count; i++)
        clip->samples[(first + i) * clip->channels + channel] =
            (int16_t)(width == 2 ? load_be16(data + 2 * i) : data[i] << 8);
}

void clip_store_pcm(const Clip *clip, unsigned channel, size_t first, size_t count, uint8_t *data) {
    for (size_t i = 0; i < count; i++)
        store_be16(data + 2 * i, clip->samples[(first + i) * clip->channels + channel]);
}

/* A loop goes in the sampler's chunk, where its end is its last sample. */
static void walk_wav_header(Layout *layout) {
    layout->style.is_little = true;
    layout_fields(layout, "char riff[4]");
    LayoutSlot size = layout_slot(layout, 4);
    layout_fields(layout,
                  "char wave[8]; u32 =16; u16 =1 channels; u32 rate byte_rate; u16 step =16");
    if (layout_int(layout, "has_loop"))
        layout_fields(layout, "char sampler[4]; u32 =60 =0 =0 period =60 =0 =0 =0 =1 =0;"
                              "u32 =0 =0 loop_start loop_last =0 =0");
    layout_fields(layout, "char data[4]; u32 data_size");
    layout_fill(layout, size, layout->position - 8 + layout_int(layout, "data_size"));
}

bool clip_put_wav_header(const Clip *clip, FILE *stream, Error *error) {
    int step = 2 * (int)clip->channels;
    json_t *tree =
        json_pack("{ss ss ss ss si si si si si si si si sI}", "riff", "RIFF", "wave", "WAVEfmt ",
                  "sampler", "smpl", "data", "data", "channels", clip->channels, "rate", clip->rate,
                  "byte_rate", clip->rate * step, "step", step, "period", 1000000000 / clip->rate,
                  "has_loop", clip->loop_end != 0, "loop_start", (int)clip->loop_start, "loop_last",
                  (int)clip->loop_end - 1, "data_size", (json_int_t)clip->count * step);
    return layout_put(walk_wav_header, tree, stream, error);
}

static bool write_wav(const Clip *clip, const AssetTarget *target, Error *error) {
    return clip_put_wav_header(clip, target->stream, error) &&
           (fwrite(clip->samples, 2 * (size_t)clip->channels, clip->count, target->stream), true);
}

static sf_count_t input_size(void *reader) {
    return (sf_count_t)((Reader *)reader)->bytes.size;
}

static sf_count_t input_tell(void *reader) {
    return (sf_count_t)((Reader *)reader)->position;
}

static sf_count_t input_seek(sf_count_t offset, int whence, void *reader) {
    uint64_t base = whence == SEEK_SET   ? 0
                    : whence == SEEK_CUR ? input_tell(reader)
                                         : input_size(reader);
    ((Reader *)reader)->position = MIN(base + offset, (uint64_t)input_size(reader));
    return input_tell(reader);
}

static sf_count_t input_read(void *to, sf_count_t count, void *reader) {
    Bytes bytes = reader_bytes(reader, MAX(MIN(count, input_size(reader) - input_tell(reader)), 0));
    if (bytes.size)
        memcpy(to, bytes.data, bytes.size);
    return (sf_count_t)bytes.size;
}

/* By way of floats, which the library does not scale when it is asked for integers. */
static void read_samples(SNDFILE *file, Clip *clip) {
    float piece[1024 * CLIP_MOST_CHANNELS];
    size_t done = 0;
    for (sf_count_t got;
         (got = sf_readf_float(file, piece, (sf_count_t)MIN(clip->count - done, 1024U))) > 0;
         done += got)
        for (size_t i = 0; i < (size_t)got * clip->channels; i++)
            clip->samples[done * clip->channels + i] =
                (int16_t)rintf(fminf(fmaxf(piece[i] * 32768, INT16_MIN), INT16_MAX));
}

/* The library keeps the cause of a failure in one place for all threads. */
SNDFILE *clip_open_sndfile(SF_VIRTUAL_IO *calls, int mode, SF_INFO *info, void *context,
                           const char **cause) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    SNDFILE *file = sf_open_virtual(calls, mode, info, context);
    *cause = sf_error_number(sf_error(NULL));
    pthread_mutex_unlock(&lock);
    return file;
}

static bool read_wav(const Asset *asset, Clip *clip, Error *error) {
    SF_VIRTUAL_IO input = {input_size, input_seek, input_read, NULL, input_tell};
    Reader reader = {.bytes = asset->bytes};
    SF_INFO info = {0};
    const char *cause;
    SNDFILE *file = clip_open_sndfile(&input, SFM_READ, &info, &reader, &cause);
    if (!file)
        return error_set(error, ERROR_DAMAGED, "the sound cannot be read: %s", cause);
    SF_INSTRUMENT instrument = {0};
    sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
    *clip = (Clip){info.channels,
                   info.samplerate,
                   info.frames,
                   instrument.loops[0].start,
                   instrument.loop_count ? instrument.loops[0].end : 0,
                   NULL};
    bool done = clip_create(clip, UINT64_MAX, error);
    if (done)
        read_samples(file, clip);
    sf_close(file);
    return done;
}

static bool recognise(Bytes file) {
    static const char *const kinds[] = {"WAVE", "AIFF", "AIFC"};
    for (size_t i = 0; file.size >= 12 && i < COUNT_OF(kinds); i++)
        if (!memcmp(file.data + 8, kinds[i], 4) || !memcmp(file.data, "fLaC", 4) ||
            !memcmp(file.data, "OggS", 4))
            return true;
    return false;
}

const AssetFormat asset_wav = {"wav",
                               "a WAV, AIFF, FLAC or Ogg sound",
                               ".wav",
                               .recognise = recognise,
                               .is_ordinary = true,
                               .read_sound = read_wav,
                               .write_sound = write_wav};
