/* BRSTM, the Wii's stream: blocks of each channel in turn, in the DSP's ADPCM or in PCM. */
#include "formats/sound/clip.h"
#include "formats/sound/dsp.h"

enum { PCM8, PCM16, ADPCM };
enum { ALIGNMENT = 32, BLOCK_SIZE = 0x2000 };

/* A kind of offset, a type for what it leads to, and the offset. */
static LayoutSlot walk_reference(Layout *layout) {
    layout_fields(layout, "u8 =1 type; pad 2");
    return layout_slot(layout, 4);
}

static void walk_tracks(Layout *layout, int64_t base) {
    size_t count = layout_count(layout, "tracks", 1);
    layout_fields(layout, "u8 track_type; pad 2");
    layout_reserve(layout, 8 * count);
    layout_each(layout, "tracks", count, i) {
        size_t next = layout_follow(layout, walk_reference(layout), base, 4);
        if (layout_int(layout, "type"))
            layout_fields(layout, "u8 volume pan; pad 6");
        layout_numbers(layout, "channels", "u8", layout_count(layout, "channels", 1));
        layout_seek(layout, next);
    }
}

static void walk_channels(Layout *layout, int64_t base) {
    size_t count = layout_count(layout, "channels", 1);
    layout_fields(layout, "pad 3");
    layout_reserve(layout, 8 * count);
    layout_each(layout, "channels", count, i) {
        size_t next = layout_follow(layout, walk_reference(layout), base, 4);
        LayoutSlot parameters = walk_reference(layout);
        if (layout_int(layout, "/encoding") == ADPCM) {
            layout_follow(layout, parameters, base, 4);
            layout_fields(layout, DSP_PARAMETERS "pad 2");
        }
        layout_seek(layout, next);
    }
}

/* Returns the offset of the samples. */
static LayoutSlot walk_head(Layout *layout) {
    int64_t base = (int64_t)layout->position;
    LayoutSlot stream = walk_reference(layout), tracks = walk_reference(layout);
    LayoutSlot channels = walk_reference(layout);
    layout_follow(layout, stream, base, 4);
    layout_fields(layout,
                  "u8 encoding loops channel_count rate_high; u16 rate =0; u32 loop_start count");
    LayoutSlot samples = layout_slot(layout, 4);
    layout_fields(layout, "u32 blocks block_size block_samples last_size last_samples last_room;"
                          "u32 history_interval history_size");
    layout_follow(layout, tracks, base, 4);
    walk_tracks(layout, base);
    layout_follow(layout, channels, base, 4);
    walk_channels(layout, base);
    return samples;
}

/* The header has each section's offset and size, and the section has its size again. */
static void walk(Layout *layout) {
    static const char *const tags[] = {"tag =HEAD", "tag =ADPC", "tag =DATA"};
    LayoutSlot offsets[3], sizes[3], samples = {0};
    layout_fields(layout, "tag =RSTM; u16 =0xFEFF =0x0100");
    LayoutSlot file_size = layout_slot(layout, 4);
    layout_fields(layout, "u16 =0x40 =2");
    for (size_t i = 0; i < 3; i++)
        offsets[i] = layout_slot(layout, 4), sizes[i] = layout_slot(layout, 4);
    for (size_t i = 0; i < 3; i++) {
        if (i == 1 && !layout_has(layout, "histories", offsets[i].value))
            continue;
        layout_follow(layout, offsets[i], 0, ALIGNMENT);
        size_t start = layout->position;
        layout_fields(layout, tags[i]);
        LayoutSlot size = layout_slot(layout, 4);
        if (i == 0)
            samples = walk_head(layout);
        if (i == 2) {
            layout_fields(layout, "u32 =0x18");
            layout_follow(layout, samples, 0, ALIGNMENT);
        }
        const char *key = i == 1 ? "histories" : "data";
        if (i > 0)
            layout_data(layout, key, layout_length(layout, key, layout_rest(layout, size, start)),
                        i == 1 || layout_int(layout, "encoding") == PCM16 ? 2 : 1);
        layout_finish(layout, size, start, ALIGNMENT);
        layout_fill(layout, sizes[i], layout->position - start);
    }
    layout_fill(layout, file_size, layout->position);
}

static size_t room_in(int64_t encoding, size_t size) {
    return encoding == ADPCM ? adpcm_room(ADPCM_DSP, size) : size >> (encoding == PCM16);
}

