/* The FIFO log that Dolphin 5.0-17995 recorded of guest/awkward.c: three frames, in version 5. */
#pragma once

#include "capture/damage.h"

#include <zstd.h>

static inline Bytes awkward_log(void) {
    Bytes packed = bytes_in(SAMPLES "/awkward.dff.zst");
    size_t size = ZSTD_getFrameContentSize(packed.data, packed.size);
    uint8_t *data = alloc_zeroed(size, 1);
    assert_int_equal(ZSTD_decompress(data, size, packed.data, packed.size), size);
    file_free(&packed);
    return (Bytes){data, size};
}
