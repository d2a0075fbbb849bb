/* An image that exists only as a list of the host files and the bytes that lie in it. */
#pragma once

#include "formats/disc/image.h"

typedef struct DiscPiece {
    uint64_t offset, size;
    char *path; /* One of these two, owned by the piece. */
    uint8_t *bytes;
} DiscPiece;

/* Zero is an empty image. */
typedef struct DiscPieces {
    ARRAY(DiscPiece) list;
    const DiscPiece *opened; /* The one that `file` has open, if any. */
    DiscStore file;
} DiscPieces;

void disc_pieces_add_file(DiscPieces *pieces, uint64_t offset, uint64_t size, const char *path);
/* Returns `size` zeros, to be filled in. */
uint8_t *disc_pieces_add_bytes(DiscPieces *pieces, uint64_t offset, size_t size);
void disc_pieces_clear(DiscPieces *pieces);

/* To be called before reading. False if two pieces overlap. */
bool disc_pieces_sort(DiscPieces *pieces);
/* Where the last piece ends, rounded up to a sector. */
uint64_t disc_pieces_end(const DiscPieces *pieces);
DiscReader disc_pieces_read;
