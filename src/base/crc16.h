/* The CRC with the CCITT's polynomial and zero to start with, as in XMODEM. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint16_t crc16(const uint8_t *data, size_t size) {
    uint16_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t top = crc >> 8 ^ data[i];
        top ^= top >> 4;
        crc = crc << 8 ^ top << 12 ^ top << 5 ^ top;
    }
    return crc;
}
