/* JAudio's wave banks. A WSYS describes the waves in some .aw files, which hold only samples; here
 * it lists them as WAV files, in a folder for each .aw. */
#include "base/text.h"
#include "formats/listing.h"
#include "formats/sound/adpcm.h"
#include "formats/sound/clip.h"

#include <math.h>
#include <pthread.h>

enum { AFC, AFC_SMALL, PCM8, PCM16 };
enum { ALIGNMENT = 32, MIDDLE_C = 60 };

/* A count, and that many offsets. */
static void walk_table(Layout *layout, const char *key, LayoutWalk *walk_item) {
    layout_list(layout, key, layout_count(layout, key, 4), 0, walk_item);
}

static void walk_wave(Layout *layout) {
    layout_fields(layout, "u8 spare encoding key; pad 1; f32 rate; u32 offset size; s32 loops;"
                          "u32 loop_start loop_end count; s16 loop_history[2]; u32 =0 =0");
}

static void walk_file(Layout *layout) {
    layout_fields(layout, "char name[112]");
    walk_table(layout, "waves", walk_wave);
}

/* The high half is a file's number, and the low half what instruments call the wave. */
static void walk_id(Layout *layout) {
    layout_fields(layout, "u32 id; pad 52");
}

static void walk_scene(Layout *layout) {
    static const char *const lists[][2] = {
        {"tag =C-DF", "ids"}, {"tag =C-EX", "extra"}, {"tag =C-ST", "streams"}};
    layout_fields(layout, "tag =SCNE; u32 =0 =0");
    layout_reserve(layout, 4 * COUNT_OF(lists));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        size_t next = layout_follow(layout, layout_slot(layout, 4), 0, ALIGNMENT);
        layout_fields(layout, lists[i][0]);
        walk_table(layout, lists[i][1], walk_id);
        layout_seek(layout, next);
    }
}

static void walk(Layout *layout) {
    layout_fields(layout, "tag =WSYS");
    LayoutSlot size = layout_slot(layout, 4);
    layout_fields(layout, "u32 number id_count");
    LayoutSlot files = layout_slot(layout, 4), scenes = layout_slot(layout, 4);
    layout_follow(layout, files, 0, ALIGNMENT);
    layout_fields(layout, "tag =WINF");
    walk_table(layout, "files", walk_file);
    layout_follow(layout, scenes, 0, ALIGNMENT);
    layout_fields(layout, "tag =WBCT; s32 =0xFFFFFFFF");
    walk_table(layout, "scenes", walk_scene);
    if (layout->is_writing)
        layout_finish(layout, size, 0, ALIGNMENT);
}

typedef struct Bank {
    json_t *tree;
    const json_t *file; /* Whose samples are open. */
    Asset samples;
    pthread_mutex_t lock; /* For loading. */
} Bank;

static void close_bank(void *state) {
    Bank *bank = state;
    asset_close(&bank->samples);
    json_decref(bank->tree);
    free(bank);
}

static bool open_samples(const Asset *asset, Bank *bank, const json_t *file, Error *error) {
    static const char *const folders[] = {"", "Waves/", "Banks/"};
    for (size_t i = 0; bank->file != file && i < COUNT_OF(folders); i++) {
        char *name = alloc_printf("%s%s", folders[i], asset_name(tree_text(file, "name")));
        asset_close(&bank->samples);
        bank->file = asset_open_beside(asset, name, &bank->samples, error) ? file : NULL;
        free(name);
    }
    return bank->file == file ||
           error_set(error, ERROR_FOREIGN,
                     "its samples are in %s, which is not beside it, or in Waves or Banks",
                     asset_name(tree_text(file, "name")));
}

static bool decode_wave(const json_t *wave, Bytes samples, Clip *clip, Error *error) {
    Reader reader = reader_at(samples, tree_int(wave, "offset"));
    Bytes data = reader_bytes(&reader, tree_int(wave, "size"));
    int64_t encoding = tree_int(wave, "encoding");
    Adpcm codec = adpcm_start(encoding == AFC ? ADPCM_AFC : ADPCM_AFC_SMALL);
    size_t room =
        encoding < PCM8 ? adpcm_room(codec.kind, data.size) : data.size >> (encoding == PCM16);
    *clip = (Clip){1,
                   lrint(fmin(fmax(tree_real(wave, "rate"), 0), INT32_MAX)),
                   MIN((size_t)tree_int(wave, "count"), room),
                   tree_int(wave, "loop_start"),
                   tree_int(wave, "loops") ? tree_int(wave, "loop_end") : 0,
                   NULL};
    if (reader.overrun || encoding > PCM16)
        return error_set(error, ERROR_DAMAGED,
                         "a wave lies past its file's end, or has no known encoding");
    if (!clip_create(clip, room, error))
        return false;
    if (encoding < PCM8)
        adpcm_decode(&codec, data.data, clip->samples, 1, clip->count);
    else
        clip_load_pcm(clip, 0, 0, clip->count, data.data, encoding == PCM16 ? 2 : 1);
    return true;
}

