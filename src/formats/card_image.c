#include "formats/card_image.h"

#include "base/alloc.h"

#include <string.h>

enum {
    SYSTEM_BLOCKS = 5,
    HEADER_FORMAT_TIME = 0x0C,
    HEADER_MEGABITS = 0x22,
    HEADER_ENCODING = 0x24,

    ENTRY_SIZE = 64, /* In the directory, and at the start of a .gci file. */
    ENTRY_OWNER_SIZE = 6,
    ENTRY_NAME = 0x08,
    ENTRY_NAME_SIZE = 32,
    ENTRY_FIRST_BLOCK = 0x36,
    ENTRY_BLOCKS = 0x38,

    MAP_FREE_BLOCKS = 6,
    MAP_LAST_TAKEN = 8,
    MAP_FREE = 0, /* Otherwise a block's place in the map holds the next block of its file. */
    MAP_END = 0xFFFF,
};

/* The directory and the map are each kept twice, and the copy with the higher counter is current.
 */
typedef struct Table {
    const char *name;
    unsigned first_block;
    unsigned start, size, sums, counter; /* Offsets: what is summed, and where the sums lie. */
} Table;

static const Table header = {"header", 0, 0, 0x1FC, 0x1FC, 0};
static const Table directory = {"directory", 1, 0, 0x1FFC, 0x1FFC, 0x1FFA};
static const Table map = {"block map", 3, 4, 0x1FFC, 0, 4};

static uint32_t sums_of(const Table *table, const uint8_t *block) {
    uint16_t sum = 0, inverse = 0;
    for (unsigned at = table->start; at < table->start + table->size; at += 2) {
        sum += load_be16(block + at);
        inverse += ~load_be16(block + at);
    }
    return (uint32_t)(sum % 0xFFFF) << 16 | inverse % 0xFFFF;
}

static bool is_sound(const Table *table, const uint8_t *block) {
    return load_be32(block + table->sums) == sums_of(table, block);
}

static void seal(const Table *table, uint8_t *block) {
    store_be32(block + table->sums, sums_of(table, block));
}

/* The offset of the current copy; of the first if neither is sound. */
static size_t current(const Table *table, const uint8_t *image) {
    const uint8_t *first = image + table->first_block * CARD_BLOCK, *second = first + CARD_BLOCK;
    int16_t lead =
        (int16_t)(load_be16(second + table->counter) - load_be16(first + table->counter));
    return (is_sound(table, second) && (lead > 0 || !is_sound(table, first)) ? second : first) -
           image;
}

/* Makes both copies from a new version. */
static void commit(const Table *table, uint8_t *image, uint8_t *version) {
    for (unsigned copy = 0; copy < 2; copy++) {
        store_be16(version + table->counter, load_be16(version + table->counter) + 1);
        seal(table, version);
        memcpy(image + (table->first_block + copy) * CARD_BLOCK, version, CARD_BLOCK);
    }
}

static unsigned block_count(const uint8_t *image) {
    return load_be16(image + HEADER_MEGABITS) * (CARD_MEGABIT / CARD_BLOCK);
}

bool card_size_is_valid(size_t size) {
    return size >= 4 * CARD_MEGABIT && size <= CARD_LARGEST && !(size & (size - 1));
}

void card_image_format(uint8_t *image, size_t size, bool japanese) {
    memset(image, 0xFF, size);
    memset(image, 0, HEADER_MEGABITS);
    store_be16(image + HEADER_MEGABITS, size / CARD_MEGABIT);
    store_be16(image + HEADER_ENCODING, japanese);
    /* SRAM's checksum of this id is zero, so it is also right for old libogc, which reads it as a
     * 16-bit number. */
    uint8_t id[CARD_FLASH_ID_SIZE];
    image[0] = card_image_flash_id(image, id);
    seal(&header, image);
    uint8_t block[CARD_BLOCK];
    memset(block, 0xFF, sizeof block);
    commit(&directory, image, block);
    memset(block, 0, sizeof block);
    store_be16(block + MAP_FREE_BLOCKS, block_count(image) - SYSTEM_BLOCKS);
    store_be16(block + MAP_LAST_TAKEN, SYSTEM_BLOCKS - 1);
    commit(&map, image, block);
}

static bool damaged(Error *error, const Table *table) {
    return error_set(error, ERROR_DAMAGED, "the memory card's %s has a wrong checksum",
                     table->name);
}

bool card_image_check(Bytes image, Error *error) {
    bool has_header = image.size >= CARD_BLOCK && is_sound(&header, image.data);
    size_t declared = has_header ? (size_t)block_count(image.data) * CARD_BLOCK : image.size;
    if (declared != image.size)
        return error_set(error, ERROR_DAMAGED, "the memory card is %s: it has %zu bytes, not %zu",
                         image.size < declared ? "cut short" : "too long", image.size, declared);
    if (!card_size_is_valid(image.size))
        return error_set(error, ERROR_DAMAGED, "no memory card has %zu bytes", image.size);
    if (!has_header)
        return damaged(error, &header);
    if (!is_sound(&directory, image.data + current(&directory, image.data)))
        return damaged(error, &directory);
    return is_sound(&map, image.data + current(&map, image.data)) || damaged(error, &map);
}

