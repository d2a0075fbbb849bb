/* Bytes as hexadecimal text. Both functions append. */
#pragma once

#include "base/buffer.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

static inline void hex_encode(Bytes bytes, ByteBuffer *text) {
    uint8_t *to = buffer_extend(text, 2 * bytes.size);
    for (size_t i = 0; bytes.data && i < 2 * bytes.size; i++)
        to[i] = HEX_DIGITS[bytes.data[i / 2] >> (i % 2 ? 0 : 4) & 15];
}

static inline bool hex_decode(Bytes text, ByteBuffer *bytes) {
    if (text.size % 2)
        return false;
    uint8_t *to = buffer_extend(bytes, text.size / 2);
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = text.data[i];
        if (!digit || !strchr(HEX_DIGITS, (int)digit))
            return false;
        to[i / 2] = to[i / 2] << 4 | (digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    return true;
}
