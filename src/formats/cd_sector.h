/* A CD's raw sectors. */
#pragma once

#include "base/bytes.h"

enum {
    CD_SECTOR_SIZE = 2352,
    CD_DATA_SIZE = 2048,
    CD_MODE2_SIZE = 2336, /* From the subheader on. */
    CD_PREGAP = 150,      /* The blocks before a track. */
    CD_MODE = 15,         /* Where the mode is; mode 1's data comes after it. */
    CD_SUBHEADER = 16,    /* Mode 2's file, channel, kind and coding, twice over. */
    CD_MODE2_DATA = 24,
};

/* The bits of a subheader's kind. */
enum {
    CD_VIDEO = 2,
    CD_AUDIO = 4,
    CD_DATA = 8,
    CD_FORM2 = 0x20,
    CD_REAL_TIME = 0x40,
    CD_END = 0x80
};

/* Whether the bytes start with a sector's synchronisation pattern. */
bool cd_sector_recognise(Bytes bytes);

/* Completes a mode 2 sector that has its subheader and data: the pattern, the address of a logical
 * block, the checksum and, in form 1, the error correction. */
void cd_sector_finish(uint8_t sector[CD_SECTOR_SIZE], uint32_t block);

/* A track of data, in sectors of one of the three sizes. */
typedef struct CdTrack {
    Bytes bytes;
    size_t sector_size;
    uint32_t first_block;
    Bytes earlier; /* An earlier session's track, from block 0, at which this one may point. */
} CdTrack;

/* Of a file that is one track, raw or plain. */
CdTrack cd_track_of(Bytes image);
/* As they are stored. These have no data past the end. */
Bytes cd_track_sectors(CdTrack track, uint64_t block, uint64_t count);
/* The 2,048 bytes in one. */
Bytes cd_track_data(CdTrack track, uint64_t block);