static bool load(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    Bank *bank = listing->state;
    const json_t *file = tree_at(bank->tree, "files", member->place >> 32);
    Clip clip = {0};
    Bytes wav;
    FILE *stream = asset_memory_stream(&wav);
    pthread_mutex_lock(&bank->lock);
    bool done = open_samples(listing->asset, bank, file, error) &&
                decode_wave(tree_at(file, "waves", (uint32_t)member->place), bank->samples.bytes,
                            &clip, error) &&
                asset_wav.write_sound(&clip, &(AssetTarget){.stream = stream}, error);
    pthread_mutex_unlock(&bank->lock);
    fclose(stream);
    asset_adopt(asset, wav);
    free(clip.samples);
    return done;
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    Bank *bank = listing->state = alloc_zeroed(1, sizeof *bank);
    pthread_mutex_init(&bank->lock, NULL);
    listing->close = close_bank;
    listing->load = load;
    bool done = (bank->tree = asset_tree(asset, error));
    for (size_t i = 0; done && i < tree_count(bank->tree, "files"); i++) {
        const json_t *file = tree_at(bank->tree, "files", i),
                     *scene = tree_at(bank->tree, "scenes", i);
        char *stem = asset_stem(asset_name(tree_text(file, "name")));
        uint32_t folder = listing_add(listing, 0, stem, (Member){.is_folder = true}, error);
        done = folder;
        for (size_t k = 0; done && k < tree_count(file, "waves"); k++) {
            const json_t *id = tree_at(scene, "ids", k);
            char *name = alloc_printf("%u.wav", (uint16_t)(id ? (size_t)tree_int(id, "id") : k));
            done =
                listing_add(listing, folder, name, (Member){.place = (uint64_t)i << 32 | k}, error);
            free(name);
        }
        free(stem);
    }
    return done;
}

static json_t *encode_wave(const Clip *clip, bool is_pcm, ByteBuffer *samples) {
    size_t offset = samples->count, frame = clip->loop_start / 16 * 16;
    AdpcmTrack track = {0};
    if (is_pcm) {
        clip_store_pcm(clip, 0, 0, clip->count, buffer_extend(samples, 2 * clip->count));
    } else {
        track = adpcm_track(ADPCM_AFC, clip->samples, 1, clip->count);
        buffer_append(samples, track.frames.data, track.frames.size);
    }
    json_t *wave =
        json_pack("{si si sf sI sI si si si si s[ii]}", "encoding", is_pcm ? PCM16 : AFC, "key",
                  MIDDLE_C, "rate", (double)clip->rate, "offset", (json_int_t)offset, "size",
                  (json_int_t)(samples->count - offset), "loops", clip->loop_end ? -1 : 0,
                  "loop_start", (int)clip->loop_start, "loop_end",
                  (int)(clip->loop_end ? clip->loop_end : clip->count), "count", (int)clip->count,
                  "loop_history", adpcm_heard(&track, frame, 1), adpcm_heard(&track, frame, 2));
    buffer_align(samples, ALIGNMENT);
    adpcm_track_free(&track);
    return wave;
}

typedef struct Builder {
    const Listing *listing;
    const AssetTarget *target;
    json_t *tree;
    Listing like; /* Gives the pitch of each wave that it has too. */
    bool is_pcm;
    ByteBuffer samples;
} Builder;

static bool add_wave(Builder *builder, const Member *member, json_t *file, json_t *scene,
                     Error *error) {
    const char *digits = member->name;
    uint64_t id;
    Asset asset = asset_of(member->name, member->bytes);
    Clip clip = {0};
    bool done =
        text_take_unsigned(&digits, &id) && id <= UINT16_MAX && asset.format &&
                asset.format->read_sound
            ? asset.format->read_sound(&asset, &clip, error) &&
                  clip_check_channels(&clip, 1, "a wave bank", error)
            : error_set(error, ERROR_FOREIGN, "a wave must be a sound that is named by its number");
    if (done) {
        json_t *wave = encode_wave(&clip, builder->is_pcm, &builder->samples);
        const Member *old = listing_find(&builder->like, member->path);
        if (old) {
            const json_t *files =
                tree_at(((Bank *)builder->like.state)->tree, "files", old->place >> 32);
            tree_set_int(wave, "key",
                         tree_int(tree_at(files, "waves", (uint32_t)old->place), "key"));
        }
        tree_append(file, "waves", wave);
        tree_append(scene, "ids",
                    json_pack("{sI}", "id",
                              (json_int_t)((tree_count(builder->tree, "files") - 1) << 16 | id)));
        tree_set_int(builder->tree, "id_count",
                     MAX(tree_int(builder->tree, "id_count"), (int64_t)id + 1));
    }
    free(clip.samples);
    asset_close(&asset);
    return done || error_prefix(error, member->path);
}

static bool add_file(Builder *builder, uint32_t folder, Error *error) {
    const Member *members = builder->listing->members.items;
    if (!members[folder].is_folder)
        return error_set(error, ERROR_FOREIGN,
                         "%s: a bank is made from a folder of waves for each .aw file",
                         members[folder].path);
    char *name = alloc_printf("%s.aw", members[folder].name);
    json_t *file = json_pack("{ss*}", "name", name), *scene = json_object();
    tree_append(builder->tree, "files", file);
    tree_append(builder->tree, "scenes", scene);
    builder->samples.count = 0;
    bool done = true;
    listing_each_in(index, builder->listing, folder) {
        done = done && add_wave(builder, &members[index], file, scene, error);
    }
    done =
        done && stage_write(builder->target->stage, name, buffer_bytes(&builder->samples), error);
    free(name);
    return done;
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    Builder builder = {listing, target, .tree = json_object()};
    const Asset *like = target->options.like;
    bool done = clip_choose_encoding(&target->options, &builder.is_pcm, error) &&
                (!like || like->format != &asset_wsys || listing_open(like, &builder.like, error));
    if (builder.like.state)
        tree_set_int(builder.tree, "number",
                     tree_int(((Bank *)builder.like.state)->tree, "number"));
    listing_each_in(folder, listing, 0) done = done && add_file(&builder, folder, error);
    done = done && layout_put(walk, json_incref(builder.tree), target->stream, error);
    listing_close(&builder.like);
    json_decref(builder.tree);
    free(builder.samples.items);
    return done;
}

const AssetFormat asset_wsys = {"wsys",         "a JAudio wave bank", ".wsys",      "WSYS",
                                .layout = walk, .cooks = true,        .list = list, .build = build};
