/* Unpacks Yay0 as a guest program would. */
#pragma once

#include "support/testing.h"

/* The caller frees the result's data. */
static inline Bytes unpack_yay0(Bytes packed) {
    assert_memory_equal(packed.data, "Yay0", 4);
    Reader flags = reader_at(packed, 4);
    size_t size = reader_be32(&flags);
    Reader references = reader_at(packed, reader_be32(&flags));
    Reader bytes = reader_at(packed, reader_be32(&flags));
    uint8_t *plain = alloc_zeroed(size + 1, 1);
    uint32_t bits = 0;
    for (size_t at = 0, step = 0; at < size; step++) {
        bits = step % 32 ? bits << 1 : reader_be32(&flags);
        if (bits >> 31) {
            plain[at++] = reader_u8(&bytes);
            continue;
        }
        size_t reference = reader_be16(&references), distance = reference % 4096 + 1;
        size_t end = at + (reference >> 12 ? (reference >> 12) + 2 : reader_u8(&bytes) + 18U);
        assert_true(distance <= at && end <= size);
        for (; at < end; at++)
            plain[at] = plain[at - distance];
    }
    assert_false(flags.overrun || references.overrun || bytes.overrun);
    return (Bytes){plain, size};
}
