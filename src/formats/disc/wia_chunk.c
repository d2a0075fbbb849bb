#include "formats/disc/wia_chunk.h"

#include "formats/disc/junk.h"
#include "formats/disc/sha1.h"

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>

enum {
    EXCEPTION_SIZE = 2 + SHA1_DIGEST_SIZE,
    LIST_SIZE_LIMIT = 2 + 52 * 64 * EXCEPTION_SIZE, /* All the hashes and padding of 64 sectors. */
};
#define RUN_IS_JUNK 0x80000000U

/* Decompresses a whole stream into the scratch array, whose count is the room that there is, and
 * sets the count to what was made. */
typedef bool Decompressor(WiaUnpacker *unpacker, Bytes stored);

static bool decompress_bzip2(WiaUnpacker *unpacker, Bytes stored) {
    unsigned size = unpacker->scratch.count;
    int result = BZ2_bzBuffToBuffDecompress((char *)unpacker->scratch.items, &size,
                                            (char *)stored.data, stored.size, 0, 0);
    unpacker->scratch.count = size;
    return result == BZ_OK;
}

static bool decompress_raw_lzma(WiaUnpacker *unpacker, Bytes stored, lzma_vli kind) {
    lzma_filter filters[] = {{.id = kind}, {.id = LZMA_VLI_UNKNOWN}};
    if (lzma_properties_decode(filters, NULL, unpacker->properties, unpacker->properties_size) !=
        LZMA_OK)
        return false;
    lzma_options_lzma *options = filters[0].options;
    size_t room = unpacker->scratch.count, read = 0;
    options->dict_size = MIN(options->dict_size, room); /* The file may ask for 4 GiB. */
    unpacker->scratch.count = 0;
    lzma_ret result =
        lzma_raw_buffer_decode(filters, NULL, stored.data, &read, stored.size,
                               unpacker->scratch.items, &unpacker->scratch.count, room);
    free(options);
    return result == LZMA_OK;
}

static bool decompress_lzma(WiaUnpacker *unpacker, Bytes stored) {
    return decompress_raw_lzma(unpacker, stored, LZMA_FILTER_LZMA1);
}

static bool decompress_lzma2(WiaUnpacker *unpacker, Bytes stored) {
    return decompress_raw_lzma(unpacker, stored, LZMA_FILTER_LZMA2);
}

static bool decompress_zstd(WiaUnpacker *unpacker, Bytes stored) {
    if (!unpacker->zstd)
        unpacker->zstd = ZSTD_createDCtx();
    size_t size = ZSTD_decompressDCtx(unpacker->zstd, unpacker->scratch.items,
                                      unpacker->scratch.count, stored.data, stored.size);
    unpacker->scratch.count = ZSTD_isError(size) ? 0 : size;
    return !ZSTD_isError(size);
}

static Decompressor *const decompressors[WIA_METHODS] = {
    [WIA_BZIP2] = decompress_bzip2,
    [WIA_LZMA] = decompress_lzma,
    [WIA_LZMA2] = decompress_lzma2,
    [WIA_ZSTD] = decompress_zstd,
};

/* Runs, each a length and then its bytes or the seed of its junk. */
static bool unpack_runs(Bytes packed, const WiaChunk *chunk, uint8_t *to) {
    Reader reader = reader_at(packed, 0);
    size_t done = 0;
    while (reader.position < packed.size) {
        uint32_t word = reader_be32(&reader), size = word & ~RUN_IS_JUNK;
        Bytes run = reader_bytes(&reader, word & RUN_IS_JUNK ? DISC_JUNK_SEED_SIZE : size);
        if (reader.overrun || size > chunk->size - done)
            return false;
        if (word & RUN_IS_JUNK)
            disc_junk_fill(run.data, chunk->offset + done, to + done, size);
        else if (size > 0)
            memcpy(to + done, run.data, size);
        done += size;
    }
    return done == chunk->size;
}

/* Segments, each an offset, a length and its bytes; then the hash of all that was stored. */
static bool unpack_purged(Reader reader, const WiaChunk *chunk, uint8_t *to) {
    if (reader.bytes.size - reader.position < SHA1_DIGEST_SIZE)
        return false;
    reader.bytes.size -= SHA1_DIGEST_SIZE;
    memset(to, 0, chunk->size);
    while (reader.position < reader.bytes.size) {
        uint64_t offset = reader_be32(&reader);
        Bytes segment = reader_bytes(&reader, reader_be32(&reader));
        if (reader.overrun || offset + segment.size > chunk->size)
            return false;
        if (segment.size > 0)
            memcpy(to + offset, segment.data, segment.size);
    }
    return disc_sha1_matches(reader.bytes, reader.bytes.data + reader.bytes.size);
}

bool wia_chunk_unpack(WiaUnpacker *unpacker, const WiaChunk *chunk, uint8_t *to) {
    Decompressor *decompress = decompressors[chunk->method];
    size_t size = chunk->packed_size ? chunk->packed_size : chunk->size;
    if (size > wia_chunk_bound(chunk->size))
        return false;
    Reader reader = reader_at(chunk->stored, 0);
    if (decompress) {
        size_t room = size + chunk->lists * LIST_SIZE_LIMIT + 1;
        unpacker->scratch.count = 0;
        array_reserve(&unpacker->scratch, room);
        unpacker->scratch.count = room;
        if (!decompress(unpacker, chunk->stored))
            return false;
        reader.bytes = (Bytes){unpacker->scratch.items, unpacker->scratch.count};
    }
    /* No game sees the hashes, so the ones that differ from what the data gives do not matter. */
    for (size_t i = 0; i < chunk->lists; i++)
        reader_bytes(&reader, reader_be16(&reader) * EXCEPTION_SIZE);
    if (!decompress)
        reader_bytes(&reader, -reader.position % 4);
    if (chunk->method == WIA_PURGE)
        return !reader.overrun && unpack_purged(reader, chunk, to);
    Bytes data = reader_bytes(&reader, size);
    if (reader.overrun || (decompress && reader.position != reader.bytes.size))
        return false;
    if (chunk->packed_size)
        return unpack_runs(data, chunk, to);
    if (size > 0)
        memcpy(to, data.data, size);
    return true;
}

void wia_unpacker_free(WiaUnpacker *unpacker) {
    ZSTD_freeDCtx(unpacker->zstd);
    free(unpacker->scratch.items);
}
