/* Unpacks the chunks and tables of a WIA or RVZ file. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"

typedef enum WiaMethod {
    WIA_NONE,
    WIA_PURGE, /* Runs of zeros are left out. */
    WIA_BZIP2,
    WIA_LZMA,
    WIA_LZMA2,
    WIA_ZSTD,
    WIA_METHODS,
} WiaMethod;

typedef struct WiaUnpacker {
    uint8_t properties[7]; /* For LZMA and LZMA2. */
    size_t properties_size;
    struct ZSTD_DCtx_s *zstd;
    ARRAY(uint8_t) scratch;
} WiaUnpacker;

typedef struct WiaChunk {
    WiaMethod method;
    Bytes stored;
    size_t lists;       /* How many lists of a Wii partition's odd hashes precede the data. */
    size_t packed_size; /* Of the data while its junk is seeds; zero if it has none. */
    uint64_t offset;    /* On the disc, or in a partition's plain data. */
    size_t size;
} WiaChunk;

/* The most that a chunk of this size can sensibly take up in the file, or with its junk as seeds.
 */
static inline size_t wia_chunk_bound(size_t size) {
    return 2 * size + (1 << 17);
}

/* False if the chunk is damaged. */
bool wia_chunk_unpack(WiaUnpacker *unpacker, const WiaChunk *chunk, uint8_t *to);
void wia_unpacker_free(WiaUnpacker *unpacker);
