#include "formats/disc/pieces.h"

#include "base/order.h"
#include "formats/disc/layout.h"

#include <string.h>

void disc_pieces_add_file(DiscPieces *pieces, uint64_t offset, uint64_t size, const char *path) {
    if (size > 0)
        array_push(&pieces->list, (DiscPiece){offset, size, .path = alloc_printf("%s", path)});
}

uint8_t *disc_pieces_add_bytes(DiscPieces *pieces, uint64_t offset, size_t size) {
    uint8_t *bytes = alloc_zeroed(size + 1, 1);
    array_push(&pieces->list, (DiscPiece){offset, size, .bytes = bytes});
    return bytes;
}

void disc_pieces_clear(DiscPieces *pieces) {
    array_each(piece, &pieces->list) {
        free(piece->path);
        free(piece->bytes);
    }
    free(pieces->list.items);
    disc_store_close(&pieces->file);
    *pieces = (DiscPieces){0};
}

bool disc_pieces_sort(DiscPieces *pieces) {
    DiscPiece *list = pieces->list.items;
    qsort(list, pieces->list.count, sizeof *list, order_by_u64);
    for (size_t i = 1; i < pieces->list.count; i++)
        if (list[i - 1].offset + list[i - 1].size > list[i].offset)
            return false;
    return true;
}

uint64_t disc_pieces_end(const DiscPieces *pieces) {
    uint64_t end = 0;
    array_each(piece, &pieces->list) end = MAX(end, piece->offset + piece->size);
    return round_up(end, SECTOR_SIZE);
}

static size_t first_ending_after(const DiscPieces *pieces, uint64_t offset) {
    size_t low = 0, high = pieces->list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const DiscPiece *piece = &pieces->list.items[middle];
        if (piece->offset + piece->size > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool read_file(DiscPieces *pieces, const DiscPiece *piece, uint64_t offset, uint8_t *to,
                      size_t size, Error *error) {
    if (pieces->opened != piece) {
        pieces->opened = NULL;
        disc_store_close(&pieces->file);
        if (!disc_store_add(&pieces->file, piece->path, error))
            return false;
        pieces->opened = piece;
    }
    return disc_store_read(&pieces->file, offset, to, size, error);
}

bool disc_pieces_read(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    DiscPieces *pieces = source;
    memset(to, 0, size);
    for (size_t i = first_ending_after(pieces, offset); i < pieces->list.count; i++) {
        const DiscPiece *piece = &pieces->list.items[i];
        if (piece->offset >= offset + size)
            break;
        uint64_t start = MAX(offset, piece->offset);
        size_t count = MIN(offset + size, piece->offset + piece->size) - start;
        if (piece->bytes)
            memcpy(to + (start - offset), piece->bytes + (start - piece->offset), count);
        else if (!read_file(pieces, piece, start - piece->offset, to + (start - offset), count,
                            error))
            return error_prefix(error, piece->path);
    }
    return true;
}
