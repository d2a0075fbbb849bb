/* A lagged Fibonacci generator: each word is the exclusive or of those 32 and 521 before it. */
#include "formats/disc/junk.h"

#include "base/alloc.h"

#include <string.h>

enum { SHORT_LAG = 32, LONG_LAG = 521, SEED_WORDS = DISC_JUNK_SEED_SIZE / 4, WARM_UP_ROUNDS = 4 };

static void advance(uint32_t words[LONG_LAG]) {
    for (size_t i = 0; i < SHORT_LAG; i++)
        words[i] ^= words[i + LONG_LAG - SHORT_LAG];
    for (size_t i = SHORT_LAG; i < LONG_LAG; i++)
        words[i] ^= words[i - SHORT_LAG];
}

void disc_junk_fill(const uint8_t *seed, uint64_t offset, uint8_t *to, size_t size) {
    uint32_t words[LONG_LAG];
    for (size_t i = 0; i < SEED_WORDS; i++)
        words[i] = load_be32(seed + 4 * i);
    for (size_t i = SEED_WORDS; i < LONG_LAG; i++)
        words[i] = words[i - SEED_WORDS] << 23 ^ words[i - SEED_WORDS + 1] >> 9 ^ words[i - 1];
    /* A word's second byte is taken from two bits higher up. That, and the order of its bytes,
     * commute with exclusive or, so the words are put into their final form once. */
    for (size_t i = 0; i < LONG_LAG; i++)
        store_be32(&words[i], (words[i] & 0xFF00FFFF) | (words[i] >> 2 & 0x00FF0000));
    size_t start = offset % DISC_JUNK_PERIOD + WARM_UP_ROUNDS * sizeof words;
    while (size > 0) {
        for (; start >= sizeof words; start -= sizeof words)
            advance(words);
        size_t count = MIN(size, sizeof words - start);
        memcpy(to, (const uint8_t *)words + start, count);
        start += count, to += count, size -= count;
    }
}
