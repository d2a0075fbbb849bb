/* WIA, and RVZ, which extends it. The disc is cut into stretches and those into chunks, which a
 * table of groups finds in the file. The stretches of a Wii partition hold its plain data. */
#include "formats/disc/cache.h"
#include "formats/disc/layout.h"
#include "formats/disc/sha1.h"
#include "formats/disc/wia_chunk.h"

#include <inttypes.h>

enum {
    VERSION = 0x01000000,

    HEAD_READER_VERSION = 0x08, /* The oldest that can read the file. */
    HEAD_DISC_SIZE = 0x0C,
    HEAD_DISC_HASH = 0x10,
    HEAD_IMAGE_SIZE = 0x24,
    HEAD_FILE_SIZE = 0x2C,
    HEAD_HASH = 0x34,
    HEAD_SIZE = 0x48,

    DISC_METHOD = 0x04,
    DISC_CHUNK_SIZE = 0x0C,
    DISC_FIRST_BYTES = 0x10,
    DISC_FIRST_BYTES_SIZE = 0x80,
    DISC_PARTITIONS = 0x90, /* A count, an entry's size, an offset and a hash. */
    DISC_RAW_TABLE = 0xB4,  /* A count, an offset and a stored size. */
    DISC_GROUP_TABLE = 0xC4,
    DISC_PROPERTIES = 0xD4, /* A length and up to seven bytes. */
    DISC_STRUCTURE_LIMIT = 0x400,

    PARTITION_STRETCHES = 0x10, /* After the title key, which is of no use here. */
    PARTITION_ENTRY_SIZE = 0x30,
    RAW_ENTRY_SIZE = 0x18,
    HASH_GROUP_SIZE = 64 * SECTOR_SIZE,

    CHUNK_SIZE_LIMIT = 128 << 20,
    PARTITION_TABLE_LIMIT = 1 << 16,
    RAW_ENTRY_LIMIT = 1 << 12,
    GROUP_LIMIT = 1 << 20,
};
#define GROUP_IS_COMPRESSED 0x80000000U

typedef struct Stretch {
    uint64_t offset, size;
    uint32_t first_group;
} Stretch;

/* The raw disc, or the plain data of one partition. */
typedef struct Space {
    struct Wia *wia;
    uint64_t data_offset; /* Where a partition's data starts on the disc. */
    size_t chunk_size, lists;
    ARRAY(Stretch) stretches;
} Space;

typedef struct Wia {
    DiscStore *store;
    bool is_rvz;
    WiaMethod method;
    uint8_t disc[DISC_STRUCTURE_LIMIT];
    uint8_t *groups;
    uint32_t group_count;
    Space raw;
    ARRAY(Space) partitions;
    ARRAY(uint8_t) stored;
    WiaUnpacker unpacker;
    DiscCache cache;
} Wia;

/* A chunk that is wanted. */
typedef struct Place {
    const Space *space;
    uint32_t group;
    uint64_t offset, size;
} Place;

static bool damaged(const char *what, Error *error) {
    return error_set(error, ERROR_DAMAGED, "the image is damaged in its %s", what);
}

static size_t group_entry_size(const Wia *wia) {
    return wia->is_rvz ? 12 : 8;
}

static bool read_stored(Wia *wia, uint64_t offset, size_t size, Bytes *stored, Error *error) {
    array_reserve(&wia->stored, size);
    *stored = (Bytes){wia->stored.items, size};
    return disc_store_read(wia->store, offset, wia->stored.items, size, error);
}

static bool unpack_group(void *context, uint64_t key, uint8_t *block, Error *error) {
    (void)key;
    const Place *place = context;
    Wia *wia = place->space->wia;
    const uint8_t *entry = wia->groups + place->group * group_entry_size(wia);
    uint32_t stored_size = load_be32(entry + 4);
    WiaChunk chunk = {.method = wia->method,
                      .lists = place->space->lists,
                      .offset = place->offset,
                      .size = place->size};
    if (wia->is_rvz) {
        chunk.method = stored_size & GROUP_IS_COMPRESSED ? wia->method : WIA_NONE;
        chunk.packed_size = load_be32(entry + 8);
        stored_size &= ~GROUP_IS_COMPRESSED;
    }
    if (stored_size == 0) {
        memset(block, 0, chunk.size);
        return true;
    }
    uint64_t offset = (uint64_t)load_be32(entry) << 2;
    if (stored_size > wia_chunk_bound(wia->cache.block_size) ||
        offset + stored_size > wia->store->size)
        return damaged("table of chunks", error);
    if (!read_stored(wia, offset, stored_size, &chunk.stored, error))
        return false;
    return wia_chunk_unpack(&wia->unpacker, &chunk, block) ||
           error_set(error, ERROR_DAMAGED,
                     "the image is damaged: the chunk at byte %" PRIu64 " does not decompress",
                     offset);
}

