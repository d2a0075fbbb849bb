/* The last few blocks that were unpacked. A game that streams music reads at two places in turn. */
#pragma once

#include "formats/disc/image.h"

enum { DISC_CACHE_SLOTS = 4, DISC_CACHE_BUDGET = 96 << 20 };

typedef struct DiscCacheSlot {
    uint8_t *data;
    uint64_t key; /* One more than the block's, or zero. */
} DiscCacheSlot;

/* Set `block_size`, and leave the rest zero. */
typedef struct DiscCache {
    size_t block_size;
    DiscCacheSlot slots[DISC_CACHE_SLOTS]; /* The latest first. */
} DiscCache;

typedef bool DiscUnpacker(void *context, uint64_t key, uint8_t *block, Error *error);

/* The block, valid until the next call; or NULL if it had to be unpacked and that failed. */
const uint8_t *disc_cache_get(DiscCache *cache, uint64_t key, DiscUnpacker *unpack, void *context,
                              Error *error);
void disc_cache_free(DiscCache *cache);
