#include "base/log.h"
#include "console/sd/volume.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char previous_folder[] = ".ferry-previous";

bool sd_is_name(const char *name, unsigned depth) {
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '/')
            return false;
    return depth || strcasecmp(name, previous_folder) != 0;
}

size_t sd_convert(iconv_t converter, Bytes text, void *to, size_t room) {
    char *from = (char *)text.data, *end = to;
    return iconv(converter, &from, &text.size, &end, &room) == (size_t)-1 ? 0 : end - (char *)to;
}

static bool open_folder(SdCard *card, const char *folder, Error *error) {
    char *previous = alloc_printf("%s/%s", folder, previous_folder);
    bool done = host_folder_open(&card->folder, folder, previous, sd_is_name, SD_MOST_FILES, error);
    card->folder.keeps_first = true; /* The card goes on reading from it. */
    free(previous);
    return done;
}

SdCard *sd_card_open(const char *folder, bool is_fat16, Error *error) {
    SdCard *card = alloc_zeroed(1, sizeof *card);
    card->to_card = iconv_open("UTF-16LE", "UTF-8");
    card->from_card = iconv_open("UTF-8", "UTF-16LE");
    card->open_file = -1;
    card->is_fat16 = is_fat16;
    card->history = is_fat16; /* A state must not write by the other layout. */
    bool done = (!folder || open_folder(card, folder, error)) && sd_format(card, error);
    host_entries_free(&card->folder.entries);
    if (done && sd_list_files(card, &card->folder.entries, error))
        return card;
    sd_card_close(card);
    return NULL;
}

static bool store(void *context, Error *error) {
    SdCard *card = context;
    if (!card->folder.root || card->stored_writes == card->writes)
        return true;
    HostEntries wanted = {0};
    bool done = sd_list_files(card, &wanted, error) &&
                host_folder_update(&card->folder, &wanted, sd_fetch_file, card, error);
    host_entries_free(&wanted);
    if (done)
        card->stored_writes = card->writes;
    return done;
}

void sd_card_tend(SdCard *card) {
    host_folder_tick(&card->folder, card->writes, store, card);
}

static void close_file(SdCard *card) {
    if (card->open_file >= 0)
        close(card->open_file);
}

void sd_card_close(SdCard *card) {
    if (!card)
        return;
    host_folder_finish(&card->folder, store, card);
    close_file(card);
    iconv_close(card->to_card);
    iconv_close(card->from_card);
    array_each(extent, &card->extents) free(extent->path);
    free(card->extents.items);
    map_clear(&card->held, free);
    host_folder_close(&card->folder);
    free(card);
}

/* Registers */

static bool is_high_capacity(const SdCard *card) {
    return card->blocks > SD_SMALL_BLOCKS;
}

uint32_t sd_card_ocr(const SdCard *card) {
    static const uint32_t ready_at_any_voltage = 0x80FF8000;
    return ready_at_any_voltage | (is_high_capacity(card) ? SD_OCR_HIGH_CAPACITY : 0);
}

uint32_t sd_card_sector(const SdCard *card, uint32_t argument) {
    return is_high_capacity(card) ? argument : argument / SD_SECTOR;
}

static void add_crc7(uint8_t bytes[SD_REGISTER_SIZE]) {
    uint8_t crc = 0;
    for (unsigned i = 0; i < SD_REGISTER_SIZE - 1; i++) {
        crc ^= bytes[i];
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc & 0x80 ? 0x12 : 0);
    }
    bytes[SD_REGISTER_SIZE - 1] = crc | 1;
}

/* 25 MHz, with the basic classes of command. Version 1 says 2 GiB; version 2 counts in 512 KiB. */
void sd_card_csd(const SdCard *card, uint8_t csd[SD_REGISTER_SIZE]) {
    enum { C_SIZE = 6, BLOCKS_IN_UNIT = (512 << 10) / SD_BLOCK };
    static const uint8_t versions[][SD_REGISTER_SIZE] = {
        {0x00, 0x0E, 0x00, 0x32, 0x1B, 0x5A, 0x83, 0xFF, 0xFF, 0xFF, 0xFF, 0x80, 0x0A, 0x80},
        {0x40, 0x0E, 0x00, 0x32, 0x1B, 0x59, 0x00, 0x00, 0x00, 0x00, 0x7F, 0x80, 0x0A, 0x40},
    };
    memcpy(csd, versions[is_high_capacity(card)], SD_REGISTER_SIZE);
    if (is_high_capacity(card))
        store_be32(csd + C_SIZE, card->blocks / BLOCKS_IN_UNIT - 1);
    add_crc7(csd);
}

