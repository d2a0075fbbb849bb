#include "formats/disc/cache.h"

#include <string.h>

const uint8_t *disc_cache_get(DiscCache *cache, uint64_t key, DiscUnpacker *unpack, void *context,
                              Error *error) {
    size_t count = MIN((size_t)DISC_CACHE_SLOTS, DISC_CACHE_BUDGET / cache->block_size), found = 0;
    while (found + 1 < count && cache->slots[found].key != key + 1)
        found++;
    DiscCacheSlot slot = cache->slots[found];
    memmove(cache->slots + 1, cache->slots, found * sizeof slot);
    if (!slot.data)
        slot.data = alloc_zeroed(cache->block_size, 1);
    if (slot.key != key + 1)
        slot.key = unpack(context, key, slot.data, error) ? key + 1 : 0;
    cache->slots[0] = slot;
    return slot.key ? slot.data : NULL;
}

void disc_cache_free(DiscCache *cache) {
    for (size_t i = 0; i < DISC_CACHE_SLOTS; i++)
        free(cache->slots[i].data);
}
