/* Unpacks an LZ stream of the kind that game archives use: a flag bit for each literal or copy. */
#include "workload.h"

enum { SIZE = 128 * 1024, WINDOW = 4096, SHORT_COPY = 2, LONG_COPY = 18 };

const unsigned workload_passes = 512;

static uint8_t packed[SIZE * 9 / 8 + 64], unpacked[SIZE + 512];

static uint8_t *pack_copy(uint8_t *out, unsigned distance, unsigned length) {
    *out++ = (length < LONG_COPY ? (length - SHORT_COPY) << 4 : 0) | (distance - 1) >> 8;
    *out++ = distance - 1;
    if (length >= LONG_COPY)
        *out++ = length - LONG_COPY;
    return out;
}

void workload_prepare(void) {
    uint8_t *out = packed;
    for (unsigned size = 0; size < SIZE;) {
        uint8_t *flags = out++;
        for (unsigned bit = 0x80; bit; bit >>= 1) {
            if (size < 16 || random_below(8) < 5) {
                *flags |= bit;
                *out++ = random_below(256);
                size++;
            } else {
                unsigned length = 3 + random_below(random_below(16) ? 8 : 60);
                out = pack_copy(out, 1 + random_below(size < WINDOW ? size : WINDOW), length);
                size += length;
            }
        }
    }
}

static void unpack(const uint8_t *in, uint8_t *out, const uint8_t *end) {
    unsigned flags = 0, bit = 0;
    for (; out < end; bit >>= 1) {
        if (!bit) {
            flags = *in++;
            bit = 0x80;
        }
        if (flags & bit) {
            *out++ = *in++;
            continue;
        }
        unsigned code = in[0] << 8 | in[1];
        in += 2;
        const uint8_t *from = out - (code % WINDOW) - 1;
        unsigned length = code / WINDOW ? code / WINDOW + SHORT_COPY : *in++ + LONG_COPY;
        while (length--)
            *out++ = *from++;
    }
}

uint32_t workload_pass(void) {
    packed[1 + random_below(8)]++;
    unpack(packed, unpacked, unpacked + SIZE);
    uint32_t sum = 0;
    for (unsigned i = 0; i < SIZE; i += 61)
        sum = digest(sum, unpacked[i]);
    return sum;
}
