/* The Nintendo 64's VADPCM, in the AIFF-C files of its tools. */
#include "formats/sound/adpcm.h"
#include "formats/sound/clip.h"

#include <math.h>

enum { FRAME_SAMPLES = 16, EXPONENT_BIAS = 16383, FIRST_CHUNK = 12, COMMON_CODEC = 18 };

static void walk_application(Layout *layout) {
    layout_fields(layout, "tag owner");
    if (!layout_is(layout, "owner", "stoc") || layout_word(layout, 1, 11) != 11)
        return;
    layout_fields(layout, "char name[11]");
    if (layout_is(layout, "name", "VADPCMCODES")) {
        layout_fields(layout, "u16 =1 /order /predictors");
        layout_numbers(layout, "/book", "s16",
                       ADPCM_VECTOR * layout_int(layout, "/order") *
                           layout_int(layout, "/predictors"));
    } else if (layout_is(layout, "name", "VADPCMLOOPS")) {
        layout_fields(layout, "u16 =1");
        layout_records(layout, "/loops", "u32 start end; s32 times; s16 history[16]",
                       layout_count(layout, "/loops", 2));
    }
}

/* The rate is a float of 80 bits. */
static void walk(Layout *layout) {
    layout_fields(layout, "tag =FORM");
    LayoutSlot form = layout_slot(layout, 4);
    layout_fields(layout, "tag =AIFC");
    layout_each(layout, "chunks",
                layout_length(layout, "chunks", i + (layout_rest(layout, form, 8) >= 8)), i) {
        layout_fields(layout, "tag kind");
        LayoutSlot size = layout_slot(layout, 4);
        size_t start = layout->position;
        if (layout_is(layout, "kind", "FVER"))
            layout_fields(layout, "u32 =0xA2805140");
        else if (layout_is(layout, "kind", "COMM"))
            layout_fields(layout, "u16 /channels; u32 /count; u16 =16 /rate_exponent;"
                                  "u32 /rate_fraction =0; tag =VAPC; u8 =11; char name[11]");
        else if (layout_is(layout, "kind", "APPL"))
            walk_application(layout);
        else if (layout_is(layout, "kind", "SSND")) {
            layout_fields(layout, "pad 8");
            layout_data(layout, "/data",
                        layout_length(layout, "/data", layout_rest(layout, size, start)), 1);
        }
        if (layout->is_writing || size.value)
            layout_finish(layout, size, start, 1);
        layout_align(layout, 2, 0);
    }
    layout_fill(layout, form, layout->position - 8);
}

static bool recognise(Bytes file) {
    if (file.size < FIRST_CHUNK || memcmp(file.data + 8, "AIFC", 4) != 0)
        return false;
    for (Reader reader = reader_at(file, FIRST_CHUNK); !reader.overrun;) {
        uint32_t kind = reader_be32(&reader);
        Reader chunk =
            reader_at(reader_bytes(&reader, round_up(reader_be32(&reader), 2)), COMMON_CODEC);
        if (kind == load_be32("COMM"))
            return reader_be32(&chunk) == load_be32("VAPC");
    }
    return false;
}

static bool read_book(const json_t *tree, Adpcm *codec, Error *error) {
    codec->order = tree_int(tree, "order"), codec->predictors = tree_int(tree, "predictors");
    if (codec->order - 1 >= ADPCM_VECTOR || codec->predictors - 1 >= ADPCM_PREDICTORS ||
        tree_int(tree, "channels") != 1)
        return error_set(error, ERROR_DAMAGED, "it is not one channel with a sound codebook");
    for (size_t i = 0; i < (size_t)codec->predictors * codec->order * ADPCM_VECTOR; i++)
        codec->book[i / ADPCM_VECTOR / codec->order][i / ADPCM_VECTOR % codec->order]
                   [i % ADPCM_VECTOR] = (int16_t)tree_int_at(tree, "book", i);
    return true;
}

static bool read_sound(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error), *loop = tree_at(tree, "loops", 0);
    double rate = ldexp(tree_real(tree, "rate_fraction"),
                        (int)tree_int(tree, "rate_exponent") - EXPONENT_BIAS - 31);
    *clip = (Clip){1,
                   lrint(fmin(rate, UINT32_MAX)),
                   tree_int(tree, "count"),
                   tree_int(loop, "start"),
                   tree_int(loop, "end"),
                   NULL};
    Adpcm codec = adpcm_start(ADPCM_VADPCM);
    Bytes data = tree_bytes(tree, "data");
    bool done = tree && read_book(tree, &codec, error) &&
                clip_create(clip, adpcm_room(ADPCM_VADPCM, data.size), error);
    if (done)
        adpcm_decode(&codec, data.data, clip->samples, 1, clip->count);
    json_decref(tree);
    return done;
}

/* A loop carries the decoded frame that it starts in. */
static void add_loop(json_t *tree, const Clip *clip, const AdpcmTrack *track) {
    json_t *loop = json_pack("{si si si}", "start", (int)clip->loop_start, "end",
                             (int)clip->loop_end, "times", -1);
    for (size_t i = 0; i < FRAME_SAMPLES; i++)
        tree_append(loop, "history",
                    json_integer(adpcm_heard(
                        track, clip->loop_start / FRAME_SAMPLES * FRAME_SAMPLES + i, 0)));
    tree_append(tree, "loops", loop);
    tree_append(tree, "chunks",
                json_pack("{ss ss ss}", "kind", "APPL", "owner", "stoc", "name", "VADPCMLOOPS"));
}

static bool write_sound(const Clip *clip, const AssetTarget *target, Error *error) {
    if (!clip_check_channels(clip, 1, "VADPCM", error))
        return false;
    AdpcmTrack track = adpcm_track(ADPCM_VADPCM, clip->samples, 1, clip->count);
    int shift = __builtin_clz(clip->rate);
    json_t *tree = json_pack(
        "{s[{ss} {ss ss} {ss ss ss} {ss}] si si si sI si si so}", "chunks", "kind", "FVER", "kind",
        "COMM", "name", "VADPCM ~4-1", "kind", "APPL", "owner", "stoc", "name", "VADPCMCODES",
        "kind", "SSND", "channels", 1, "count", (int)clip->count, "rate_exponent",
        EXPONENT_BIAS + 31 - shift, "rate_fraction", (json_int_t)clip->rate << shift, "order",
        track.codec.order, "predictors", track.codec.predictors, "data", tree_data(track.frames));
    for (size_t k = 0; k < (size_t)track.codec.predictors * track.codec.order; k++)
        for (size_t i = 0; i < ADPCM_VECTOR; i++)
            tree_append(
                tree, "book",
                json_integer(track.codec.book[k / track.codec.order][k % track.codec.order][i]));
    if (clip->loop_end)
        add_loop(tree, clip, &track);
    adpcm_track_free(&track);
    return layout_put(walk, tree, target->stream, error);
}

const AssetFormat asset_vadpcm = {"vadpcm",
                                  "a VADPCM sound",
                                  ".aifc",
                                  .recognise = recognise,
                                  .layout = walk,
                                  .read_sound = read_sound,
                                  .write_sound = write_sound};
