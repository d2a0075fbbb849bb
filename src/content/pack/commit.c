/* Each run replaces the last one's outputs whole, so that nothing removed stays behind. */
#include "base/file.h"
#include "content/images/files.h"
#include "content/pack/pack.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <xxhash.h>

enum { HASH_PIECE = 4 << 20 };

static json_t *hash_of(const Asset *file) {
    uint64_t hash = 0;
    for (size_t at = 0; at < file->bytes.size; at += HASH_PIECE) {
        Bytes piece = {file->bytes.data + at, MIN(file->bytes.size - at, (size_t)HASH_PIECE)};
        hash = XXH3_64bits_withSeed(piece.data, piece.size, hash);
        asset_forget(file, piece);
    }
    return json_sprintf("%016" PRIx64, hash);
}

/* Adds the hash of a file, or of each one in a folder, under its path from `root`. */
static bool add_hashes(const char *root, const char *name, json_t *hashes, Error *error) {
    char *path = alloc_printf("%s/%s", root, name);
    Asset asset;
    Listing listing = {0};
    bool done = asset_open(path, &asset, error);
    if (done && asset.format == &asset_folder)
        done = listing_open(&asset, &listing, error);
    else if (done)
        json_object_set_new_nocheck(hashes, name, hash_of(&asset));
    array_each(member, &listing.members) {
        char *inner = alloc_printf("%s/%s", name, member->path);
        done = done && (member->is_folder || add_hashes(root, inner, hashes, error));
        free(inner);
    }
    listing_close(&listing);
    asset_close(&asset);
    free(path);
    return done;
}

static bool exists(const char *folder, const char *name) {
    char *path = alloc_printf("%s/%s", folder, name);
    struct stat status;
    bool found = lstat(path, &status) == 0;
    free(path);
    return found;
}

static bool refuse(const char *folder, const char *name, Error *error) {
    return error_set(error, ERROR_SYSTEM,
                     "%s/%s was not made by pack, or was changed; move it, or give --force", folder,
                     name);
}

/* `names` are those in the output that are to go. */
static bool check_unchanged(const char *folder, json_t *names, const json_t *record, Error *error) {
    json_t *found = json_object(), *value;
    const json_t *made = json_object_get(record, "files");
    const char *name;
    bool done = made || !exists(folder, PACK_RECORD) || refuse(folder, PACK_RECORD, error);
    json_object_foreach(names, name, value) {
        if (done && strcmp(name, PACK_RECORD) != 0)
            done = add_hashes(folder, name, found, error);
    }
    json_object_foreach(found, name, value) {
        if (done && !json_equal(value, json_object_get(made, name)))
            done = refuse(folder, name, error);
    }
    json_decref(found);
    return done;
}

static void add_old_names(const char *folder, const json_t *report, json_t *names) {
    tree_each(output, report, "outputs") {
        const char *name = json_string_value(output);
        if (name && stage_is_plain_name(name) && exists(folder, name))
            json_object_set_new(names, name, json_true());
    }
}

static bool move_all(json_t *names, const char *from, const char *to, Error *error) {
    const char *name;
    json_t *value;
    bool done = true;
    json_object_foreach(names, name, value) {
        char *old = alloc_printf("%s/%s", from, name), *new = alloc_printf("%s/%s", to, name);
        done &= rename(old, new) == 0 || error_from_errno(error, old);
        free(old);
        free(new);
    }
    return done;
}

static bool write_record(Packing *packing, const Listing *content, const json_t *old,
                         Error *error) {
    json_t *report = packing->report, *hashes = json_object(), *paths = files_paths(content, "");
    json_object_set_new(report, "removed",
                        files_removed(json_object_get(old, "content"), paths, false));
    json_object_set_new(report, "content", paths);
    json_object_set_new(report, "files", hashes);
    Tree staged;
    bool done = tree_open(packing->stage.hidden, &staged, error);
    listing_each_in(index, &staged.listing, 0) {
        const char *name = staged.listing.members.items[index].name;
        tree_append(report, "outputs", json_string(name));
        done = done && add_hashes(packing->stage.hidden, name, hashes, error);
    }
    tree_close(&staged);
    tree_append(report, "outputs", json_string(PACK_RECORD));
    FILE *stream = done ? stage_open(&packing->stage, PACK_RECORD, error) : NULL;
    if (stream) {
        json_dumpf(report, stream, JSON_INDENT(1));
        fputc('\n', stream);
    }
    return stage_close(stream, PACK_RECORD, done, error);
}

bool pack_commit(Packing *packing, const Listing *content, Error *error) {
    const PackRequest *request = packing->request;
    char *path = alloc_printf("%s/" PACK_RECORD, request->out);
    json_t *old = json_load_file(path, 0, NULL), *names = json_object();
    Stage bin = {0};
    packing->stage.first = PACK_RECORD;
    bool done = write_record(packing, content, old, error);
    if (json_object_get(old, "files"))
        add_old_names(request->out, old, names);
    add_old_names(request->out, packing->report, names);
    done = done && (request->replaces || check_unchanged(request->out, names, old, error)) &&
           (!*request->stop || error_set(error, ERROR_SYSTEM, "stopped; nothing was changed")) &&
           stage_begin(&bin, request->out, error);
    if (done && !(move_all(names, request->out, bin.hidden, error) &&
                  stage_commit(&packing->stage, false, error))) {
        Error ignored;
        move_all(names, bin.hidden, request->out, &ignored);
        done = false;
    }
    stage_end(&bin);
    json_decref(names);
    json_decref(old);
    free(path);
    return done;
}
