/* A disc in blocks of one size, of which the unused ones are left out, as in CISO and WBFS. */
#pragma once

#include "formats/disc/image.h"

typedef struct DiscSparse {
    DiscStore *store;
    uint64_t block_size;
    ARRAY(uint64_t) blocks; /* Where each lies in the store, or zero if it is left out. */
} DiscSparse;

/* Takes over the blocks, and checks that the store holds them. Neither container records the
 * disc's size, so it is that of a whole disc. */
bool disc_sparse_open(DiscSparse sparse, const char *container, DiscImage *image, Error *error);
