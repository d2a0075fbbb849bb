/* CISO: a header with a byte for each block that says whether it is stored, then those that are. */
#include "formats/disc/sparse.h"

#include <endian.h>

enum { CISO_HEADER_SIZE = 0x8000, SMALLEST_BLOCK = 0x800 };

typedef struct CisoHeader {
    char magic[4];
    uint32_t block_size; /* Little-endian. */
    uint8_t is_stored[CISO_HEADER_SIZE - 8];
} CisoHeader;

bool disc_ciso_open(DiscStore *store, DiscImage *image, Error *error) {
    CisoHeader header;
    if (!disc_store_read(store, 0, (uint8_t *)&header, sizeof header, error))
        return false;
    DiscSparse sparse = {.store = store, .block_size = le32toh(header.block_size)};
    if (sparse.block_size < SMALLEST_BLOCK) /* The PSP's CSO has the same signature. */
        return error_set(error, ERROR_FOREIGN, "this CISO is damaged, or is of another console");
    for (size_t i = 0; i < sizeof header.is_stored; i++)
        if (header.is_stored[i] > 1)
            return error_set(error, ERROR_DAMAGED, "the CISO's table of blocks is damaged");
    uint64_t place = CISO_HEADER_SIZE;
    for (size_t i = 0; i < sizeof header.is_stored; i++) {
        array_push(&sparse.blocks, header.is_stored[i] ? place : 0);
        place += header.is_stored[i] * sparse.block_size;
    }
    return disc_sparse_open(sparse, "ciso", image, error);
}