static uint64_t next_random(uint64_t value) {
    return (value * 1103515245 + 12345) >> 16;
}

/* The header begins with the id, to which formatting has added noise from the time. */
uint8_t card_image_flash_id(const uint8_t *image, uint8_t id[CARD_FLASH_ID_SIZE]) {
    uint64_t noise = load_be64(image + HEADER_FORMAT_TIME);
    uint8_t sum = 0;
    for (unsigned i = 0; i < CARD_FLASH_ID_SIZE; i++) {
        noise = next_random(noise);
        id[i] = image[i] - noise;
        sum += id[i];
        noise = next_random(noise) & 0x7FFF;
    }
    return ~sum;
}

static bool is_empty(const uint8_t *entry) {
    return *entry == 0xFF;
}

bool card_image_read_save(Bytes image, unsigned index, Bytes *save, Error *error) {
    const uint8_t *entry = image.data + current(&directory, image.data) + index * ENTRY_SIZE;
    *save = (Bytes){0};
    if (is_empty(entry))
        return true;
    const uint8_t *links = image.data + current(&map, image.data);
    unsigned blocks = block_count(image.data), count = load_be16(entry + ENTRY_BLOCKS), done = 0;
    uint8_t *data =
        memcpy(alloc_zeroed(ENTRY_SIZE + MIN(count, blocks) * CARD_BLOCK, 1), entry, ENTRY_SIZE);
    unsigned block = load_be16(entry + ENTRY_FIRST_BLOCK);
    for (; done < MIN(count, blocks) && block >= SYSTEM_BLOCKS && block < blocks; done++) {
        memcpy(data + ENTRY_SIZE + done * CARD_BLOCK, image.data + block * CARD_BLOCK, CARD_BLOCK);
        block = load_be16(links + 2 * block);
    }
    if (done != count || block != MAP_END) {
        free(data);
        return error_set(error, ERROR_DAMAGED,
                         "the blocks of the memory card's save %u do not link up", index + 1);
    }
    *save = (Bytes){data, ENTRY_SIZE + count * CARD_BLOCK};
    return true;
}

static bool check_save(Bytes save, Error *error) {
    if (save.size < ENTRY_SIZE || is_empty(save.data) || !load_be16(save.data + ENTRY_BLOCKS))
        return error_set(error, ERROR_DAMAGED, "it does not begin as a .gci save does");
    size_t declared = ENTRY_SIZE + load_be16(save.data + ENTRY_BLOCKS) * CARD_BLOCK;
    if (save.size != declared)
        return error_set(error, ERROR_DAMAGED, "the save is %s: it has %zu bytes, not %zu",
                         save.size < declared ? "cut short" : "too long", save.size, declared);
    return true;
}

static bool is_same_save(const uint8_t *a, const uint8_t *b) {
    return !memcmp(a, b, ENTRY_OWNER_SIZE) &&
           !strncmp((const char *)a + ENTRY_NAME, (const char *)b + ENTRY_NAME, ENTRY_NAME_SIZE);
}

/* Takes the lowest free blocks, last first so that each knows its next, and returns the first. */
static unsigned store_blocks(uint8_t *image, const uint8_t *data, unsigned count,
                             const uint16_t *free_blocks, unsigned free_count) {
    uint8_t links[CARD_BLOCK];
    memcpy(links, image + current(&map, image), sizeof links);
    unsigned next = MAP_END;
    for (unsigned i = count; i--; next = free_blocks[i]) {
        memcpy(image + free_blocks[i] * CARD_BLOCK, data + i * CARD_BLOCK, CARD_BLOCK);
        store_be16(links + 2 * free_blocks[i], next);
    }
    store_be16(links + MAP_FREE_BLOCKS, free_count - count);
    store_be16(links + MAP_LAST_TAKEN, free_blocks[count - 1]);
    commit(&map, image, links);
    return next;
}

bool card_image_add_save(uint8_t *image, Bytes save, bool *added, Error *error) {
    *added = false;
    if (!check_save(save, error))
        return false;
    uint8_t entries[CARD_BLOCK], *place = NULL;
    memcpy(entries, image + current(&directory, image), sizeof entries);
    for (unsigned i = CARD_FILES; i--;) {
        if (is_same_save(entries + i * ENTRY_SIZE, save.data))
            return true;
        if (is_empty(entries + i * ENTRY_SIZE))
            place = entries + i * ENTRY_SIZE;
    }
    const uint8_t *links = image + current(&map, image);
    uint16_t free_blocks[CARD_LARGEST / CARD_BLOCK] = {0};
    unsigned free_count = 0, count = load_be16(save.data + ENTRY_BLOCKS);
    for (unsigned block = SYSTEM_BLOCKS; block < block_count(image); block++)
        if (load_be16(links + 2 * block) == MAP_FREE)
            free_blocks[free_count++] = block;
    if (!place || count > free_count)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the save needs %u blocks, and the memory card has room for %u", count,
                         place ? free_count : 0);
    memcpy(place, save.data, ENTRY_SIZE);
    store_be16(place + ENTRY_FIRST_BLOCK,
               store_blocks(image, save.data + ENTRY_SIZE, count, free_blocks, free_count));
    commit(&directory, image, entries);
    *added = true;
    return true;
}