/* The maker, a name, a revision, a serial number and a date. */
void sd_card_cid(uint8_t cid[SD_REGISTER_SIZE]) {
    static const uint8_t identity[SD_REGISTER_SIZE] = {0,    'S', 'D', 'F', 'E', 'R',  'R', 'Y',
                                                       0x10, 0,   0,   0,   1,   0x01, 0x41};
    memcpy(cid, identity, SD_REGISTER_SIZE);
    add_crc7(cid);
}

/* Sectors */

static int find_block(const void *key, const void *element) {
    const SdExtent *extent = element;
    uint32_t block = *(const uint32_t *)key;
    return block < extent->block ? -1
                                 : (uint64_t)(block - extent->block) * SD_BLOCK >= extent->size;
}

static bool read_file(SdCard *card, const SdExtent *extent, uint64_t offset, uint8_t *to,
                      size_t size) {
    if (card->open_extent != extent || card->open_file < 0) {
        char *path = host_folder_original(&card->folder, extent->path);
        close_file(card);
        card->open_extent = extent;
        card->open_file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        free(path);
    }
    size = offset < extent->size ? MIN(size, extent->size - offset) : 0;
    ssize_t got = card->open_file < 0 ? -1 : pread(card->open_file, to, size, (off_t)offset);
    if (got != (ssize_t)size)
        log_once(LOG_NOTICE, "%s/%s: %s; the game is told that the SD card cannot be read",
                 card->folder.root, extent->path, got < 0 ? strerror(errno) : "it has shrunk");
    return got == (ssize_t)size;
}

static bool read_block(SdCard *card, uint32_t index, uint32_t offset, uint8_t *to, size_t size) {
    const SdBlock *block = map_get(&card->held, index);
    if (block) {
        memcpy(to, block->bytes + offset, size);
        return true;
    }
    const SdExtent *extent = NULL;
    if (card->extents.count)
        extent =
            bsearch(&index, card->extents.items, card->extents.count, sizeof *extent, find_block);
    memset(to, 0, size);
    return !extent ||
           read_file(card, extent, (uint64_t)(index - extent->block) * SD_BLOCK + offset, to, size);
}

SdBlock *sd_hold_block(SdCard *card, uint32_t index) {
    SdBlock *block = map_get(&card->held, index);
    if (block)
        return block;
    block = alloc_zeroed(1, sizeof *block);
    if (!read_block(card, index, 0, block->bytes, SD_BLOCK)) {
        free(block);
        return NULL;
    }
    map_put(&card->held, index, block);
    return block;
}

static bool is_on_card(const SdCard *card, uint32_t sector, uint32_t count) {
    return (uint64_t)sector + count <= (uint64_t)card->blocks * SD_BLOCK_SECTORS;
}

bool sd_card_read(SdCard *card, uint32_t sector, uint32_t count, uint8_t *to) {
    bool done = is_on_card(card, sector, count);
    for (uint32_t step; done && count; count -= step, sector += step, to += step * SD_SECTOR) {
        uint32_t first = sector % SD_BLOCK_SECTORS;
        step = MIN(count, SD_BLOCK_SECTORS - first);
        done = read_block(card, sector / SD_BLOCK_SECTORS, first * SD_SECTOR, to, step * SD_SECTOR);
    }
    return done;
}

uint64_t sd_card_history(const SdCard *card) {
    return card->history;
}

bool sd_card_write(SdCard *card, uint64_t *history, uint32_t sector, uint32_t count,
                   const uint8_t *from) {
    if (*history != card->history) {
        log_once(LOG_NOTICE, "the SD card has changed since this state was saved, so the game may "
                             "not write to it until it mounts the card again");
        return false;
    }
    if (!is_on_card(card, sector, count))
        return false;
    card->history = XXH3_64bits_withSeed(from, (size_t)count * SD_SECTOR, card->history + sector);
    *history = card->history;
    card->writes++;
    for (uint32_t end = sector + count; sector < end; sector++, from += SD_SECTOR) {
        SdBlock *block = sd_hold_block(card, sector / SD_BLOCK_SECTORS);
        if (!block)
            return false;
        memcpy(block->bytes + sector % SD_BLOCK_SECTORS * SD_SECTOR, from, SD_SECTOR);
        block->version = card->writes;
    }
    return true;
}
