/* From a folder's entries to a FAT. Each file and folder gets one run of clusters. */
#include "console/sd/volume.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_BLOCKS = (32ULL << 30) / SD_BLOCK, SPARE_BLOCKS = SD_SMALL_BLOCKS / 4 };

/* A driver takes a volume of over 65,524 clusters for FAT32. */
enum { FAT16_BLOCKS = 65520, FAT16_SPARE_BLOCKS = 1024, FAT16_ROOT_SLOTS = SD_BLOCK / SLOT_SIZE };

enum { MOST_SLOTS = 0x10000, DOT_SLOTS = 2 };

/* The first of January 2020, so that a run does not depend on when its files were copied. */
enum { FIXED_DATE = (2020 - 1980) << 9 | 1 << 5 | 1 };

/* The root comes first, and then one for each entry. */
typedef struct Node {
    struct Node *parent;
    uint32_t cluster, clusters;
    uint32_t slots; /* Of a folder: those it needs, and later those that are filled. */
} Node;

typedef struct LongName {
    uint8_t letters[FAT_MOST_PARTS * SLOT_LETTERS * 2];
    unsigned parts; /* Zero if the name is not valid. */
} LongName;

/* A name that does not fill its last part ends with a zero, and is padded with ones. */
static LongName long_name(const SdCard *card, const char *name) {
    LongName result;
    memset(result.letters, 0xFF, sizeof result.letters);
    size_t size =
        sd_convert(card->to_card, bytes_of_text(name), result.letters, sizeof result.letters - 2);
    fat_store(result.letters + size, 2, 0);
    result.parts = (size / 2 + SLOT_LETTERS - 1) / SLOT_LETTERS;
    return result;
}

/* Returns whether the text fits as it is, but for its case. */
static bool fill_short(uint8_t *to, size_t room, const char *text, size_t length) {
    bool fits = length <= room;
    for (size_t i = 0; i < MIN(length, room); i++) {
        bool allowed = isalnum((uint8_t)text[i]) || strchr("!#$%&'()-@^_`{}", text[i]);
        to[i] = allowed ? toupper((uint8_t)text[i]) : '_';
        fits &= allowed;
    }
    return fits;
}

/* One that had to be cut gets a number that is unique in its folder. */
static void write_short_name(uint8_t *slot, const char *name, unsigned number) {
    const char *dot = strrchr(name + 1, '.'), *ending = dot ? dot + 1 : "";
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    memset(slot, ' ', SLOT_NAME_SIZE);
    bool fits = fill_short(slot, SLOT_BASE_SIZE, name, length);
    fits &=
        fill_short(slot + SLOT_BASE_SIZE, SLOT_NAME_SIZE - SLOT_BASE_SIZE, ending, strlen(ending));
    if (fits && (!dot || *ending))
        return;
    char tail[SLOT_BASE_SIZE * 2];
    size_t tail_length = snprintf(tail, sizeof tail, "~%u", number);
    memcpy(slot + MIN(length, SLOT_BASE_SIZE - tail_length), tail, tail_length);
}

static uint8_t *next_slot(SdCard *card, Node *folder) {
    uint32_t offset = folder->slots++ * SLOT_SIZE;
    uint32_t block = sd_cluster_block(card, folder->cluster + offset / SD_BLOCK);
    return sd_hold_block(card, block)->bytes + offset % SD_BLOCK;
}

static void write_slot(uint8_t *slot, const void *short_name, bool is_folder, uint32_t cluster,
                       uint32_t size) {
    memcpy(slot, short_name, SLOT_NAME_SIZE);
    slot[SLOT_ATTRIBUTES] = is_folder ? FAT_FOLDER : FAT_ARCHIVE;
    fat_store(slot + SLOT_CLUSTER_HIGH, 2, cluster >> 16);
    fat_store(slot + SLOT_CLUSTER_LOW, 2, cluster);
    fat_store(slot + SLOT_DATE, 2, FIXED_DATE);
    fat_store(slot + SLOT_FILE_SIZE, 4, size);
}

