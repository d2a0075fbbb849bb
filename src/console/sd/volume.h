/* What the parts of the card share. It has no partitions, and is made of blocks the size of a
 * cluster: one with the boot sector, two copies of the FAT, the root, and the other clusters. */
#pragma once

#include "console/host_folder.h"
#include "console/sd/card.h"

#include <iconv.h>

enum {
    SD_BLOCK = 16 << 10,
    SD_BLOCK_SECTORS = SD_BLOCK / SD_SECTOR,
    SD_SMALL_BLOCKS = (2ULL << 30) / SD_BLOCK, /* The most that a card without SDHC has. */
    SD_MOST_FILES = 200000,
};

enum {
    FAT_FIRST_CLUSTER = 2,
    FAT_LINK_MASK = 0x0FFFFFFF,
    FAT_END = 0x0FFFFFF8, /* A link from here up ends a chain. */
    FAT_GEOMETRY = 0x0B,  /* In the boot sector. */
    FAT_GEOMETRY_END = 0x30,
};

/* A folder is a list of slots. A long name takes some of its own before its file's, last part
 * first. */
enum {
    SLOT_SIZE = 32,
    SLOT_BASE_SIZE = 8,
    SLOT_NAME_SIZE = 11,
    SLOT_ATTRIBUTES = 11,
    SLOT_CASE = 12,
    SLOT_CHECKSUM = 13, /* In a long name's, of the short name. */
    SLOT_CLUSTER_HIGH = 20,
    SLOT_DATE = 24,
    SLOT_CLUSTER_LOW = 26,
    SLOT_FILE_SIZE = 28,
    SLOT_LETTERS = 13,
    SLOT_LAST_PART = 0x40,
    FAT_MOST_PARTS = 20,
};

enum { FAT_LABEL = 0x08, FAT_LONG_NAME = 0x0F, FAT_FOLDER = 0x10, FAT_ARCHIVE = 0x20 };

static const uint8_t fat_letter_places[SLOT_LETTERS] = {1,  3,  5,  7,  9,  14, 16,
                                                        18, 20, 22, 24, 28, 30};

static inline uint8_t fat_checksum(const uint8_t *short_name) {
    uint8_t sum = 0;
    for (unsigned i = 0; i < SLOT_NAME_SIZE; i++)
        sum = (sum << 7 | sum >> 1) + short_name[i];
    return sum;
}

static inline uint32_t fat_load(const uint8_t *at, unsigned size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | at[size];
    return value;
}

static inline void fat_store(uint8_t *at, unsigned size, uint32_t value) {
    for (unsigned i = 0; i < size; i++)
        at[i] = value >> 8 * i;
}

/* One that is held in memory. */
typedef struct SdBlock {
    uint64_t version; /* The number of writes to the card when it was last written. */
    uint8_t bytes[SD_BLOCK];
} SdBlock;

/* Blocks that are read from a file. */
typedef struct SdExtent {
    uint32_t block, size;
    char *path;
} SdExtent;

struct SdCard {
    HostFolder folder;
    bool is_fat16;
    uint32_t blocks;                    /* Of the card, */
    uint32_t volume_blocks, fat_blocks; /* of its file system, and of each FAT. */
    Map held;
    ARRAY(SdExtent) extents; /* In order. */
    const SdExtent *open_extent;
    int open_file;
    uint8_t geometry[FAT_GEOMETRY_END]; /* The boot sector as it was made. */
    iconv_t to_card, from_card;
    uint64_t writes, stored_writes, history;
};

static inline unsigned sd_link_size(const SdCard *card) {
    return card->is_fat16 ? 2 : 4;
}

/* FAT16's root is in no cluster. Ours is one block, which stands where cluster 1 would. */
static inline uint32_t sd_root_cluster(const SdCard *card) {
    return FAT_FIRST_CLUSTER - card->is_fat16;
}

static inline uint32_t sd_cluster_block(const SdCard *card, uint32_t cluster) {
    return 1 + 2 * card->fat_blocks + cluster - sd_root_cluster(card);
}

static inline uint32_t sd_cluster_end(const SdCard *card) {
    return card->volume_blocks - sd_cluster_block(card, 0);
}

/* Brings a block into memory. NULL if its file cannot be read. */
SdBlock *sd_hold_block(SdCard *card, uint32_t index);

/* Returns the result's size in bytes, or zero if the text is not valid or does not fit. */
size_t sd_convert(iconv_t converter, Bytes text, void *to, size_t room);

HostFilter sd_is_name;

/* Lays the folder's entries out on a new card. */
bool sd_format(SdCard *card, Error *error);

/* Lists the files that the card now holds. Each one's `source` is its first cluster. */
bool sd_list_files(SdCard *card, HostEntries *entries, Error *error);
HostFetch sd_fetch_file;
