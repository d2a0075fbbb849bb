#include "formats/listing.h"

#include "base/text.h"
#include "formats/disc/names.h"
#include "formats/textures/texture.h"

#include <xxhash.h>

/* Members may share bytes, but a small file must not unpack without end. */
enum { MOST_SHARING = 64, SMALLEST_BUDGET = 1 << 20 };

static uint64_t hash_of(const char *path) {
    return XXH3_64bits(path, strlen(path));
}

static uint32_t index_of(const Listing *listing, const char *path) {
    uint32_t index = (uintptr_t)map_get(&listing->by_path, hash_of(path));
    return index && strcmp(listing->members.items[index].path, path) == 0 ? index : 0;
}

const Member *listing_find(const Listing *listing, const char *path) {
    uint32_t index = index_of(listing, path);
    return index ? &listing->members.items[index] : NULL;
}

static char *unique_path(Listing *listing, const Member *folder, const char *name) {
    char *wanted = alloc_printf("%s%s%s", folder->path, *folder->path ? "/" : "", name);
    uint32_t first = index_of(listing, wanted);
    if (!first)
        return wanted;
    char *stem = asset_stem(wanted), *path = NULL;
    do {
        free(path);
        path = alloc_printf("%s~%u%s", stem, ++listing->members.items[first].namesakes + 1,
                            wanted + strlen(stem));
    } while (index_of(listing, path));
    free(stem);
    free(wanted);
    return path;
}

static bool check_member(const Listing *listing, const Member *folder, const char *name,
                         Error *error) {
    if (!stage_is_plain_name(name)) {
        error_format(error, ERROR_DAMAGED,
                     "it has the name '%s', which is not that of a file in a folder", name);
        text_blank_controls(error->message);
        return false;
    }
    if (!folder->is_folder)
        return error_set(error, ERROR_DAMAGED, "it has a file inside another file");
    if (listing->members.count > LISTING_MOST_MEMBERS || folder->depth >= LISTING_DEPTH_LIMIT ||
        strlen(folder->path) + strlen(name) > LISTING_LONGEST_PATH)
        return error_set(error, ERROR_UNSUPPORTED,
                         "it is past a limit: %d members, %d folders deep, %d bytes in a path",
                         LISTING_MOST_MEMBERS, LISTING_DEPTH_LIMIT, LISTING_LONGEST_PATH);
    return true;
}

static void add_root(Listing *listing) {
    if (!listing->members.count)
        array_push(&listing->members,
                   (Member){alloc_zeroed(1, 1), alloc_zeroed(1, 1), .is_folder = true});
}

uint32_t listing_add(Listing *listing, uint32_t parent, const char *name, Member member,
                     Error *error) {
    add_root(listing);
    Member *folder = &listing->members.items[parent];
    if (!check_member(listing, folder, name, error))
        return 0;
    uint32_t index = listing->members.count;
    member.name = alloc_printf("%s", name);
    member.path = unique_path(listing, folder, name);
    member.parent = parent;
    member.depth = folder->depth + 1;
    member.first = member.last = member.next = member.namesakes = 0;
    *(folder->last ? &listing->members.items[folder->last].next : &folder->first) = index;
    folder->last = index;
    array_push(&listing->members, member);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the array moves, so the map holds indices. */
    map_put(&listing->by_path, hash_of(member.path), (void *)(uintptr_t)index);
    return index;
}

uint32_t listing_add_path(Listing *listing, const char *path, Member member, Error *error) {
    char *copy = alloc_printf("%s", path), *name = copy;
    uint32_t index = 0;
    for (bool is_last = false; !is_last;) {
        char *end = strchrnul(name, '/');
        is_last = !*end;
        *end = 0;
        uint32_t known = !is_last || member.is_folder ? index_of(listing, copy) : 0;
        index = known ? known
                      : listing_add(listing, index, name,
                                    is_last ? member : (Member){.is_folder = true}, error);
        is_last |= !index;
        *end = '/';
        name = end + 1;
    }
    free(copy);
    return index;
}

uint32_t listing_add_stored(Listing *listing, uint32_t parent, Bytes names, size_t offset,
                            Member member, Error *error) {
    size_t room = offset < names.size ? MIN(names.size - offset, LISTING_LONGEST_PATH + 1U) : 0;
    char *stored = alloc_printf("%.*s", (int)room, room ? (const char *)names.data + offset : "");
    char *name = disc_text_decode(DISC_REGION_JAPAN, stored);
    uint32_t index = listing_add(listing, parent, name, member, error);
    free(name);
    free(stored);
    return index;
}