static void write_entry(SdCard *card, const HostEntry *entry, Node *node) {
    LongName name = long_name(card, basename(entry->path));
    uint8_t short_name[SLOT_NAME_SIZE];
    write_short_name(short_name, basename(entry->path), node->parent->slots + 1);
    for (unsigned part = name.parts; part; part--) {
        uint8_t *slot = next_slot(card, node->parent);
        slot[0] = part | (part == name.parts ? SLOT_LAST_PART : 0);
        slot[SLOT_ATTRIBUTES] = FAT_LONG_NAME;
        slot[SLOT_CHECKSUM] = fat_checksum(short_name);
        for (unsigned i = 0; i < SLOT_LETTERS; i++)
            memcpy(slot + fat_letter_places[i], name.letters + 2 * ((part - 1) * SLOT_LETTERS + i),
                   2);
    }
    write_slot(next_slot(card, node->parent), short_name, entry->is_folder, node->cluster,
               entry->size);
    if (entry->is_folder) {
        uint32_t above = node->parent->parent ? node->parent->cluster : 0;
        write_slot(next_slot(card, node), ".          ", true, node->cluster, 0);
        write_slot(next_slot(card, node), "..         ", true, above, 0);
    } else if (entry->size) {
        array_push(&card->extents, (SdExtent){sd_cluster_block(card, node->cluster), entry->size,
                                              alloc_printf("%s", entry->path)});
    }
}

static uint64_t key_of(const char *path, size_t length) {
    uint64_t key = 0;
    for (size_t i = 0; i < length; i++)
        key = (key ^ tolower((uint8_t)path[i])) * 0x100000001B3 + (key >> 32);
    return key;
}

/* Finds each node's parent, and counts the folders' slots. */
static bool link_nodes(const SdCard *card, Node *nodes, Error *error) {
    Map by_path = {0};
    const char *flaw = NULL;
    for (size_t i = 0; i < card->folder.entries.count && !flaw; i++) {
        const HostEntry *entry = &card->folder.entries.items[i];
        const char *path = entry->path, *name = basename(path);
        Node *node = &nodes[i + 1];
        unsigned parts = long_name(card, name).parts;
        node->parent = name == path ? nodes : map_get(&by_path, key_of(path, name - path - 1));
        node->parent->slots += parts + 1;
        uint32_t room = card->is_fat16 && name == path ? FAT16_ROOT_SLOTS - 1 : MOST_SLOTS;
        node->slots = entry->is_folder ? DOT_SLOTS : 0;
        flaw = !parts                                          ? "has a name that is not UTF-8"
               : map_get(&by_path, key_of(path, strlen(path))) ? "differs from another only in case"
               : entry->size > UINT32_MAX                      ? "has 4 GiB or more"
               : node->parent->slots > room                    ? "is one too many in its folder"
                                                               : NULL;
        map_put(&by_path, key_of(path, strlen(path)), node);
        if (flaw)
            error_format(error, ERROR_UNSUPPORTED, "%s/%s: %s, so it cannot be on an SD card",
                         card->folder.root, path, flaw);
    }
    map_clear(&by_path, NULL);
    return !flaw;
}

/* Returns the first cluster that is free. */
static uint64_t place_nodes(const SdCard *card, Node *nodes) {
    uint64_t next = sd_root_cluster(card);
    for (size_t i = 0; i <= card->folder.entries.count; i++) {
        const HostEntry *entry = i ? &card->folder.entries.items[i - 1] : NULL;
        uint64_t size = entry && !entry->is_folder ? entry->size : nodes[i].slots * SLOT_SIZE + 1;
        nodes[i].clusters = (size + SD_BLOCK - 1) / SD_BLOCK;
        nodes[i].cluster = size ? next : 0;
        nodes[i].slots = 0;
        next += nodes[i].clusters;
    }
    return next;
}

static void write_link(SdCard *card, uint32_t cluster, uint32_t link) {
    uint32_t offset = cluster * sd_link_size(card);
    for (unsigned copy = 0; copy < 2; copy++) {
        SdBlock *block = sd_hold_block(card, 1 + copy * card->fat_blocks + offset / SD_BLOCK);
        fat_store(block->bytes + offset % SD_BLOCK, sd_link_size(card), link);
    }
}

typedef struct BootField {
    uint32_t offset, size, value;
} BootField;

static void write_fields(uint8_t *boot, const BootField *fields) {
    for (; fields->size; fields++)
        fat_store(boot + fields->offset, fields->size, fields->value);
}

