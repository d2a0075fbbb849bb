/* From the FAT, as the guest has left it, back to files. Nothing on the card is trusted. */
#include "console/sd/volume.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <xxhash.h>

enum { SLOT_FREE = 0xE5, LOWER_CASE_BASE = 0x08, LOWER_CASE_ENDING = 0x10 };

enum { NAME_SIZE = FAT_MOST_PARTS * SLOT_LETTERS * 3 + 1 };

typedef struct Walk {
    SdCard *card;
    HostEntries *entries;
    bool *seen; /* For each cluster, so that no chain is followed twice. */
    const char *folder;

    /* The long name that is being gathered. */
    uint8_t letters[(FAT_MOST_PARTS * SLOT_LETTERS + 1) * 2];
    unsigned part; /* The last that was read, or zero. */
    uint8_t checksum;
} Walk;

static uint32_t next_cluster(const SdCard *card, uint32_t cluster) {
    if (cluster < FAT_FIRST_CLUSTER)
        return FAT_END;
    unsigned size = sd_link_size(card);
    uint64_t offset = (uint64_t)cluster * size;
    const SdBlock *block = map_get(&card->held, 1 + offset / SD_BLOCK);
    uint32_t link = block ? fat_load(block->bytes + offset % SD_BLOCK, size) & FAT_LINK_MASK : 0;
    return card->is_fat16 && link >= (uint16_t)FAT_END ? FAT_END : link;
}

static bool claim(Walk *walk, uint32_t cluster) {
    const SdCard *card = walk->card;
    if (cluster < sd_root_cluster(card) || cluster >= sd_cluster_end(card) || walk->seen[cluster])
        return false;
    walk->seen[cluster] = true;
    return true;
}

static bool read_cluster(SdCard *card, uint32_t cluster, uint8_t to[SD_BLOCK], Error *error) {
    return sd_card_read(card, sd_cluster_block(card, cluster) * SD_BLOCK_SECTORS, SD_BLOCK_SECTORS,
                        to) ||
           error_set(error, ERROR_SYSTEM, "%s: a file in it can no longer be read",
                     card->folder.root);
}

/* A file whose chain is broken is still being written, and is left as the host has it. */
static void follow_file(Walk *walk, HostEntry *file) {
    uint32_t cluster = file->source;
    file->version = file->size;
    for (uint64_t done = 0; done < file->size; done += SD_BLOCK) {
        file->leave = !claim(walk, cluster) || !next_cluster(walk->card, cluster);
        if (file->leave)
            return;
        const SdBlock *block = map_get(&walk->card->held, sd_cluster_block(walk->card, cluster));
        const uint64_t words[] = {cluster, block ? block->version : 0};
        file->version = XXH3_64bits_withSeed(words, sizeof words, file->version);
        cluster = next_cluster(walk->card, cluster);
    }
}

bool sd_fetch_file(void *context, const HostEntry *entry, uint8_t *to, Error *error) {
    uint8_t bytes[SD_BLOCK];
    uint32_t cluster = entry->source;
    for (uint64_t done = 0; done < entry->size; done += SD_BLOCK) {
        if (!read_cluster(context, cluster, bytes, error))
            return false;
        memcpy(to + done, bytes, MIN(entry->size - done, sizeof bytes));
        cluster = next_cluster(context, cluster);
    }
    return true;
}

static void take_part(Walk *walk, const uint8_t *slot) {
    unsigned part = slot[0] & ~SLOT_LAST_PART;
    if (slot[0] & SLOT_LAST_PART) {
        memset(walk->letters, 0, sizeof walk->letters);
        walk->checksum = slot[SLOT_CHECKSUM];
        walk->part = part + 1;
    }
    bool follows = part + 1 == walk->part && walk->checksum == slot[SLOT_CHECKSUM];
    walk->part = follows && part <= FAT_MOST_PARTS ? part : 0;
    for (unsigned i = 0; walk->part && i < SLOT_LETTERS; i++)
        memcpy(walk->letters + 2 * ((part - 1) * SLOT_LETTERS + i), slot + fat_letter_places[i], 2);
}

static char *copy_short(char *to, const uint8_t *from, size_t size, bool lower_case) {
    while (size && from[size - 1] == ' ')
        size--;
    for (size_t i = 0; i < size; i++)
        *to++ = (char)(!isprint(from[i]) ? '_' : lower_case ? tolower(from[i]) : from[i]);
    return to;
}

