/* VAG, one channel of the PlayStation's ADPCM. Flags in the frames mark the loop and the end. */
#include "formats/sound/adpcm.h"
#include "formats/sound/clip.h"

enum { FRAME_SIZE = 16, FRAME_SAMPLES = 28, FLAGS = 1, ENDS = 1, REPEATS = 2, STARTS_LOOP = 4 };

/* Some tools count the header in the size. */
static void walk(Layout *layout) {
    layout_fields(layout, "tag =VAGp; u32 =0x20 =0");
    size_t size = layout_count(layout, "data", 4);
    layout_fields(layout, "u32 rate; pad 12; char name[16]");
    size_t rest = layout_length(layout, "data", layout->input.size - layout->position);
    layout_data(layout, "data", size - rest <= layout->position ? rest : size, 1);
}

/* A first frame of zeros only settles the decoder, and a last one with all flags only parks it. */
static bool read_sound(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error);
    Bytes data = tree_bytes(tree, "data");
    if (data.size >= FRAME_SIZE && !memcmp(data.data, (uint8_t[FRAME_SIZE]){0}, FRAME_SIZE))
        data = (Bytes){data.data + FRAME_SIZE, data.size - FRAME_SIZE};
    *clip = (Clip){1, .rate = tree_int(tree, "rate")};
    unsigned flags = 0;
    for (size_t at = 0; at + FRAME_SIZE <= data.size && !(flags & ENDS); at += FRAME_SIZE) {
        flags = data.data[at + FLAGS];
        if (at && flags == (ENDS | REPEATS | STARTS_LOOP))
            break;
        clip->loop_start = flags & STARTS_LOOP ? clip->count : clip->loop_start;
        clip->count += FRAME_SAMPLES;
        clip->loop_end = flags & ENDS && flags & REPEATS ? clip->count : 0;
    }
    bool done = tree && clip_create(clip, clip->count, error);
    Adpcm codec = adpcm_start(ADPCM_PSX);
    if (done)
        adpcm_decode(&codec, data.data, clip->samples, 1, clip->count);
    json_decref(tree);
    return done;
}

/* A loop starts with a frame, and with no prediction, so that it sounds the same each time. */
static bool write_sound(const Clip *clip, const AssetTarget *target, Error *error) {
    if (!clip_check_channels(clip, 1, "VAG", error))
        return false;
    size_t count = clip->loop_end ? clip->loop_end : clip->count;
    ByteBuffer data = {0};
    buffer_extend(&data, FRAME_SIZE);
    Adpcm codec = adpcm_start(ADPCM_PSX);
    for (size_t at = 0, all = codec.predictors; at < count; at += FRAME_SAMPLES) {
        bool starts_loop = clip->loop_end && clip->loop_start - at < FRAME_SAMPLES;
        uint8_t *frame = buffer_extend(&data, FRAME_SIZE);
        codec.predictors = starts_loop ? 1 : all;
        adpcm_encode(&codec, clip->samples + at, 1, MIN(count - at, (size_t)FRAME_SAMPLES), frame);
        frame[FLAGS] = (starts_loop ? STARTS_LOOP : 0) | (clip->loop_end ? REPEATS : 0) |
                       (count - at <= FRAME_SAMPLES ? ENDS : 0);
    }
    json_t *tree = json_pack("{si so}", "rate", clip->rate, "data", tree_data(buffer_bytes(&data)));
    free(data.items);
    return layout_put(walk, tree, target->stream, error);
}

const AssetFormat asset_vag = {"vag",
                               "a VAG sound",
                               ".vag",
                               "VAGp",
                               .layout = walk,
                               .read_sound = read_sound,
                               .write_sound = write_sound};
