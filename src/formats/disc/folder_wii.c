/* What a Wii disc has around the volume that an extracted folder holds. */
#include "formats/disc/folder.h"
#include "formats/disc/layout.h"

#include <string.h>

#define SYSTEM_AREA_MAGIC 0xC3F81A8EU
#define TITLE_DISC_GAME 0x00010000U

enum {
    SIGNATURE_RSA_2048 = 0x00010001,
    SIGNED_ISSUER = 0x140,
    TICKET_CONTENT_ACCESS = 0x222, /* A bit for each content. */
    TICKET_CONTENT_ACCESS_SIZE = 0x40,
    TMD_SYSTEM = 0x184,
    TMD_TITLE_ID = 0x18C,
    TMD_TITLE_TYPE = 0x194,
    TMD_GROUP = 0x198,
    TMD_REGION = 0x19C,
    TMD_CONTENT_COUNT = 0x1DE,
    TMD_CONTENT_TYPE = 0x1EA,
    TMD_SIZE = 0x208, /* With one content. */
    DEFAULT_IOS = 58,
    UNRATED = 0x80,

    /* Where things are put: on the disc, and then within the partition. */
    ENTRY_OFFSET = WII_PARTITION_TABLES + 0x20,
    PARTITION_OFFSET = WII_SYSTEM_AREA_SIZE,
    H3_OFFSET = 0x28000,
    DATA_OFFSET = H3_OFFSET + PARTITION_H3_SIZE,
};

DiscRegion disc_folder_wii_region(const DiscFolder *folder) {
    if (folder->parts[DISC_PART_WII_REGION].size)
        return load_be32(folder->parts[DISC_PART_WII_REGION].data);
    static const char *const letters[] = {
        [DISC_REGION_JAPAN] = "JW", [DISC_REGION_AMERICA] = "ENB", [DISC_REGION_EUROPE] = "",
        [DISC_REGION_ANY] = "A",    [DISC_REGION_KOREA] = "KQT",
    };
    uint8_t letter = folder->parts[DISC_PART_HEADER].data[3];
    for (DiscRegion region = 0; letter && region < COUNT_OF(letters); region++)
        if (strchr(letters[region], letter))
            return region;
    return DISC_REGION_EUROPE;
}

/* Returns false if the folder does not have the part. */
static bool copy_part(const DiscFolder *folder, DiscPart part, uint8_t *to) {
    Bytes bytes = folder->parts[part];
    if (bytes.size)
        memcpy(to, bytes.data, bytes.size);
    return bytes.size > 0;
}

static void start_signed(const DiscFolder *folder, uint8_t *to, const char *issuer,
                         unsigned title_id) {
    store_be32(to, SIGNATURE_RSA_2048);
    memcpy(to + SIGNED_ISSUER, issuer, strlen(issuer) + 1);
    store_be32(to + title_id, TITLE_DISC_GAME);
    memcpy(to + title_id + 4, folder->parts[DISC_PART_HEADER].data, 4);
}

static void make_ticket(const DiscFolder *folder, uint8_t *ticket) {
    start_signed(folder, ticket, "Root-CA00000001-XS00000003", TICKET_TITLE_ID);
    memset(ticket + TICKET_CONTENT_ACCESS, 0xFF, TICKET_CONTENT_ACCESS_SIZE);
}

static void make_tmd(const DiscFolder *folder, uint8_t *tmd) {
    start_signed(folder, tmd, "Root-CA00000001-CP00000004", TMD_TITLE_ID);
    store_be64(tmd + TMD_SYSTEM, UINT64_C(1) << 32 | DEFAULT_IOS);
    store_be32(tmd + TMD_TITLE_TYPE, 1);
    memcpy(tmd + TMD_GROUP, folder->parts[DISC_PART_HEADER].data + 4, 2);
    store_be16(tmd + TMD_REGION, folder->region);
    store_be16(tmd + TMD_CONTENT_COUNT, 1);
    store_be16(tmd + TMD_CONTENT_TYPE, 3);
}

static void add_partition_header(const DiscFolder *folder, uint64_t data_size) {
    uint8_t *header = disc_pieces_add_bytes(folder->pieces, PARTITION_OFFSET, H3_OFFSET);
    if (!copy_part(folder, DISC_PART_TICKET, header))
        make_ticket(folder, header);
    size_t tmd_size = folder->parts[DISC_PART_TMD].size;
    if (!copy_part(folder, DISC_PART_TMD, header + PARTITION_HEADER_SIZE)) {
        make_tmd(folder, header + PARTITION_HEADER_SIZE);
        tmd_size = TMD_SIZE;
    }
    size_t certificates = round_up(PARTITION_HEADER_SIZE + tmd_size, 0x20);
    copy_part(folder, DISC_PART_CERTIFICATES, header + certificates);
    store_be32(header + PARTITION_TMD, tmd_size);
    store_be32(header + PARTITION_TMD + 4, PARTITION_HEADER_SIZE >> 2);
    store_be32(header + PARTITION_CERTIFICATES, folder->parts[DISC_PART_CERTIFICATES].size);
    store_be32(header + PARTITION_CERTIFICATES + 4, certificates >> 2);
    store_be32(header + PARTITION_H3, H3_OFFSET >> 2);
    store_be32(header + PARTITION_DATA, DATA_OFFSET >> 2);
    store_be32(header + PARTITION_DATA_SIZE, data_size >> 2);
}

static void add_system_area(const DiscFolder *folder) {
    uint8_t *area = disc_pieces_add_bytes(folder->pieces, 0, WII_SYSTEM_AREA_SIZE);
    if (!copy_part(folder, DISC_PART_WII_HEADER, area))
        memcpy(area, folder->parts[DISC_PART_HEADER].data, WII_HEADER_SIZE);
    area[HEADER_NO_HASHES] = area[HEADER_NO_ENCRYPTION] = 1;
    store_be32(area + WII_PARTITION_TABLES, 1);
    store_be32(area + WII_PARTITION_TABLES + 4, ENTRY_OFFSET >> 2);
    store_be32(area + ENTRY_OFFSET, PARTITION_OFFSET >> 2);
    if (!copy_part(folder, DISC_PART_WII_REGION, area + WII_REGION)) {
        store_be32(area + WII_REGION, folder->region);
        memset(area + WII_REGION + WII_AGE_RATINGS, UNRATED, WII_REGION_SIZE - WII_AGE_RATINGS);
    }
    store_be32(area + WII_SYSTEM_AREA_SIZE - 4, SYSTEM_AREA_MAGIC);
}

void disc_folder_wrap_partition(const DiscFolder *folder) {
    uint64_t data_size = disc_pieces_end(folder->pieces);
    array_each(piece, &folder->pieces->list) piece->offset += PARTITION_OFFSET + DATA_OFFSET;
    add_partition_header(folder, data_size);
    add_system_area(folder);
}
