/* ferry's own pack, which <ferry/pack.h> describes and reads. A listing's `root` is its target. */
#include "base/little.h"
#include "formats/listing.h"

#include <ferry/pack.h>
#include <lz4hc.h>

enum { LZ4_BEST_RATIO = 255 };

static bool load(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    FerryPackEntry entry =
        ferry_pack_entry(&(FerryPack){.index = listing->asset->bytes.data}, member->place);
    uint8_t *data = alloc_zeroed(entry.size, 1);
    bool done = ferry_pack_unpack(&entry, listing->asset->bytes.data + entry.offset, data);
    asset_adopt(asset, (Bytes){data, entry.size});
    return done || error_set(error, ERROR_DAMAGED, "%s is damaged", member->path);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    Bytes file = asset->bytes;
    FerryPack pack;
    if (file.size >= FERRY_PACK_HEADER_SIZE && ferry_pack_word(file.data, 1) > FERRY_PACK_VERSION)
        return error_set(error, ERROR_UNSUPPORTED, "it is a pack of version %u; update ferry",
                         ferry_pack_word(file.data, 1));
    if (!ferry_pack_open(&pack, file.data, file.size))
        return error_set(error, ERROR_DAMAGED, "its index is damaged or cut off");
    listing->root = alloc_printf("%s", pack.target);
    listing->load = load;
    uint64_t total = 0;
    for (uint32_t i = 0; i < pack.count; i++) {
        FerryPackEntry entry = ferry_pack_entry(&pack, i);
        total += entry.size;
        if ((uint64_t)entry.offset + entry.stored_size > file.size ||
            total > MIN(file.size * LZ4_BEST_RATIO, ASSET_SIZE_LIMIT))
            return error_set(error, ERROR_DAMAGED, "it is cut off, or its sizes are damaged");
        if (!listing_add_path(listing, entry.name, (Member){.bytes.size = entry.size, .place = i},
                              error))
            return false;
    }
    return true;
}

static int by_path(const void *left, const void *right) {
    return strcmp((*(const Member **)left)->path, (*(const Member **)right)->path);
}

/* Returns the stored size. What does not shrink stays plain. */
static size_t append_data(ByteBuffer *file, Bytes plain) {
    array_reserve(file, plain.size);
    int size = plain.size
                   ? LZ4_compress_HC((const char *)plain.data, (char *)file->items + file->count,
                                     (int)plain.size, (int)plain.size - 1, LZ4HC_CLEVEL_DEFAULT)
                   : 0;
    if (size > 0)
        file->count += size;
    else
        buffer_append(file, plain.data, plain.size);
    return size > 0 ? (size_t)size : plain.size;
}

static void put_pack(const Member **files, size_t count, const char *target, FILE *stream) {
    size_t names = FERRY_PACK_HEADER_SIZE + count * FERRY_PACK_ENTRY_SIZE;
    ByteBuffer index = {0}, file = {0};
    buffer_extend(&file, names);
    for (size_t i = 0; i < count; i++)
        buffer_append(&file, files[i]->path, strlen(files[i]->path) + 1);
    buffer_append(&index, "FPAK", 4);
    buffer_le(&index, 4, FERRY_PACK_VERSION, count, file.count);
    snprintf((char *)buffer_extend(&index, FERRY_PACK_TARGET_SIZE), FERRY_PACK_TARGET_SIZE, "%s",
             target);
    for (size_t i = 0; i < count; names += strlen(files[i++]->path) + 1) {
        Bytes plain = files[i]->bytes;
        buffer_align(&file, FERRY_PACK_ALIGNMENT);
        size_t offset = file.count, stored = append_data(&file, plain);
        buffer_le(&index, 4, names, offset, stored, plain.size,
                  ferry_pack_checksum(plain.data, plain.size));
    }
    memcpy(file.items, index.items, index.count);
    asset_put(stream, buffer_bytes(&file));
    free(file.items);
    free(index.items);
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    ARRAY(const Member *) files = {0};
    uint64_t total = 0;
    array_each(member, &listing->members) {
        total += member->bytes.size;
        if (!member->is_folder)
            array_push(&files, member);
    }
    if (files.count)
        qsort(files.items, files.count, sizeof(void *), by_path);
    bool fits = total < ASSET_SIZE_LIMIT;
    bool has_target = listing->root && (!listing->asset || listing->asset->format == &asset_pack);
    if (fits)
        put_pack(files.items, files.count, has_target ? listing->root : "", target->stream);
    free(files.items);
    return fits || error_set(error, ERROR_UNSUPPORTED, "a pack holds less than 2 GiB");
}

const AssetFormat asset_pack = {"pack", "a pack of ferry's", ".pak",
                                "FPAK", .list = list,        .build = build};
