/* ferry's own pack, which <ferry/pack.h> describes and reads. A listing's `root` is its target. */
#include "base/little.h"
#include "base/parallel.h"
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

typedef struct Builder {
    const Member **files;
    size_t next_name;
    ByteBuffer index, file, packed[PARALLEL_SLOTS];
    uint32_t checksums[PARALLEL_SLOTS];
} Builder;

static bool compress_file(void *context, size_t index, unsigned slot, Error *error) {
    (void)error;
    Builder *builder = context;
    Bytes plain = builder->files[index]->bytes;
    ByteBuffer *packed = &builder->packed[slot];
    packed->count = 0;
    array_reserve(packed, plain.size);
    if (plain.size)
        packed->count = LZ4_compress_HC((const char *)plain.data, (char *)packed->items,
                                        (int)plain.size, (int)plain.size - 1, LZ4HC_CLEVEL_DEFAULT);
    builder->checksums[slot] = ferry_pack_checksum(plain.data, plain.size);
    return true;
}

/* What does not shrink stays plain. */
static bool append_file(void *context, size_t index, unsigned slot, Error *error) {
    (void)error;
    Builder *builder = context;
    const Member *member = builder->files[index];
    Bytes packed = buffer_bytes(&builder->packed[slot]),
          stored = packed.size ? packed : member->bytes;
    buffer_align(&builder->file, FERRY_PACK_ALIGNMENT);
    buffer_le(&builder->index, 4, builder->next_name, builder->file.count, stored.size,
              member->bytes.size, builder->checksums[slot]);
    buffer_append(&builder->file, stored.data, stored.size);
    builder->next_name += strlen(member->path) + 1;
    return true;
}

static void put_pack(const Member **files, size_t count, const char *target, FILE *stream) {
    Builder builder = {files, .next_name = FERRY_PACK_HEADER_SIZE + count * FERRY_PACK_ENTRY_SIZE};
    ByteBuffer *index = &builder.index, *file = &builder.file;
    buffer_extend(file, builder.next_name);
    for (size_t i = 0; i < count; i++)
        buffer_append(file, files[i]->path, strlen(files[i]->path) + 1);
    buffer_append(index, "FPAK", 4);
    buffer_le(index, 4, FERRY_PACK_VERSION, count, file->count);
    snprintf((char *)buffer_extend(index, FERRY_PACK_TARGET_SIZE), FERRY_PACK_TARGET_SIZE, "%s",
             target);
    parallel_each(count, compress_file, append_file, &builder, NULL);
    memcpy(file->items, index->items, index->count);
    asset_put(stream, buffer_bytes(file));
    for (size_t i = 0; i < PARALLEL_SLOTS; i++)
        free(builder.packed[i].items);
    free(file->items);
    free(index->items);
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