static bool find_place(const Space *space, uint64_t offset, Place *place) {
    array_each(stretch, &space->stretches) {
        if (offset < stretch->offset || offset - stretch->offset >= stretch->size)
            continue;
        uint64_t index = (offset - stretch->offset) / space->chunk_size;
        uint64_t start = index * space->chunk_size;
        *place = (Place){space, stretch->first_group + index, stretch->offset + start,
                         MIN(space->chunk_size, stretch->size - start)};
        return true;
    }
    return false;
}

static bool read_space(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const Space *space = source;
    while (size > 0) {
        Place place;
        if (!find_place(space, offset, &place))
            return error_set(error, ERROR_DAMAGED, "the image holds nothing for 0x%" PRIx64,
                             offset);
        const uint8_t *block =
            disc_cache_get(&space->wia->cache, place.group, unpack_group, &place, error);
        if (!block)
            return false;
        size_t start = offset - place.offset, count = MIN(size, place.size - start);
        memcpy(to, block + start, count);
        offset += count, to += count, size -= count;
    }
    return true;
}

static uint64_t space_block_end(const void *source, uint64_t offset) {
    Place place;
    return find_place(source, offset, &place) ? place.offset + place.size : offset + 1;
}

static bool read_raw(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    Wia *wia = source;
    size_t first = offset < DISC_FIRST_BYTES_SIZE ? MIN(size, DISC_FIRST_BYTES_SIZE - offset) : 0;
    if (first)
        memcpy(to, wia->disc + DISC_FIRST_BYTES + offset, first);
    return read_space(&wia->raw, offset + first, to + first, size - first, error);
}

static uint64_t raw_block_end(const void *source, uint64_t offset) {
    return space_block_end(&((const Wia *)source)->raw, offset);
}

static void *find_plain(void *source, uint64_t offset, uint64_t *size) {
    Wia *wia = source;
    array_each(space, &wia->partitions) {
        if (space->data_offset != offset)
            continue;
        *size = 0;
        array_each(stretch, &space->stretches) *size += stretch->size;
        return space;
    }
    return NULL;
}

static bool add_stretch(Space *space, Stretch stretch, Error *error) {
    if (stretch.size == 0)
        return true;
    if (stretch.offset > DISC_SIZE_LIMIT || stretch.size > DISC_SIZE_LIMIT ||
        stretch.first_group + (stretch.size - 1) / space->chunk_size >= space->wia->group_count)
        return damaged("map of the disc", error);
    array_push(&space->stretches, stretch);
    return true;
}

/* Makes `*table`, which the caller frees in any case. */
static bool read_table(Wia *wia, unsigned field, size_t entry_size, uint32_t limit, uint8_t **table,
                       Error *error) {
    uint32_t count = load_be32(wia->disc + field), stored_size = load_be32(wia->disc + field + 12);
    WiaChunk chunk = {.method = wia->method, .size = count * entry_size};
    if (count > limit || stored_size > wia_chunk_bound(chunk.size))
        return damaged("header", error);
    *table = alloc_zeroed(chunk.size + 1, 1);
    return read_stored(wia, load_be64(wia->disc + field + 4), stored_size, &chunk.stored, error) &&
           (wia_chunk_unpack(&wia->unpacker, &chunk, *table) || damaged("tables", error));
}

static bool read_raw_stretches(Wia *wia, Error *error) {
    uint8_t *table = NULL;
    bool done = read_table(wia, DISC_RAW_TABLE, RAW_ENTRY_SIZE, RAW_ENTRY_LIMIT, &table, error);
    for (size_t i = 0; done && i < load_be32(wia->disc + DISC_RAW_TABLE); i++) {
        const uint8_t *entry = table + i * RAW_ENTRY_SIZE;
        uint64_t offset = load_be64(entry), size = load_be64(entry + 8);
        uint64_t before = size ? offset % SECTOR_SIZE : 0; /* Its chunks start on a sector. */
        done = add_stretch(&wia->raw,
                           (Stretch){offset - before, size + before, load_be32(entry + 16)}, error);
    }
    free(table);
    return done;
}

/* Two stretches, each a first sector, a number of sectors, a first group and a number of groups. */
static bool add_partition(Wia *wia, const uint8_t *entry, Error *error) {
    size_t chunk_size = wia->raw.chunk_size;
    uint64_t first_sector = load_be32(entry + PARTITION_STRETCHES);
    array_push(&wia->partitions, (Space){.wia = wia,
                                         .data_offset = first_sector * SECTOR_SIZE,
                                         .chunk_size = chunk_size / SECTOR_SIZE * SECTOR_DATA_SIZE,
                                         .lists = MAX(chunk_size / HASH_GROUP_SIZE, 1U)});
    for (size_t at = PARTITION_STRETCHES; at < PARTITION_ENTRY_SIZE; at += 16) {
        Stretch stretch = {(load_be32(entry + at) - first_sector) * SECTOR_DATA_SIZE,
                           (uint64_t)load_be32(entry + at + 4) * SECTOR_DATA_SIZE,
                           load_be32(entry + at + 8)};
        if (!add_stretch(&wia->partitions.items[wia->partitions.count - 1], stretch, error))
            return false;
    }
    return true;
}

