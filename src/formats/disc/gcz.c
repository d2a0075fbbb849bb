/* GCZ: blocks of one size, each a zlib stream. The header is followed by the offset of every
 * block, then by the Adler-32 of every block as it is stored. All is little-endian. */
#include "formats/disc/cache.h"

#include <endian.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

enum { BLOCK_SIZE_LIMIT = 64 << 20 };
#define NOT_COMPRESSED (UINT64_C(1) << 63)

typedef struct GczHeader {
    uint32_t magic, console;
    uint64_t stored_size, size;
    uint32_t block_size, block_count;
} GczHeader;

typedef struct Gcz {
    DiscStore *store;
    uint64_t size, stored_size, block_count, checksums, data;
    DiscCache cache;
    uint8_t *stored; /* Room for a block that has grown in compression. */
    struct libdeflate_decompressor *inflater;
} Gcz;

static size_t most_stored(size_t block_size) {
    return block_size + block_size / 8 + 64;
}

static bool damaged(const Gcz *gcz, uint64_t index, const char *how, Error *error) {
    return error_set(error, ERROR_DAMAGED, "the image is damaged: the block for 0x%" PRIx64 " %s",
                     index * gcz->cache.block_size, how);
}

static bool unpack_block(void *context, uint64_t index, uint8_t *block, Error *error) {
    Gcz *gcz = context;
    uint64_t offsets[2] = {0, htole64(gcz->stored_size)};
    uint32_t checksum;
    if (!disc_store_read(gcz->store, sizeof(GczHeader) + index * sizeof *offsets,
                         (uint8_t *)offsets,
                         index + 1 < gcz->block_count ? sizeof offsets : sizeof *offsets, error) ||
        !disc_store_read(gcz->store, gcz->checksums + index * sizeof checksum, (uint8_t *)&checksum,
                         sizeof checksum, error))
        return false;
    uint64_t start = le64toh(offsets[0]) & ~NOT_COMPRESSED;
    uint64_t end = le64toh(offsets[1]) & ~NOT_COMPRESSED, stored = end - start;
    bool is_compressed = !(le64toh(offsets[0]) & NOT_COMPRESSED);
    size_t size = gcz->cache.block_size;
    if (end > gcz->stored_size || stored > (is_compressed ? most_stored(size) : size))
        return damaged(gcz, index, "has a wrong offset", error);
    uint8_t *into = is_compressed ? gcz->stored : block;
    if (!disc_store_read(gcz->store, gcz->data + start, into, stored, error))
        return false;
    if (libdeflate_adler32(1, into, stored) != le32toh(checksum))
        return damaged(gcz, index, "does not match its checksum", error);
    uint64_t wanted = MIN(size, gcz->size - index * size);
    if (is_compressed ? libdeflate_zlib_decompress(gcz->inflater, into, stored, block, size,
                                                   &size) != LIBDEFLATE_SUCCESS ||
                            size < wanted
                      : stored < wanted)
        return damaged(gcz, index, "does not decompress", error);
    return true;
}

static bool read_gcz(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    Gcz *gcz = source;
    size_t block_size = gcz->cache.block_size;
    while (size > 0) {
        size_t start = offset % block_size, count = MIN(size, block_size - start);
        const uint8_t *block =
            disc_cache_get(&gcz->cache, offset / block_size, unpack_block, gcz, error);
        if (!block)
            return false;
        memcpy(to, block + start, count);
        offset += count, to += count, size -= count;
    }
    return true;
}

static uint64_t block_end(const void *source, uint64_t offset) {
    const Gcz *gcz = source;
    return (offset / gcz->cache.block_size + 1) * gcz->cache.block_size;
}

static void close_gcz(void *source) {
    Gcz *gcz = source;
    disc_cache_free(&gcz->cache);
    libdeflate_free_decompressor(gcz->inflater);
    free(gcz->stored);
    free(gcz);
}

bool disc_gcz_open(DiscStore *store, DiscImage *image, Error *error) {
    GczHeader header;
    if (!disc_store_read(store, 0, (uint8_t *)&header, sizeof header, error))
        return false;
    uint64_t block_size = le32toh(header.block_size), count = le32toh(header.block_count);
    uint64_t size = le64toh(header.size);
    if (block_size == 0 || block_size > BLOCK_SIZE_LIMIT || size > block_size * count)
        return error_set(error, ERROR_DAMAGED, "the GCZ header is damaged");
    Gcz *gcz = alloc_zeroed(1, sizeof *gcz);
    *gcz = (Gcz){.store = store,
                 .size = size,
                 .stored_size = le64toh(header.stored_size),
                 .block_count = count,
                 .checksums = sizeof header + count * sizeof(uint64_t),
                 .data = sizeof header + count * (sizeof(uint64_t) + sizeof(uint32_t)),
                 .cache.block_size = block_size,
                 .stored = alloc_zeroed(most_stored(block_size), 1),
                 .inflater = libdeflate_alloc_decompressor()};
    *image = (DiscImage){.container = "gcz",
                         .size = size,
                         .source = gcz,
                         .read = read_gcz,
                         .close = close_gcz,
                         .block_end = block_end};
    return (gcz->inflater || error_from_errno(error, "the GCZ image")) &&
           disc_store_holds(store, gcz->data, gcz->stored_size, error);
}
