/* JAudio's streams. AFC is stereo ADPCM, a frame of each channel in turn; the later AST has blocks
 * of that ADPCM or of PCM. */
#include "formats/sound/adpcm.h"
#include "formats/sound/clip.h"

enum { FRAME_SIZE = 9, FRAME_SAMPLES = 16, ALIGNMENT = 32 };
enum { AST_HEADER_SIZE = 0x40, AST_BLOCK_SIZE = 0x2760, AST_MOST_CHANNELS = 6, AST_PCM = 1 };

static void walk_afc(Layout *layout) {
    size_t size = layout_count(layout, "data", 4);
    layout_fields(layout,
                  "u32 count; u16 rate bits frame_samples =30; u32 loops loop_start; pad 8");
    if (layout_int(layout, "bits") != 4 || layout_int(layout, "frame_samples") != FRAME_SAMPLES)
        layout_fail(layout, ERROR_FOREIGN, "it does not have the header of a 4-bit AFC stream");
    layout_data(layout, "data", size, 1);
    layout_align(layout, ALIGNMENT, 0);
}

static bool read_afc(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error);
    Bytes data = tree_bytes(tree, "data");
    *clip = (Clip){2,
                   tree_int(tree, "rate"),
                   tree_int(tree, "count"),
                   tree_int(tree, "loop_start"),
                   tree_int(tree, "loops") ? SIZE_MAX : 0,
                   NULL};
    bool done = tree && clip_create(clip, adpcm_room(ADPCM_AFC, data.size / 2), error);
    for (size_t channel = 0; done && channel < 2; channel++) {
        Adpcm codec = adpcm_start(ADPCM_AFC);
        for (size_t at = 0; at < clip->count; at += FRAME_SAMPLES)
            adpcm_decode(&codec, data.data + (at / FRAME_SAMPLES * 2 + channel) * FRAME_SIZE,
                         clip->samples + 2 * at + channel, 2,
                         MIN(clip->count - at, (size_t)FRAME_SAMPLES));
    }
    json_decref(tree);
    return done;
}

/* A loop ends where the stream does, so what follows it is left out. */
static bool write_afc(const Clip *clip, const AssetTarget *target, Error *error) {
    if (!clip_check_channels(clip, 2, "AFC", error))
        return false;
    size_t count = clip->loop_end ? clip->loop_end : clip->count,
           size = 2 * adpcm_size(ADPCM_AFC, count);
    uint8_t *data = alloc_zeroed(size, 1);
    AdpcmTrack tracks[2];
    adpcm_tracks(ADPCM_AFC, clip->samples, clip->channels, count, tracks);
    for (size_t frame = 0; frame < size / FRAME_SIZE; frame++)
        memcpy(data + frame * FRAME_SIZE,
               tracks[frame % 2 % clip->channels].frames.data + frame / 2 * FRAME_SIZE, FRAME_SIZE);
    for (size_t channel = 0; channel < clip->channels; channel++)
        adpcm_track_free(&tracks[channel]);
    json_t *tree =
        json_pack("{si si si si si si so}", "count", (int)count, "rate", clip->rate, "bits", 4,
                  "frame_samples", FRAME_SAMPLES, "loops", clip->loop_end != 0, "loop_start",
                  (int)clip->loop_start, "data", tree_data((Bytes){data, size}));
    free(data);
    return layout_put(walk_afc, tree, target->stream, error);
}

/* A block's history is of each channel, as the block starts. */
static void walk_ast(Layout *layout) {
    layout_fields(layout, "tag =STRM");
    LayoutSlot size = layout_slot(layout, 4);
    layout_fields(layout, "u16 encoding =16 channels loops; u32 rate count loop_start loop_end;"
                          "u32 block_size =0; u8 volume; pad 23");
    size_t channels = MAX(layout_int(layout, "channels"), 1);
    layout_each(layout, "blocks",
                i + (layout_length(layout, "blocks", 0) > i ||
                     layout_rest(layout, size, AST_HEADER_SIZE) >= ALIGNMENT),
                i) {
        layout_fields(layout, "tag =BLCK");
        size_t part = layout_word(layout, 4, layout_length(layout, "data", 0) / channels);
        layout_fields(layout, "s16 history[12]");
        layout_data(layout, "data", part * channels, layout_int(layout, "/encoding") ? 2 : 1);
    }
    layout_fill(layout, size, layout->position - AST_HEADER_SIZE);
}

