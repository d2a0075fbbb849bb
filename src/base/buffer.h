/* Bytes that are being put together. Zero is empty; free(buffer.items) ends it. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"

#include <string.h>

typedef ARRAY(uint8_t) ByteBuffer;

static inline uint64_t round_up(uint64_t value, uint64_t step) {
    return (value + step - 1) / step * step;
}

/* Adds zeros, and returns where they start. */
static inline uint8_t *buffer_extend(ByteBuffer *buffer, size_t size) {
    array_reserve(buffer, size);
    buffer->count += size;
    return memset(buffer->items + buffer->count - size, 0, size);
}

static inline void buffer_append(ByteBuffer *buffer, const void *data, size_t size) {
    uint8_t *to = buffer_extend(buffer, size);
    if (size)
        memcpy(to, data, size);
}

static inline void buffer_align(ByteBuffer *buffer, size_t alignment) {
    buffer_extend(buffer, round_up(buffer->count, alignment) - buffer->count);
}

static inline Bytes buffer_bytes(const ByteBuffer *buffer) {
    return (Bytes){buffer->items, buffer->count};
}

/* The caller frees the data. */
static inline Bytes bytes_copy(Bytes bytes) {
    ByteBuffer copy = {0};
    buffer_append(&copy, bytes.data, bytes.size);
    return buffer_bytes(&copy);
}