bool listing_store_name(const char *name, ByteBuffer *names, Error *error) {
    char *stored = disc_text_encode(DISC_REGION_JAPAN, name);
    if (!stored)
        return error_set(error, ERROR_UNSUPPORTED, "'%s' has a character that Shift JIS lacks",
                         name);
    buffer_append(names, stored, strlen(stored) + 1);
    free(stored);
    return true;
}

bool listing_slice(Bytes container, uint64_t offset, uint64_t size, Member *member, Error *error) {
    Reader reader = reader_at(container, size ? offset : 0);
    member->bytes = reader_bytes(&reader, size);
    return !reader.overrun || error_set(error, ERROR_DAMAGED,
                                        "a file in it lies past its end: it is cut off or damaged");
}

bool listing_can_open(const AssetFormat *format) {
    return format && (format->list || (format->read_textures && !format->is_ordinary));
}

static bool check_sharing(const Listing *listing, Error *error) {
    Bytes whole = listing->asset->bytes;
    uint64_t total = 0;
    array_each(member, &listing->members) {
        bool is_inside = (uintptr_t)member->bytes.data - (uintptr_t)whole.data < whole.size;
        total += is_inside ? member->bytes.size : 0;
    }
    return total <= MOST_SHARING * (uint64_t)whole.size + SMALLEST_BUDGET ||
           error_set(error, ERROR_UNSUPPORTED, "its files add up to more than %d times its size",
                     MOST_SHARING);
}

bool listing_open(const Asset *asset, Listing *listing, Error *error) {
    *listing = (Listing){.asset = asset};
    add_root(listing);
    if (!listing_can_open(asset->format))
        return error_set(error, ERROR_FOREIGN, "it holds no files: it is %s",
                         asset_description(asset));
    return (asset->format->list ? asset->format->list : textures_list)(asset, listing, error) &&
           check_sharing(listing, error);
}

void listing_close(Listing *listing) {
    array_each(asset, &listing->loaded) asset_close(asset);
    if (listing->close)
        listing->close(listing->state);
    array_each(member, &listing->members) {
        free(member->name);
        free(member->path);
    }
    array_each(block, &listing->blocks) free(*block);
    free(listing->loaded.items);
    free(listing->members.items);
    free(listing->blocks.items);
    free(listing->root);
    map_clear(&listing->by_path, NULL);
    *listing = (Listing){0};
}

bool listing_load(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    const Asset *outer = listing->asset;
    bool is_nameless = !outer || !*outer->path;
    char *path = alloc_printf("%s%s%s", is_nameless ? "" : outer->path,
                              outer && outer->format == &asset_folder ? "/" : ":", member->path);
    bool is_loaded = !listing->load || member->bytes.data;
    *asset = asset_of(path, is_loaded ? member->bytes : (Bytes){0});
    free(path);
    return is_loaded || listing->load(listing, member, asset, error);
}

bool listing_load_all(Listing *listing, Error *error) {
    array_each(member, &listing->members) {
        if (member->is_folder || member->bytes.data || !listing->load)
            continue;
        Asset asset;
        bool done = listing_load(listing, member, &asset, error);
        array_push(&listing->loaded, asset);
        if (!done)
            return false;
        member->bytes = asset.bytes;
    }
    return true;
}

const Member *listing_find_start(const Listing *listing, const char **path, Error *error) {
    const char *wanted = *path + (**path == '/');
    for (int exact = 1; exact >= 0; exact--)
        array_each(member, &listing->members) {
            size_t length = strlen(member->path);
            if (!member->is_folder &&
                !(exact ? strncmp : strncasecmp)(member->path, wanted, length) &&
                (!wanted[length] || wanted[length] == ':')) {
                *path = wanted + length;
                return member;
            }
        }
    error_format(error, ERROR_SYSTEM, "it holds no file '%.*s'; 'ferry info' lists what it holds",
                 (int)strcspn(wanted, ":"), wanted);
    return NULL;
}

bool listing_arrange(const Listing *listing, const Listing *model, Listing *result, Error *error) {
    result->root = model->root ? alloc_printf("%s", model->root) : NULL;
    for (size_t i = 1; i < model->members.count; i++) {
        Member kept = model->members.items[i];
        const Member *member = listing_find(listing, kept.path);
        if (!member || member->is_folder != kept.is_folder)
            continue;
        kept.bytes = member->bytes;
        uint32_t parent = index_of(result, model->members.items[kept.parent].path);
        if (!listing_add(result, parent, kept.name, kept, error))
            return false;
    }
    for (size_t i = 1; i < listing->members.count; i++) {
        const Member *member = &listing->members.items[i];
        if (!listing_find(result, member->path) &&
            !listing_add_path(result, member->path,
                              (Member){.is_folder = member->is_folder, .bytes = member->bytes},
                              error))
            return false;
    }
    return true;
}
