/* What lies round a state: gzip, RetroArch's chunks of zlib, and RetroArch's list of blocks. */
#include "base/buffer.h"
#include "formats/states/internal.h"

#include <libdeflate.h>
#include <zlib.h>

enum { DEFLATE_RATIO = 1032, RZIP_HEADER = 20, RASTATE_HEADER = 8, RASTATE_ALIGNMENT = 8 };

static const char gzip_tag[] = "\x1F\x8B\x08", rzip_tag[] = "#RZIPv", rastate_tag[] = "RASTATE";

bool snapshot_is_retroarch(Bytes head) {
    return bytes_have_tag(head, 0, rzip_tag) || bytes_have_tag(head, 0, rastate_tag);
}

Bytes snapshot_peek(Bytes head, uint8_t *room, size_t size) {
    z_stream stream = {(Bytef *)head.data, head.size, .next_out = room, .avail_out = size};
    if (!bytes_have_tag(head, 0, gzip_tag) || inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
        return head;
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return (Bytes){room, size - stream.avail_out};
}

static bool inflate_chunks(struct libdeflate_decompressor *inflater, Bytes file, uint8_t *plain,
                           size_t size) {
    Reader reader = reader_at(file, RZIP_HEADER);
    for (size_t done = 0, made = 0; done < size; done += made) {
        Bytes chunk = reader_bytes(&reader, reader_le32(&reader));
        if (!chunk.size || libdeflate_zlib_decompress(inflater, chunk.data, chunk.size,
                                                      plain + done, size - done, &made))
            return false;
    }
    return true;
}

static bool decompress(Bytes *file, bool is_gzip, Snapshot *snapshot, Error *error) {
    if (!is_gzip && snapshot_number(*file, strlen(rzip_tag), 1) != 1)
        return error_set(error, ERROR_UNSUPPORTED,
                         "RetroArch compressed it in a way other than RZIP version 1");
    uint64_t size = is_gzip ? snapshot_number(*file, file->size - 4, 4)
                            : snapshot_number(*file, RZIP_HEADER - 8, 8);
    uint8_t *plain = snapshot_room(size, file->size, DEFLATE_RATIO, error);
    if (!plain)
        return false;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = inflater && (is_gzip ? !libdeflate_gzip_decompress(inflater, file->data, file->size,
                                                                   plain, size, NULL)
                                     : inflate_chunks(inflater, *file, plain, size));
    libdeflate_free_decompressor(inflater);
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
    return (!bytes_have_tag(*file, 0, rzip_tag) || decompress(file, false, snapshot, error)) &&
           (!bytes_have_tag(*file, 0, rastate_tag) || find_core_block(file, error)) &&
           (!bytes_have_tag(*file, 0, gzip_tag) || decompress(file, true, snapshot, error));
}
