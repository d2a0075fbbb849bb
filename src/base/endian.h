/* Big-endian loads and stores at any alignment. Emitted code includes this too. */
#pragma once

#include <stdint.h>

#define ENDIAN_ACCESSORS(bits)                                                                     \
    static inline uint##bits##_t load_be##bits(const void *at) {                                   \
        uint##bits##_t value;                                                                      \
        __builtin_memcpy(&value, at, sizeof value);                                                \
        return __builtin_bswap##bits(value);                                                       \
    }                                                                                              \
    static inline void store_be##bits(void *at, uint##bits##_t value) {                            \
        value = __builtin_bswap##bits(value);                                                      \
        __builtin_memcpy(at, &value, sizeof value);                                                \
    }

ENDIAN_ACCESSORS(16)
ENDIAN_ACCESSORS(32)
ENDIAN_ACCESSORS(64)
