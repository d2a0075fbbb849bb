/* What lies round a state: gzip, RetroArch's chunks of zlib, and RetroArch's list of blocks. */
#include "base/buffer.h"
#include "formats/rzip.h"
#include "formats/states/internal.h"

#include <libdeflate.h>
#include <zlib.h>

enum { DEFLATE_RATIO = 1032, RASTATE_HEADER = 8, RASTATE_ALIGNMENT = 8 };

static const char gzip_tag[] = "\x1F\x8B\x08", rastate_tag[] = "RASTATE";

bool snapshot_is_retroarch(Bytes head) {
    return rzip_recognise(head) || bytes_have_tag(head, 0, rastate_tag);
}

Bytes snapshot_peek(Bytes head, uint8_t *room, size_t size) {
    z_stream stream = {(Bytef *)head.data, head.size, .next_out = room, .avail_out = size};
    if (!bytes_have_tag(head, 0, gzip_tag) || inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
        return head;
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return (Bytes){room, size - stream.avail_out};
}

static bool inflate_gzip(Bytes file, uint8_t *plain, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done =
        inflater && !libdeflate_gzip_decompress(inflater, file.data, file.size, plain, size, NULL);
    libdeflate_free_decompressor(inflater);
    return done;
}

static bool decompress(Bytes *file, bool is_gzip, Snapshot *snapshot, Error *error) {
    if (!is_gzip && !rzip_is_first_version(*file))
        return error_set(error, ERROR_UNSUPPORTED,
                         "RetroArch compressed it in a way other than RZIP version 1");
    uint64_t size = is_gzip ? snapshot_number(*file, file->size - 4, 4) : rzip_size(*file);
    uint8_t *plain = snapshot_room(size, file->size, DEFLATE_RATIO, error);
    if (!plain)
        return false;
    bool done = is_gzip ? inflate_gzip(*file, plain, size) : rzip_unpack(*file, plain, size);
    snapshot_keep(snapshot, plain);
    *file = (Bytes){plain, size};
    return done || snapshot_damaged(error, "it does not unpack");
}

static bool find_core_block(Bytes *file, Error *error) {
    for (Reader reader = reader_at(*file, RASTATE_HEADER); !reader.overrun;) {
        Bytes tag = reader_bytes(&reader, 4), block = reader_bytes(&reader, reader_le32(&reader));
        if (bytes_have_tag(tag, 0, "MEM ") && !reader.overrun) {
            *file = block;
            return true;
        }
        reader_bytes(&reader, round_up(block.size, RASTATE_ALIGNMENT) - block.size);
    }
    return snapshot_damaged(error, "RetroArch's block of the core's memory is not all there");
}

bool snapshot_unwrap(Bytes *file, Snapshot *snapshot, Error *error) {
    snapshot->is_wrapped = snapshot_is_retroarch(*file);
    return (!rzip_recognise(*file) || decompress(file, false, snapshot, error)) &&
           (!bytes_have_tag(*file, 0, rastate_tag) || find_core_block(file, error)) &&
           (!bytes_have_tag(*file, 0, gzip_tag) || decompress(file, true, snapshot, error));
}
