/* Little-endian numbers of one to eight bytes, for writers. */
#pragma once

#include "base/buffer.h"

static inline void store_le(uint8_t *at, uint64_t value, unsigned width) {
    for (unsigned i = 0; i < width; i++)
        at[i] = value >> 8 * i;
}

static inline void buffer_append_le(ByteBuffer *buffer, unsigned width, const uint64_t *values,
                                    size_t count) {
    for (size_t i = 0; i < count; i++)
        store_le(buffer_extend(buffer, width), values[i], width);
}

/* Appends each value in `width` bytes. */
#define buffer_le(buffer, width, ...)                                                              \
    buffer_append_le(buffer, width, (uint64_t[]){__VA_ARGS__},                                     \
                     COUNT_OF(((uint64_t[]){__VA_ARGS__})))