static void write_boot_sectors(SdCard *card, uint32_t first_free) {
    enum { INFO = SD_SECTOR, COPY = 6 * SD_SECTOR, FIXED_DISK = 0xF8, CODE = 0x1A };
    uint32_t drive = card->is_fat16 ? 0x24 : 0x40, fat = card->fat_blocks * SD_BLOCK_SECTORS;
    const BootField common[] = {
        {0x00, 3, 0x9000EB | (drive + CODE - 2) << 8}, /* A jump. */
        {0x0B, 2, SD_SECTOR},
        {0x0D, 1, SD_BLOCK_SECTORS},
        {0x0E, 2, SD_BLOCK_SECTORS}, /* Before the FATs, */
        {0x10, 1, 2},                /* of which there are two. */
        {0x15, 1, FIXED_DISK},
        {0x18, 2, 63}, /* Sectors in a track, and heads. */
        {0x1A, 2, 255},
        {0x20, 4, card->volume_blocks * SD_BLOCK_SECTORS},
        {drive, 1, 0x80},
        {drive + 2, 1, 0x29}, /* A serial number and the label follow. */
        {drive + 3, 4, 0xFE221},
        {0x1FE, 2, 0xAA55},
        {0},
    };
    const BootField fat16[] = {{0x11, 2, FAT16_ROOT_SLOTS}, {0x16, 2, fat}, {0}};
    const BootField fat32[] = {
        {0x24, 4, fat},
        {0x2C, 4, sd_root_cluster(card)},
        {0x30, 2, INFO / SD_SECTOR},
        {0x32, 2, COPY / SD_SECTOR},
        {INFO, 4, 0x41615252},
        {INFO + 0x1E4, 4, 0x61417272},
        {INFO + 0x1E8, 4, sd_cluster_end(card) - first_free},
        {INFO + 0x1EC, 4, first_free - 1},
        {INFO + 0x1FE, 2, 0xAA55},
        {0},
    };
    uint8_t *boot = sd_hold_block(card, 0)->bytes;
    write_fields(boot, common);
    write_fields(boot, card->is_fat16 ? fat16 : fat32);
    mempcpy(boot + 3, "MSWIN4.1", 8);
    mempcpy(boot + drive + 7, card->is_fat16 ? "NO NAME    FAT16   " : "NO NAME    FAT32   ",
            SLOT_NAME_SIZE + 8);
    if (!card->is_fat16)
        memcpy(boot + COPY, boot, 2 * SD_SECTOR);
    memcpy(card->geometry, boot, sizeof card->geometry);
    write_link(card, 0, (FAT_LINK_MASK & ~0xFF) | FIXED_DISK);
    write_link(card, 1, FAT_LINK_MASK);
}

/* A small card serves programs that know nothing of SDHC, so it grows only when it must. */
static bool size_card(SdCard *card, uint64_t first_free, Error *error) {
    uint64_t blocks = ((first_free + SPARE_BLOCKS) / SD_SMALL_BLOCKS + 1) * SD_SMALL_BLOCKS;
    if (card->is_fat16 ? first_free > FAT16_BLOCKS - FAT16_SPARE_BLOCKS : blocks > MOST_BLOCKS)
        return error_set(error, ERROR_UNSUPPORTED, "%s: too much for an SD card of %s",
                         card->folder.root, card->is_fat16 ? "FAT16, which has 1 GiB" : "32 GiB");
    card->blocks = blocks;
    card->volume_blocks = card->is_fat16 ? FAT16_BLOCKS : blocks;
    card->fat_blocks = (card->volume_blocks * sd_link_size(card) + SD_BLOCK - 1) / SD_BLOCK;
    return true;
}

static bool write_card(SdCard *card, Node *nodes, Error *error) {
    uint64_t first_free = place_nodes(card, nodes);
    if (!size_card(card, first_free, error))
        return false;
    write_boot_sectors(card, first_free);
    for (size_t i = 0; i <= card->folder.entries.count; i++) {
        for (uint32_t at = nodes[i].cluster, end = at + nodes[i].clusters; at < end; at++)
            write_link(card, at, at + 1 < end ? at + 1 : FAT_LINK_MASK);
        if (!i)
            continue;
        const HostEntry *entry = &card->folder.entries.items[i - 1];
        write_entry(card, entry, &nodes[i]);
        card->history = XXH3_64bits_withSeed(entry->path, strlen(entry->path),
                                             card->history + entry->size * 2 + entry->is_folder);
    }
    return true;
}

bool sd_format(SdCard *card, Error *error) {
    Node *nodes = alloc_zeroed(card->folder.entries.count + 1, sizeof *nodes);
    bool done = link_nodes(card, nodes, error) && write_card(card, nodes, error);
    free(nodes);
    return done;
}
