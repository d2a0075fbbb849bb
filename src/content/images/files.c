#include "content/images/files.h"

#include <ctype.h>

enum { PIECE_SIZE = 4 << 20 };

bool tree_open(const char *path, Tree *tree, Error *error) {
    *tree = (Tree){0};
    if (!asset_open(path, &tree->folder, error))
        return false;
    if (tree->folder.format != &asset_folder)
        return error_set(error, ERROR_FOREIGN, "%s: it is not a folder", path);
    return listing_open(&tree->folder, &tree->listing, error);
}

void tree_close(Tree *tree) {
    listing_close(&tree->listing);
    asset_close(&tree->folder);
}

const Member *files_find(const Listing *listing, const char *path) {
    const Member *found = listing_find(listing, path);
    array_each(member, &listing->members) {
        if (!found && strcasecmp(member->path, path) == 0)
            found = member;
    }
    return found;
}

/* The rest of a path after a folder, or NULL if it is not in there. */
static const char *path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0 || (length && path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

bool files_keep(Listing *files, const Listing *old, const char *folder, Error *error) {
    for (size_t i = 1; i < old->members.count; i++) {
        Member member = old->members.items[i];
        member.flags = FILES_KEPT;
        if (!path_within(member.path, folder) &&
            !listing_add_path(files, member.path, member, error))
            return false;
    }
    return true;
}

static bool load_grafted(const Listing *files, const Member *member, Asset *asset, Error *error) {
    const Listing *tree = files->state;
    if (!member->bytes.size)
        return true;
    asset_close(asset);
    return listing_load(tree, &tree->members.items[member->place], asset, error);
}

static bool add_new(Listing *files, const char *path, Member member, Error *error) {
    const Member *known = listing_find(files, path);
    if (known && !(known->is_folder && member.is_folder))
        return error_set(error, ERROR_USAGE, "two files would be named %s", path);
    return listing_add_path(files, path, member, error);
}

bool files_graft(Listing *files, const Listing *tree, const char *folder, Error *error) {
    if (tree->load) {
        files->load = load_grafted;
        files->state = (void *)tree;
    }
    bool done = true;
    for (size_t i = 1; done && i < tree->members.count; i++) {
        const Member *member = &tree->members.items[i];
        char *path = alloc_printf("%s%s%s", folder, *folder ? "/" : "", member->path);
        done = add_new(files, path,
                       (Member){.is_folder = member->is_folder, .bytes = member->bytes, .place = i},
                       error);
        free(path);
    }
    return done;
}

bool files_add(Listing *files, const char *path, Bytes bytes, Error *error) {
    array_push(&files->blocks, (void *)bytes.data);
    return add_new(files, path, (Member){.bytes = bytes}, error);
}

bool files_load(const Listing *files, const Member *member, Asset *asset, Error *error) {
    return listing_load(files, member, asset, error) &&
           (asset->bytes.size == member->bytes.size ||
            error_set(error, ERROR_SYSTEM, "%s changed while it was being read", asset->path));
}

void files_put_part(const Asset *asset, Bytes part, FILE *stream) {
    for (size_t at = 0; at < part.size && !ferror(stream); at += PIECE_SIZE) {
        Bytes piece = {part.data + at, MIN(part.size - at, (size_t)PIECE_SIZE)};
        asset_put(stream, piece);
        asset_forget(asset, piece);
    }
}

bool files_put(const Listing *files, const Member *member, FILE *stream, Error *error) {
    Asset asset;
    bool done = files_load(files, member, &asset, error);
    if (done)
        files_put_part(&asset, asset.bytes, stream);
    asset_close(&asset);
    return done;
}

/* A pack that does not open counts as any other file. */
static bool add_packed_paths(const Listing *listing, const Member *member, json_t *paths) {
    Asset pack;
    Listing packed = {0};
    Error ignored;
    bool done = listing_load(listing, member, &pack, &ignored) && pack.format == &asset_pack &&
                listing_open(&pack, &packed, &ignored);
    array_each(inner, &packed.members) {
        if (done && !inner->is_folder)
            json_object_set_new_nocheck(paths, inner->path, json_true());
    }
    listing_close(&packed);
    asset_close(&pack);
    return done;
}

json_t *files_paths(const Listing *listing, const char *folder) {
    json_t *paths = json_object();
    array_each(member, &listing->members) {
        const char *path = member->is_folder ? NULL : path_within(member->path, folder);
        if (path &&
            (strcasecmp(path, FILES_PACK) != 0 || !add_packed_paths(listing, member, paths)))
            json_object_set_new_nocheck(paths, path, json_true());
    }
    return paths;
}

char files_fold(char letter) {
    return isalnum((uint8_t)letter) ? (char)toupper(letter) : '_';
}

static char *key_of(const char *path, bool is_folded) {
    char *key = alloc_printf("%s", path);
    for (char *letter = key; is_folded && *letter; letter++)
        *letter = *letter == '/' ? '/' : files_fold(*letter);
    return key;
}

json_t *files_removed(json_t *before, json_t *after, bool is_folded) {
    json_t *keys = json_object(), *removed = json_array(), *value;
    const char *path;
    json_object_foreach(after, path, value) {
        char *key = key_of(path, is_folded);
        json_object_set_nocheck(keys, key, value);
        free(key);
    }
    json_object_foreach(before, path, value) {
        char *key = key_of(path, is_folded);
        if (!json_object_get(keys, key))
            json_array_append_new(removed, asset_json_text(path));
        free(key);
    }
    json_decref(keys);
    return removed;
}