static bool read_partitions(Wia *wia, Error *error) {
    const uint8_t *field = wia->disc + DISC_PARTITIONS;
    uint64_t count = load_be32(field), entry_size = load_be32(field + 4);
    if (count == 0)
        return true;
    Bytes table;
    if (entry_size < PARTITION_ENTRY_SIZE || count * entry_size > PARTITION_TABLE_LIMIT)
        return damaged("header", error);
    if (!read_stored(wia, load_be64(field + 8), count * entry_size, &table, error))
        return false;
    if (!disc_sha1_matches(table, field + 16))
        return damaged("table of partitions", error);
    for (size_t i = 0; i < count; i++)
        if (!add_partition(wia, table.data + i * entry_size, error))
            return false;
    return true;
}

static bool read_head(Wia *wia, uint64_t *image_size, Error *error) {
    uint8_t head[HEAD_SIZE];
    if (!disc_store_read(wia->store, 0, head, sizeof head, error))
        return false;
    size_t size = load_be32(head + HEAD_DISC_SIZE);
    if (!disc_sha1_matches((Bytes){head, HEAD_HASH}, head + HEAD_HASH) || size > sizeof wia->disc)
        return damaged("header", error);
    if (load_be32(head + HEAD_READER_VERSION) > VERSION)
        return error_set(error, ERROR_UNSUPPORTED, "the image is of a newer version of its format");
    *image_size = load_be64(head + HEAD_IMAGE_SIZE);
    return disc_store_holds(wia->store, 0, load_be64(head + HEAD_FILE_SIZE), error) &&
           disc_store_read(wia->store, sizeof head, wia->disc, size, error) &&
           (disc_sha1_matches((Bytes){wia->disc, size}, head + HEAD_DISC_HASH) ||
            damaged("header", error));
}

static bool read_settings(Wia *wia, Error *error) {
    uint32_t method = load_be32(wia->disc + DISC_METHOD);
    uint32_t chunk_size = load_be32(wia->disc + DISC_CHUNK_SIZE);
    WiaUnpacker *unpacker = &wia->unpacker;
    unpacker->properties_size = wia->disc[DISC_PROPERTIES];
    if (chunk_size == 0 || chunk_size % SECTOR_SIZE ||
        unpacker->properties_size > sizeof unpacker->properties)
        return damaged("header", error);
    if (method >= WIA_METHODS)
        return error_set(error, ERROR_UNSUPPORTED, "compression method %u is not supported",
                         method);
    if (chunk_size > CHUNK_SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its chunks are larger than the limit of %d MiB; convert it again",
                         CHUNK_SIZE_LIMIT >> 20);
    memcpy(unpacker->properties, wia->disc + DISC_PROPERTIES + 1, unpacker->properties_size);
    wia->method = method;
    wia->raw = (Space){.wia = wia, .chunk_size = chunk_size};
    wia->cache.block_size = chunk_size;
    wia->group_count = load_be32(wia->disc + DISC_GROUP_TABLE);
    return true;
}

static void close_wia(void *source) {
    Wia *wia = source;
    array_each(space, &wia->partitions) free(space->stretches.items);
    free(wia->partitions.items);
    free(wia->raw.stretches.items);
    free(wia->groups);
    free(wia->stored.items);
    wia_unpacker_free(&wia->unpacker);
    disc_cache_free(&wia->cache);
    free(wia);
}

static bool open_wia(DiscStore *store, bool is_rvz, DiscImage *image, Error *error) {
    Wia *wia = alloc_zeroed(1, sizeof *wia);
    wia->store = store;
    wia->is_rvz = is_rvz;
    *image = (DiscImage){.container = is_rvz ? "rvz" : "wia",
                         .source = wia,
                         .read = read_raw,
                         .close = close_wia,
                         .block_end = raw_block_end,
                         .find_plain = find_plain,
                         .read_plain = read_space,
                         .plain_block_end = space_block_end};
    return read_head(wia, &image->size, error) && read_settings(wia, error) &&
           read_table(wia, DISC_GROUP_TABLE, group_entry_size(wia), GROUP_LIMIT, &wia->groups,
                      error) &&
           read_raw_stretches(wia, error) && read_partitions(wia, error);
}

bool disc_wia_open(DiscStore *store, DiscImage *image, Error *error) {
    return open_wia(store, false, image, error);
}

bool disc_rvz_open(DiscStore *store, DiscImage *image, Error *error) {
    return open_wia(store, true, image, error);
}