static void read_name(Walk *walk, const uint8_t *slot, char name[NAME_SIZE]) {
    size_t size = 0;
    while (walk->part == 1 && walk->checksum == fat_checksum(slot) &&
           fat_load(walk->letters + size, 2))
        size += 2;
    char *end =
        name + sd_convert(walk->card->from_card, (Bytes){walk->letters, size}, name, NAME_SIZE - 1);
    if (end == name) {
        end = copy_short(name, slot, SLOT_BASE_SIZE, slot[SLOT_CASE] & LOWER_CASE_BASE);
        if (slot[SLOT_BASE_SIZE] != ' ')
            *end++ = '.';
        end = copy_short(end, slot + SLOT_BASE_SIZE, SLOT_NAME_SIZE - SLOT_BASE_SIZE,
                         slot[SLOT_CASE] & LOWER_CASE_ENDING);
    }
    *end = 0;
}

static bool take_entry(Walk *walk, const uint8_t *slot) {
    char name[NAME_SIZE];
    read_name(walk, slot, name);
    if (!sd_is_name(name, *walk->folder != 0) || strlen(walk->folder) + strlen(name) >= PATH_MAX ||
        walk->entries->count > SD_MOST_FILES)
        return false;
    uint32_t high = walk->card->is_fat16 ? 0 : fat_load(slot + SLOT_CLUSTER_HIGH, 2);
    HostEntry entry = {.path = alloc_printf("%s%s%s", walk->folder, *walk->folder ? "/" : "", name),
                       .is_folder = slot[SLOT_ATTRIBUTES] & FAT_FOLDER,
                       .source = high << 16 | fat_load(slot + SLOT_CLUSTER_LOW, 2)};
    if (!entry.is_folder) {
        entry.size = fat_load(slot + SLOT_FILE_SIZE, 4);
        follow_file(walk, &entry);
    }
    array_push(walk->entries, entry);
    return true;
}

static bool take_slot(Walk *walk, const uint8_t *slot) {
    if (slot[0] != SLOT_FREE && slot[SLOT_ATTRIBUTES] == FAT_LONG_NAME) {
        take_part(walk, slot);
        return true;
    }
    bool sound = slot[0] == SLOT_FREE || slot[0] == '.' || slot[SLOT_ATTRIBUTES] & FAT_LABEL ||
                 take_entry(walk, slot);
    walk->part = 0;
    return sound;
}

static bool damaged(const Walk *walk, Error *error) {
    return error_set(error, ERROR_DAMAGED, "%s/%s: the game has damaged this folder of the SD card",
                     walk->card->folder.root, walk->folder);
}

static bool list_folder(Walk *walk, const char *path, uint32_t cluster, Error *error) {
    uint8_t slots[SD_BLOCK];
    walk->folder = path;
    walk->part = 0;
    for (; cluster < FAT_END; cluster = next_cluster(walk->card, cluster)) {
        if (!claim(walk, cluster))
            return damaged(walk, error);
        if (!read_cluster(walk->card, cluster, slots, error))
            return false;
        for (const uint8_t *slot = slots; slot < slots + sizeof slots; slot += SLOT_SIZE) {
            if (!slot[0])
                return true;
            if (!take_slot(walk, slot))
                return damaged(walk, error);
        }
    }
    return true;
}

bool sd_list_files(SdCard *card, HostEntries *entries, Error *error) {
    if (memcmp(sd_hold_block(card, 0)->bytes + FAT_GEOMETRY, card->geometry + FAT_GEOMETRY,
               FAT_GEOMETRY_END - FAT_GEOMETRY) != 0)
        return error_set(error, ERROR_DAMAGED, "%s: the game has formatted the SD card",
                         card->folder.root);
    Walk walk = {card, entries, .seen = alloc_zeroed(sd_cluster_end(card), sizeof(bool))};
    bool done = list_folder(&walk, "", sd_root_cluster(card), error);
    for (size_t i = 0; done && i < entries->count; i++)
        if (entries->items[i].is_folder)
            done = list_folder(&walk, entries->items[i].path, entries->items[i].source, error);
    free(walk.seen);
    return done;
}
