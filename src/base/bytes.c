#include "base/bytes.h"

Reader reader_at(Bytes bytes, uint64_t position) {
    Reader reader = {.bytes = bytes};
    reader_bytes(&reader, position);
    return reader;
}

Bytes reader_bytes(Reader *reader, uint64_t size) {
    reader->overrun |= size > reader->bytes.size - reader->position;
    if (reader->overrun || size == 0)
        return (Bytes){0};
    Bytes span = {reader->bytes.data + reader->position, size};
    reader->position += size;
    return span;
}

static const uint8_t *next_or_zeros(Reader *reader, size_t size) {
    static const uint8_t zeros[sizeof(uint64_t)];
    Bytes span = reader_bytes(reader, size);
    return span.data ? span.data : zeros;
}

uint8_t reader_u8(Reader *reader) {
    return *next_or_zeros(reader, 1);
}

uint16_t reader_be16(Reader *reader) {
    return load_be16(next_or_zeros(reader, 2));
}

uint32_t reader_be32(Reader *reader) {
    return load_be32(next_or_zeros(reader, 4));
}

uint64_t reader_be64(Reader *reader) {
    return load_be64(next_or_zeros(reader, 8));
}

uint32_t reader_le32(Reader *reader) {
    return __builtin_bswap32(reader_be32(reader));
}

uint64_t reader_le64(Reader *reader) {
    return __builtin_bswap64(reader_be64(reader));
}
