/* Spans of bytes, and the one reader through which untrusted bytes are read. */
#pragma once

#include "base/endian.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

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
