/* The SDK's .dsp files, of one channel; and the drive's stream, which has no header at all. */
#include "formats/sound/dsp.h"

#include "formats/dtk.h"
#include "formats/sound/clip.h"

enum {
    FRAME_SIZE = 8,
    FRAME_SAMPLES = 14,
    FRAME_NIBBLES = 16,
    HEADER_NIBBLES = 2,
    DTK_RATE = 48000
};

Adpcm dsp_codec_of(const json_t *parameters) {
    Adpcm codec = adpcm_start(ADPCM_DSP);
    for (size_t i = 0; i < 16; i++)
        codec.weights[i / 2][i % 2] = (int16_t)tree_int_at(parameters, "weights", i);
    for (size_t i = 0; i < 2; i++)
        codec.history[i] = (int16_t)tree_int_at(parameters, "history", i);
    return codec;
}

static int header_at(const AdpcmTrack *track, size_t sample) {
    Reader reader = reader_at(track->frames, sample / FRAME_SAMPLES * FRAME_SIZE);
    return reader_u8(&reader);
}

json_t *dsp_parameters(const AdpcmTrack *track, size_t start, size_t loop_start) {
    json_t *tree = json_pack("{si s[ii] si s[ii]}", "header", header_at(track, start), "history",
                             adpcm_heard(track, start, 1), adpcm_heard(track, start, 2),
                             "loop_header", header_at(track, loop_start), "loop_history",
                             adpcm_heard(track, loop_start, 1), adpcm_heard(track, loop_start, 2));
    for (size_t i = 0; i < 16; i++)
        tree_append(tree, "weights", json_integer(track->codec.weights[i / 2][i % 2]));
    return tree;
}

/* Places count nibbles, those of the frames' headers too. */
static int64_t nibble_of(size_t sample) {
    return (int64_t)(sample / FRAME_SAMPLES * FRAME_NIBBLES + sample % FRAME_SAMPLES +
                     HEADER_NIBBLES);
}

static size_t sample_of(size_t nibble) {
    return nibble / FRAME_NIBBLES * FRAME_SAMPLES + MAX(nibble % FRAME_NIBBLES, 2U) -
           HEADER_NIBBLES;
}

static void walk(Layout *layout) {
    layout_fields(
        layout,
        "u32 count nibbles rate; u16 loops encoding; u32 loop_first loop_last =2;" DSP_PARAMETERS
        "pad 22");
    int64_t count = layout_int(layout, "count");
    if (layout_int(layout, "encoding") || layout_int(layout, "loops") > 1 || !count ||
        labs(layout_int(layout, "nibbles") - nibble_of(count)) > FRAME_NIBBLES)
        layout_fail(layout, ERROR_FOREIGN, "it does not have the standard header of a .dsp file");
    layout_data(layout, "data", layout_length(layout, "data", nibble_of(count - 1) / 2 + 1), 1);
}

static bool read_sound(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error);
    *clip = (Clip){1,
                   tree_int(tree, "rate"),
                   tree_int(tree, "count"),
                   sample_of(tree_int(tree, "loop_first")),
                   tree_int(tree, "loops") ? sample_of(tree_int(tree, "loop_last")) + 1 : 0,
                   NULL};
    ByteBuffer frames = {0}; /* The last one may be short. */
    buffer_append(&frames, tree_bytes(tree, "data").data, tree_bytes(tree, "data").size);
    buffer_align(&frames, FRAME_SIZE);
    bool done = tree && clip_create(clip, adpcm_room(ADPCM_DSP, frames.count), error);
    Adpcm codec = dsp_codec_of(tree);
    if (done)
        adpcm_decode(&codec, frames.items, clip->samples, 1, clip->count);
    free(frames.items);
    json_decref(tree);
    return done;
}

static bool write_sound(const Clip *clip, const AssetTarget *target, Error *error) {
    if (!clip_check_channels(clip, 1, "a .dsp file", error))
        return false;
    AdpcmTrack track = adpcm_track(ADPCM_DSP, clip->samples, 1, clip->count);
    json_t *tree = dsp_parameters(&track, 0, clip->loop_start);
    json_object_update_new(
        tree, json_pack("{si sI si si sI sI so}", "count", (int)clip->count, "nibbles",
                        (json_int_t)nibble_of(clip->count - 1) + 1, "rate", clip->rate, "loops",
                        clip->loop_end != 0, "loop_first", (json_int_t)nibble_of(clip->loop_start),
                        "loop_last",
                        (json_int_t)nibble_of((clip->loop_end ? clip->loop_end : clip->count) - 1),
                        "data", tree_data(track.frames)));
    adpcm_track_free(&track);
    return layout_put(walk, tree, target->stream, error);
}

static bool read_dtk(const Asset *asset, Clip *clip, Error *error) {
    size_t frames = asset->bytes.size / DTK_FRAME_SIZE;
    if (!frames || memcmp(asset->bytes.data, asset->bytes.data + 2, 2) != 0)
        return error_set(error, ERROR_FOREIGN, "it is not in the drive's ADPCM");
    *clip = (Clip){2, DTK_RATE, .count = frames * DTK_FRAME_SAMPLES};
    if (!clip_create(clip, clip->count, error))
        return false;
    DtkDecoder decoder = {0};
    for (size_t i = 0; i < frames; i++)
        dtk_decode(&decoder, asset->bytes.data + i * DTK_FRAME_SIZE,
                   (SoundSample *)clip->samples + i * DTK_FRAME_SAMPLES);
    return true;
}

const AssetFormat asset_dsp = {"dsp",
                               "a DSP-ADPCM sound",
                               ".dsp",
                               .layout = walk,
                               .cooks = true,
                               .read_sound = read_sound,
                               .write_sound = write_sound};
const AssetFormat asset_dtk = {"dtk", "a sound that the drive streams", ".adp .dtk",
                               .read_sound = read_dtk};
