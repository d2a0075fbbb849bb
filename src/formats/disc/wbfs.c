/* WBFS, a file system for discs, here in a file with one of them. Its first sector has a byte for
 * each slot that is taken; the second, a copy of the disc's header and a table of its blocks. */
#include "formats/disc/layout.h"
#include "formats/disc/sparse.h"

#include <string.h>

enum { SECTOR_SHIFT = 8, BLOCK_SHIFT = 9, SLOTS = 12, WBFS_HEADER_SIZE = 512 };

bool disc_wbfs_open(DiscStore *store, DiscImage *image, Error *error) {
    uint8_t header[WBFS_HEADER_SIZE];
    if (!disc_store_read(store, 0, header, sizeof header, error))
        return false;
    unsigned sector_shift = header[SECTOR_SHIFT], block_shift = header[BLOCK_SHIFT];
    if (sector_shift < 9 || sector_shift > 15 || block_shift < 15 || block_shift > 30)
        return error_set(error, ERROR_DAMAGED, "the WBFS header is damaged");
    if (!header[SLOTS] || memchr(header + SLOTS + 1, 1, sizeof header - SLOTS - 1))
        return error_set(error, ERROR_UNSUPPORTED,
                         "this WBFS does not hold exactly one disc; copy the game out with wit");

    size_t count = (DISC_DUAL_LAYER_CAPACITY >> block_shift) + 1;
    uint8_t *table = alloc_zeroed(count, 2);
    DiscSparse sparse = {.store = store, .block_size = UINT64_C(1) << block_shift};
    bool done =
        disc_store_read(store, (1U << sector_shift) + WII_HEADER_SIZE, table, count * 2, error);
    for (size_t i = 0; done && i < count; i++)
        array_push(&sparse.blocks, (uint64_t)load_be16(table + 2 * i) << block_shift);
    free(table);
    if (!done || disc_sparse_open(sparse, "wbfs", image, error))
        return done;
    Error cause = *error;
    return error_set(error, cause.kind, "%s, and if it was split, put the .wbf%zu part beside it",
                     cause.message, store->parts.count);
}
