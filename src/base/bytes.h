/* Spans of bytes, and the one reader through which untrusted bytes are read. */
#pragma once

#include "base/endian.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Without its closing zero. */
static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_have_tag(Bytes bytes, size_t at, const char *tag) {
    return at <= bytes.size && strlen(tag) <= bytes.size - at &&
           !memcmp(bytes.data + at, tag, strlen(tag));
}

/* Up to eight bytes as one number. */
static inline uint64_t bytes_number(Bytes bytes, bool is_little) {
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.size; i++)
        number = number << 8 | bytes.data[is_little ? bytes.size - 1 - i : i];
    return number;
}

/* Reading past the end yields zeros and sets `overrun`, so a parser checks once, when it is done.
 */
typedef struct Reader {
    Bytes bytes;
    size_t position;
    bool overrun;
} Reader;

Reader reader_at(Bytes bytes, uint64_t position);
/* The next `size` bytes, or an empty span on overrun. */
Bytes reader_bytes(Reader *reader, uint64_t size);
uint8_t reader_u8(Reader *reader);
uint16_t reader_be16(Reader *reader);
uint32_t reader_be32(Reader *reader);
uint64_t reader_be64(Reader *reader);
uint32_t reader_le32(Reader *reader);
uint64_t reader_le64(Reader *reader);