static size_t ast_room(bool is_pcm, size_t size) {
    return is_pcm ? size / 2 : adpcm_room(ADPCM_AFC, size);
}

static void read_ast_channel(const json_t *tree, Clip *clip, unsigned channel) {
    bool is_pcm = tree_int(tree, "encoding");
    Adpcm codec = adpcm_start(ADPCM_AFC);
    size_t at = 0;
    tree_each(block, tree, "blocks") {
        size_t part = tree_bytes(block, "data").size / clip->channels;
        size_t count = MIN(ast_room(is_pcm, part), clip->count - at);
        const uint8_t *data = tree_bytes(block, "data").data + channel * part;
        if (is_pcm)
            clip_load_pcm(clip, channel, at, count, data, 2);
        else if (count)
            adpcm_decode(&codec, data, clip->samples + at * clip->channels + channel,
                         clip->channels, count);
        at += count;
    }
}

static bool read_ast(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error);
    *clip = (Clip){tree_int(tree, "channels"),
                   tree_int(tree, "rate"),
                   tree_int(tree, "count"),
                   tree_int(tree, "loop_start"),
                   tree_int(tree, "loops") ? tree_int(tree, "loop_end") : 0,
                   NULL};
    uint64_t room = 0;
    tree_each(block, tree, "blocks") {
        room += ast_room(tree_int(tree, "encoding"),
                         tree_bytes(block, "data").size / MAX(clip->channels, 1));
    }
    bool done = tree && clip_create(clip, room, error);
    for (unsigned channel = 0; done && channel < clip->channels; channel++)
        read_ast_channel(tree, clip, channel);
    json_decref(tree);
    return done;
}

/* With no codecs, it is PCM. */
static json_t *make_ast_block(const Clip *clip, Adpcm *codecs, size_t at, size_t count) {
    size_t part = round_up(codecs ? adpcm_size(ADPCM_AFC, count) : 2 * count, ALIGNMENT);
    uint8_t *data = alloc_zeroed(clip->channels, part);
    json_t *block = json_object();
    for (size_t i = 0; i < 2 * (size_t)AST_MOST_CHANNELS; i++)
        tree_append(block, "history", json_integer(codecs ? codecs[i / 2].history[i % 2] : 0));
    for (unsigned channel = 0; channel < clip->channels; channel++)
        if (codecs)
            adpcm_encode(&codecs[channel], clip->samples + at * clip->channels + channel,
                         clip->channels, count, data + channel * part);
        else
            clip_store_pcm(clip, channel, at, count, data + channel * part);
    json_object_set_new(block, "data", tree_data((Bytes){data, clip->channels * part}));
    free(data);
    return block;
}

static bool write_ast(const Clip *clip, const AssetTarget *target, Error *error) {
    bool is_pcm = true;
    if (!clip_check_channels(clip, AST_MOST_CHANNELS, "AST", error) ||
        !clip_choose_encoding(&target->options, &is_pcm, error))
        return false;
    json_t *tree =
        json_pack("{si si si si si si si si si}", "encoding", is_pcm ? AST_PCM : 0, "channels",
                  clip->channels, "loops", clip->loop_end ? 0xFFFF : 0, "rate", clip->rate, "count",
                  (int)clip->count, "loop_start", (int)clip->loop_start, "loop_end",
                  (int)(clip->loop_end ? clip->loop_end : clip->count), "block_size",
                  AST_BLOCK_SIZE, "volume", 127);
    Adpcm codecs[AST_MOST_CHANNELS];
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        codecs[i] = adpcm_start(ADPCM_AFC);
    for (size_t at = 0, step = ast_room(is_pcm, AST_BLOCK_SIZE); at < clip->count; at += step)
        tree_append(tree, "blocks",
                    make_ast_block(clip, is_pcm ? NULL : codecs, at, MIN(step, clip->count - at)));
    return layout_put(walk_ast, tree, target->stream, error);
}

const AssetFormat asset_afc = {"afc",
                               "an AFC stream",
                               ".afc",
                               .layout = walk_afc,
                               .cooks = true,
                               .read_sound = read_afc,
                               .write_sound = write_afc};
const AssetFormat asset_ast = {"ast",
                               "an AST stream",
                               ".ast",
                               "STRM",
                               .layout = walk_ast,
                               .cooks = true,
                               .read_sound = read_ast,
                               .write_sound = write_ast};
