/* Writes a track of ISO 9660 with Joliet, in one pass. Libraries do not keep files at their blocks,
 * and write neither XA's records nor a stream's sectors. */
#pragma once

#include "formats/archives/cdi.h"
#include "formats/listing.h"

/* After the system area come a descriptor for each kind of name, and one that ends them. */
enum { ISO_SYSTEM_BLOCKS = 16, ISO_FIRST_FREE = ISO_SYSTEM_BLOCKS + 3 };

typedef struct IsoVolume {
    const Listing *files; /* As files.h makes one. */
    size_t sector_size;
    uint32_t first_block;
    uint32_t least_blocks; /* Files go to the end of these, where a drive reads fastest. */
    uint64_t most_blocks;
    uint32_t spare_blocks; /* Empty ones at the end. */
    bool is_ps1;           /* Names are short, and kept files stay at their blocks. */

    /* The system area comes from here; so do kept files and the labels, if there is a `plain`. */
    CdTrack old;
    const Asset *holder; /* Of the old track; may be NULL. */
    const Listing *plain;
    const char *system, *label;
    ByteBuffer *descriptors; /* If not NULL, it gets a copy of the volume descriptors. */
} IsoVolume;

/* Gives the count of blocks that it wrote. */
bool iso_write(const IsoVolume *volume, FILE *stream, uint32_t *blocks, Error *error);

/* Any data as sectors, from a block on. */
void iso_put_sectors(Bytes data, uint32_t block, size_t sector_size, FILE *stream);

/* The volume as the track of a CDI, which gives its size and place and is otherwise copied. */
bool iso_write_cdi(IsoVolume volume, const Asset *file, const Cdi *cdi, FILE *stream, Error *error);