static bool read_channel(const json_t *tree, Clip *clip, unsigned channel, Error *error) {
    int64_t encoding = tree_int(tree, "encoding"), blocks = tree_int(tree, "blocks");
    Adpcm codec = dsp_codec_of(tree_at(tree, "channels", channel));
    Reader reader = {.bytes = tree_bytes(tree, "data")};
    for (size_t at = 0; at < clip->count; blocks--) {
        size_t size = tree_int(tree, blocks == 1 ? "last_room" : "block_size");
        size_t count = MIN(room_in(encoding, size), clip->count - at);
        const uint8_t *data = reader_bytes(&reader, size * clip->channels).data;
        if (!data || !count || !blocks)
            return error_set(error, ERROR_DAMAGED, "its blocks do not hold all its samples");
        if (encoding == ADPCM)
            adpcm_decode(&codec, data + channel * size,
                         clip->samples + at * clip->channels + channel, clip->channels, count);
        else
            clip_load_pcm(clip, channel, at, count, data + channel * size,
                          encoding == PCM16 ? 2 : 1);
        at += count;
    }
    return true;
}

static bool read_sound(const Asset *asset, Clip *clip, Error *error) {
    json_t *tree = asset_tree(asset, error);
    *clip = (Clip){tree_int(tree, "channel_count"),
                   tree_int(tree, "rate_high") << 16 | tree_int(tree, "rate"),
                   tree_int(tree, "count"),
                   tree_int(tree, "loop_start"),
                   tree_int(tree, "loops") ? SIZE_MAX : 0,
                   NULL};
    bool done =
        tree &&
        clip_create(clip, room_in(tree_int(tree, "encoding"), tree_bytes(tree, "data").size),
                    error);
    for (unsigned channel = 0; done && channel < clip->channels; channel++)
        done = read_channel(tree, clip, channel, error);
    json_decref(tree);
    return done;
}

/* With no tracks, it is PCM. */
static void add_blocks(json_t *tree, const Clip *clip, const AdpcmTrack *tracks) {
    size_t step = room_in(tracks ? ADPCM : PCM16, BLOCK_SIZE), count = 0, size = 0;
    ByteBuffer data = {0}, histories = {0};
    for (size_t at = 0; at < clip->count; at += step)
        for (unsigned channel = 0; channel < clip->channels; channel++) {
            count = MIN(step, clip->count - at);
            size = tracks ? adpcm_size(ADPCM_DSP, count) : 2 * count;
            uint8_t *block = buffer_extend(&data, round_up(size, ALIGNMENT));
            if (tracks)
                memcpy(block, tracks[channel].frames.data + adpcm_size(ADPCM_DSP, at), size);
            else
                clip_store_pcm(clip, channel, at, count, block);
            for (size_t back = 1; tracks && back <= 2; back++)
                store_be16(buffer_extend(&histories, 2), adpcm_heard(&tracks[channel], at, back));
        }
    json_object_update_new(tree, json_pack("{si si si si si si si si so so*}", "blocks",
                                           (int)((clip->count + step - 1) / step), "block_size",
                                           BLOCK_SIZE, "block_samples", (int)step, "last_size",
                                           (int)size, "last_samples", (int)count, "last_room",
                                           (int)round_up(size, ALIGNMENT), "history_interval",
                                           tracks ? (int)step : 0, "history_size", tracks ? 4 : 0,
                                           "data", tree_data(buffer_bytes(&data)), "histories",
                                           tracks ? tree_data(buffer_bytes(&histories)) : NULL));
    free(data.items);
    free(histories.items);
}

/* A loop ends where the stream does, so what follows it is left out. */
static bool write_sound(const Clip *whole, const AssetTarget *target, Error *error) {
    bool is_pcm = false;
    if (!clip_check_channels(whole, CLIP_MOST_CHANNELS, "BRSTM", error) ||
        !clip_choose_encoding(&target->options, &is_pcm, error))
        return false;
    Clip clip = *whole;
    clip.count = clip.loop_end ? clip.loop_end : clip.count;
    json_t *tree = json_pack("{si si si si si si si}", "encoding", is_pcm ? PCM16 : ADPCM, "loops",
                             clip.loop_end != 0, "channel_count", clip.channels, "rate_high",
                             clip.rate >> 16, "rate", clip.rate & 0xFFFF, "loop_start",
                             (int)clip.loop_start, "count", (int)clip.count);
    AdpcmTrack *tracks = alloc_zeroed(clip.channels, sizeof *tracks);
    if (!is_pcm)
        adpcm_tracks(ADPCM_DSP, clip.samples, clip.channels, clip.count, tracks);
    for (unsigned i = 0; i < clip.channels; i++) {
        tree_append(tree, "channels", dsp_parameters(&tracks[i], 0, clip.loop_start));
        if (i % 2 == 0)
            tree_append(tree, "tracks", json_object());
        tree_append(tree_at(tree, "tracks", i / 2), "channels", json_integer(i));
    }
    add_blocks(tree, &clip, is_pcm ? NULL : tracks);
    for (unsigned i = 0; i < clip.channels; i++)
        adpcm_track_free(&tracks[i]);
    free(tracks);
    return layout_put(walk, tree, target->stream, error);
}

const AssetFormat asset_brstm = {"brstm",
                                 "a BRSTM stream",
                                 ".brstm",
                                 "RSTM",
                                 .layout = walk,
                                 .cooks = true,
                                 .read_sound = read_sound,
                                 .write_sound = write_sound};
