/* Where things lie on a disc. A Wii disc stores offsets, and some sizes, divided by four. */
#pragma once

#include "base/buffer.h"
#include "formats/disc.h"

#define DISC_SIZE_LIMIT (UINT64_C(9) << 30) /* Some tools round a dual-layer image up. */
#define DISC_WII_MAGIC 0x5D1C9EA3U
#define DISC_GAMECUBE_MAGIC 0xC2339F3DU

enum {
    HEADER_NUMBER = 6,
    HEADER_REVISION = 7,
    HEADER_STREAMS_AUDIO = 8,
    HEADER_WII_MAGIC = 0x18,
    HEADER_GAMECUBE_MAGIC = 0x1C,
    HEADER_TITLE = 0x20,
    HEADER_TITLE_SIZE = 0x40,
    HEADER_NO_HASHES = 0x60,
    HEADER_NO_ENCRYPTION = 0x61,
    HEADER_NKIT = 0x200,
    HEADER_DOL = 0x420,
    HEADER_FST = 0x424,
    HEADER_FST_SIZE = 0x428,
    HEADER_FST_LARGEST_SIZE = 0x42C, /* Among the discs of one game. */
    BI2_REGION = 0x18,
    APPLOADER_ENTRY = 0x10,
    APPLOADER_SIZE = 0x14,
    APPLOADER_TRAILER_SIZE = 0x18,
    FST_ENTRY_SIZE = 12,
    FST_SIZE_LIMIT = 16 << 20,
    FST_DEPTH_LIMIT = 64,
    FST_NAME_LIMIT = 255,

    WII_HEADER_SIZE = 0x100,
    WII_PARTITION_TABLES = 0x40000, /* Four of them, each a count and an offset. */
    WII_REGION = 0x4E000,
    WII_REGION_SIZE = 0x20,
    WII_AGE_RATINGS = 0x10, /* Within the region's block. */
    WII_SYSTEM_AREA_SIZE = 0x50000,

    /* A partition starts with its ticket. */
    TICKET_TITLE_KEY = 0x1BF,
    TICKET_TITLE_ID = 0x1DC,
    TICKET_KEY_INDEX = 0x1F1,
    TICKET_SIZE = 0x2A4,
    PARTITION_TMD = 0x2A4,          /* A size, then an offset. */
    PARTITION_CERTIFICATES = 0x2AC, /* The same. */
    PARTITION_H3 = 0x2B4,
    PARTITION_DATA = 0x2B8,
    PARTITION_DATA_SIZE = 0x2BC,
    PARTITION_HEADER_SIZE = 0x2C0,
    PARTITION_H3_SIZE = 0x18000,
    PARTITION_SIGNED_LIMIT = 1 << 16, /* Of a TMD or a chain of certificates. */

    /* Its data lies in sectors that start with hashes. */
    SECTOR_SIZE = 0x8000,
    SECTOR_HASHES_SIZE = 0x400,
    SECTOR_DATA_SIZE = SECTOR_SIZE - SECTOR_HASHES_SIZE,
};

static inline unsigned disc_shift(bool is_wii) {
    return is_wii ? 2 : 0;
}

static inline uint64_t disc_apploader_size(const uint8_t *header) {
    return (uint64_t)DISC_APPLOADER_HEADER_SIZE + load_be32(header + APPLOADER_SIZE) +
           load_be32(header + APPLOADER_TRAILER_SIZE);
}
