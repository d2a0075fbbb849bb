/* For fuzzing the readers of binary files. FERRY_FUZZ_ROUNDS multiplies the number of tries. */
#pragma once

#include "base/file.h"
#include "support/testing.h"

static inline unsigned long damage_tries(unsigned long usual) {
    const char *rounds = getenv("FERRY_FUZZ_ROUNDS");
    return usual * (rounds ? strtoul(rounds, NULL, 10) : 1);
}

/* A copy with a few bytes or words changed, and now and then cut short. It has no slack after it,
 * so that a sanitizer sees a read past its end. Release with file_free. */
static inline Bytes damage(Bytes whole, unsigned *seed) {
    static const uint32_t edges[] = {0, 1, 2, 3, 0xFF, 0x100, 0xFFFF, 0x7F800000, 0x7FFFFFFF, ~0U};
    size_t size = rand_r(seed) % 8 ? whole.size : 1 + rand_r(seed) % whole.size;
    uint8_t *data = memcpy(alloc_zeroed(size, 1), whole.data, size);
    for (int edits = 1 + rand_r(seed) % 3; edits > 0; edits--) {
        size_t at = rand_r(seed) % size;
        if (rand_r(seed) % 2)
            data[at] ^= 1 << rand_r(seed) % 8;
        else
            memcpy(data + at, &edges[rand_r(seed) % COUNT_OF(edges)], MIN(size - at, 4U));
    }
    return (Bytes){data, size};
}
