#include "formats/disc/sparse.h"

#include "formats/disc/layout.h"

#include <string.h>

static bool read_blocks(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const DiscSparse *sparse = source;
    while (size > 0) {
        uint64_t index = offset / sparse->block_size, start = offset % sparse->block_size;
        uint64_t place = index < sparse->blocks.count ? sparse->blocks.items[index] : 0;
        size_t count = MIN(size, sparse->block_size - start);
        if (!place)
            memset(to, 0, count);
        else if (!disc_store_read(sparse->store, place + start, to, count, error))
            return false;
        offset += count, to += count, size -= count;
    }
    return true;
}

static void close_blocks(void *source) {
    DiscSparse *sparse = source;
    free(sparse->blocks.items);
    free(sparse);
}

bool disc_sparse_open(DiscSparse sparse, const char *container, DiscImage *image, Error *error) {
    while (sparse.blocks.count > 1 && !sparse.blocks.items[sparse.blocks.count - 1])
        sparse.blocks.count--;
    DiscSparse *kept = alloc_zeroed(1, sizeof *kept);
    *kept = sparse;
    *image = (DiscImage){
        .container = container, .source = kept, .read = read_blocks, .close = close_blocks};
    uint8_t magic[4];
    if (!read_blocks(kept, HEADER_WII_MAGIC, magic, sizeof magic, error))
        return false;
    uint64_t last = (sparse.blocks.count - 1) * sparse.block_size;
    uint64_t capacity = disc_capacity(load_be32(magic) == DISC_WII_MAGIC, last + 1);
    image->size = last < capacity ? capacity : last + sparse.block_size;
    uint64_t needed = 0;
    for (size_t i = 0; i < sparse.blocks.count; i++) {
        uint64_t size = MIN(sparse.block_size, image->size - i * sparse.block_size);
        if (sparse.blocks.items[i])
            needed = MAX(needed, sparse.blocks.items[i] + size);
    }
    return disc_store_holds(sparse.store, 0, needed, error);
}
