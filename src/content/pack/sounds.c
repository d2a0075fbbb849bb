#include "content/pack/sounds.h"

#include "base/little.h"
#include "base/sound.h"
#include "formats/sound/adpcm.h"
#include "formats/sound/clip.h"

static sf_count_t output_tell(void *stream) {
    return ftello(stream);
}

static sf_count_t output_seek(sf_count_t offset, int whence, void *stream) {
    return fseeko(stream, offset, whence) == 0 ? ftello(stream) : -1;
}

static sf_count_t output_write(const void *data, sf_count_t size, void *stream) {
    return (sf_count_t)fwrite(data, 1, size, stream);
}

/* A loop is stated in a comment. libvorbis takes each piece onto its stack. */
static bool write_vorbis(const Clip *clip, const AssetTarget *target, Error *error) {
    enum { PIECE = 4096 };
    SF_VIRTUAL_IO output = {output_tell, output_seek, NULL, output_write, output_tell};
    SF_INFO info = {.samplerate = (int)clip->rate,
                    .channels = (int)clip->channels,
                    .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    const char *cause;
    SNDFILE *file = clip_open_sndfile(&output, SFM_WRITE, &info, target->stream, &cause);
    if (!file)
        return error_set(error, ERROR_UNSUPPORTED, "%s", cause);
    char *loop = alloc_printf("LOOPSTART=%zu LOOPEND=%zu", clip->loop_start, clip->loop_end);
    if (clip->loop_end)
        sf_set_string(file, SF_STR_COMMENT, loop);
    free(loop);
    bool done = true;
    for (size_t at = 0; done && at < clip->count; at += PIECE)
        done = sf_writef_short(file, clip->samples + at * clip->channels,
                               (sf_count_t)MIN(clip->count - at, (size_t)PIECE)) > 0 ||
               error_set(error, ERROR_UNSUPPORTED, "%s", sf_strerror(file));
    sf_close(file);
    return done;
}

typedef struct Yamaha {
    int sample, step;
} Yamaha;

enum { YAMAHA_LEAST_STEP = 127, YAMAHA_MOST_STEP = 24576 };

/* The Dreamcast's AICA: a sign and three bits, in quarters of a step that adapts. */
static unsigned yamaha_encode(Yamaha *state, int sample) {
    static const int growth[8] = {230, 230, 230, 230, 307, 409, 512, 614}; /* In 256ths. */
    bool falls = sample < state->sample;
    int size = MIN(abs(sample - state->sample) * 4 / state->step, 7);
    int moved = state->sample + (falls ? -1 : 1) * (state->step * (2 * size + 1) / 8);
    state->sample = sound_saturate(moved);
    state->step = MIN(MAX(state->step * growth[size] >> 8, YAMAHA_LEAST_STEP), YAMAHA_MOST_STEP);
    return falls << 3 | size;
}

static bool write_yamaha(const Clip *clip, const AssetTarget *target, Error *error) {
    enum { YAMAHA_ADPCM = 0x20, FORMAT_SIZE = 16, HEADER_SIZE = 36 };
    if (!clip_check_channels(clip, 2, "the Dreamcast's ADPCM", error))
        return false;
    size_t count = clip->count * clip->channels, size = round_up(count, 4) / 2;
    ByteBuffer file = {0};
    buffer_append(&file, "RIFF", 4);
    buffer_le(&file, 4, HEADER_SIZE + size);
    buffer_append(&file, "WAVEfmt ", 8);
    buffer_le(&file, 4, FORMAT_SIZE, clip->channels << 16 | YAMAHA_ADPCM, clip->rate,
              clip->rate * clip->channels / 2, 4 << 16 | 1);
    buffer_append(&file, "data", 4);
    buffer_le(&file, 4, size);
    uint8_t *data = buffer_extend(&file, size);
    Yamaha states[2] = {{0, YAMAHA_LEAST_STEP}, {0, YAMAHA_LEAST_STEP}};
    for (size_t i = 0; i < count; i++)
        data[i / 2] |= yamaha_encode(&states[i % clip->channels], clip->samples[i]) << i % 2 * 4;
    asset_put(target->stream, buffer_bytes(&file));
    free(file.items);
    return true;
}

/* The PlayStation 2's stream: its ADPCM, a block of each channel in turn. A loop counts frames. */
static bool write_ads(const Clip *clip, const AssetTarget *target, Error *error) {
    enum { HEADER_SIZE = 24, SPU_ADPCM = 16, BLOCK_SIZE = 0x800 };
    if (!clip_check_channels(clip, 2, "ADS", error))
        return false;
    size_t step = adpcm_room(ADPCM_PSX, BLOCK_SIZE), frame = adpcm_frame_samples(ADPCM_PSX);
    ByteBuffer file = {0};
    buffer_append(&file, "SShd", 4);
    buffer_le(&file, 4, HEADER_SIZE, SPU_ADPCM, clip->rate, clip->channels, BLOCK_SIZE,
              clip->loop_end ? clip->loop_start / frame : UINT32_MAX,
              clip->loop_end ? clip->loop_end / frame : UINT32_MAX);
    buffer_append(&file, "SSbd", 4);
    buffer_le(&file, 4, round_up(clip->count, step) / step * BLOCK_SIZE * clip->channels);
    Adpcm codecs[2] = {adpcm_start(ADPCM_PSX), adpcm_start(ADPCM_PSX)};
    for (size_t at = 0; at < clip->count; at += step)
        for (size_t i = 0; i < clip->channels; i++)
            adpcm_encode(&codecs[i], clip->samples + at * clip->channels + i, clip->channels,
                         MIN(clip->count - at, step), buffer_extend(&file, BLOCK_SIZE));
    asset_put(target->stream, buffer_bytes(&file));
    free(file.items);
    return true;
}

const AssetFormat sound_vorbis = {"vorbis", "Ogg Vorbis", ".ogg", .write_sound = write_vorbis};
const AssetFormat sound_yamaha = {"yamaha", "Yamaha ADPCM", ".wav", .write_sound = write_yamaha};
const AssetFormat sound_ads = {"ads", "an ADS stream", ".ads", .write_sound = write_ads};
