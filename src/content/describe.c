#include "content/describe.h"

#include "formats/listing.h"
#include "formats/movies/movie.h"
#include "formats/textures/texture.h"

bool describe_members(const Asset *asset, json_t *object, Error *error) {
    Listing listing;
    bool done = listing_open(asset, &listing, error);
    array_each(member, &listing.members) {
        if (member->is_folder)
            continue;
        json_t *entry = json_pack("{so}", "path", asset_json_text(member->path));
        if (asset->format != &asset_wsys)
            tree_set_int(entry, "size", (int64_t)member->bytes.size);
        tree_append(object, "members", entry);
    }
    listing_close(&listing);
    return done;
}

static bool describe_textures(const Asset *asset, json_t *object, Error *error) {
    Textures textures = {0};
    bool done = asset->format->read_textures(asset, &(AssetOptions){0}, &textures, error);
    array_each(texture, &textures.all) {
        const Texels *texels = &texture->texels;
        tree_append(object, "textures",
                    json_pack("{so ss si si si}", "name", asset_json_text(texture->name),
                              "encoding", texels->encoding->name, "width", texels->width, "height",
                              texels->height, "levels", texels->levels));
    }
    textures_free(&textures);
    return done;
}

static void describe_clip(const Clip *clip, json_t *object) {
    if (clip->channels)
        json_object_update_new(object,
                               json_pack("{si si sI}", "channels", clip->channels, "sample_rate",
                                         clip->rate, "samples", (json_int_t)clip->count));
    if (clip->loop_end) {
        tree_set_int(object, "loop_start", (int64_t)clip->loop_start);
        tree_set_int(object, "loop_end", (int64_t)clip->loop_end);
    }
}

static bool describe_sound(const Asset *asset, json_t *object, Error *error) {
    Clip clip = {0};
    bool done = asset->format->read_sound(asset, &clip, error);
    describe_clip(&clip, object);
    free(clip.samples);
    return done;
}

static bool describe_movie(const Asset *asset, json_t *object, Error *error) {
    MovieSink sink = {0};
    if (!asset->format->read_movie(asset, &sink, error))
        return false;
    json_object_update_new(
        object, json_pack("{si si sI sf}", "width", sink.info.width, "height", sink.info.height,
                          "frames", (json_int_t)sink.info.frames, "frame_rate", sink.info.rate));
    describe_clip(&sink.info.sound, object);
    return true;
}

/* The length of each of its lists; of a list of blocks, each one's kind and count. */
static bool describe_tree(const Asset *asset, json_t *object, Error *error) {
    json_t *tree = asset_tree(asset, error), *list;
    const char *key;
    json_object_foreach(tree, key, list) {
        if (!json_is_object(json_array_get(list, 0)) || json_object_get(object, key))
            continue;
        if (!*tree_text(json_array_get(list, 0), "kind")) {
            tree_set_int(object, key, (int64_t)json_array_size(list));
            continue;
        }
        tree_each(block, tree, key) {
            tree_append(object, key,
                        json_pack("{ss sO* sO*}", "kind", tree_text(block, "kind"), "name",
                                  json_object_get(block, "name"), "count",
                                  json_object_get(block, "count")));
        }
    }
    json_decref(tree);
    return tree;
}

json_t *describe_asset(Asset *asset, Error *error) {
    size_t packed_size = asset->bytes.size;
    if (!asset_unpack(asset, error))
        return NULL;
    const AssetFormat *format = asset->format ? asset->format : &(AssetFormat){.name = "unknown"};
    json_t *object =
        json_pack("{ss sI}", "format", format->name, "size", (json_int_t)asset->bytes.size);
    if (asset->compression)
        json_object_update_new(object, json_pack("{ss sI}", "compression", asset->compression->name,
                                                 "packed_size", (json_int_t)packed_size));
    if (asset->is_cooked)
        json_object_set_new(object, "byte_order", json_string("little"));
    if ((!format->read_movie || describe_movie(asset, object, error)) &&
        (!format->read_sound || describe_sound(asset, object, error)) &&
        (!format->read_textures || describe_textures(asset, object, error)) &&
        (!format->has_json || describe_tree(asset, object, error)) &&
        (!format->list || describe_members(asset, object, error)))
        return object;
    json_decref(object);
    return NULL;
}
