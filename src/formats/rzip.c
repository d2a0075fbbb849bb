#include "formats/rzip.h"

#include <libdeflate.h>

enum { AT_SIZE = 12, HEADER_SIZE = 20 };

bool rzip_recognise(Bytes head) {
    return bytes_have_tag(head, 0, "#RZIPv");
}

bool rzip_is_first_version(Bytes file) {
    return bytes_have_tag(file, 0, "#RZIPv\1");
}

uint64_t rzip_size(Bytes file) {
    Reader reader = reader_at(file, AT_SIZE);
    return reader_le64(&reader);
}

bool rzip_unpack(Bytes file, uint8_t *plain, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    Reader reader = reader_at(file, HEADER_SIZE);
    bool is_sound = inflater;
    for (size_t done = 0, made = 0; is_sound && done < size; done += made) {
        Bytes chunk = reader_bytes(&reader, reader_le32(&reader));
        is_sound = chunk.size && !libdeflate_zlib_decompress(inflater, chunk.data, chunk.size,
                                                             plain + done, size - done, &made);
    }
    libdeflate_free_decompressor(inflater);
    return is_sound;
}
