#include "formats/n64_save.h"

#include "base/alloc.h"
#include "formats/n64_rom.h"
#include "formats/rzip.h"

const N64SaveFormat n64_save_formats[N64_SAVE_KINDS] = {
    [N64_EEPROM] = {"eeprom", ".eep", N64_EEPROM_SIZE, false},
    [N64_SRAM] = {"sram", ".sra", N64_SRAM_SIZE, true},
    [N64_FLASH] = {"flash", ".fla", N64_FLASH_SIZE, true},
    [N64_PAKS] = {"paks", ".mpk", 4 * (size_t)N64_PAK_SIZE, false},
};

/* RetroArch's file is all of them in a row. */
static const struct {
    N64SaveKind kind;
    size_t size;
} combined[] = {{N64_EEPROM, N64_EEPROM_SIZE},
                {N64_PAKS, 4 * (size_t)N64_PAK_SIZE},
                {N64_SRAM, N64_SRAM_BANK},
                {N64_FLASH, N64_FLASH_SIZE}};

enum { COMBINED_SIZE = N64_EEPROM_SIZE + 4 * N64_PAK_SIZE + N64_SRAM_BANK + N64_FLASH_SIZE };

/* A pak has 128 pages: its identity, two copies of the table of pages, the notes, and data. */
enum { PAGE = 0x100, NOTES = 3 * PAGE, FIRST_DATA_PAGE = 5, PAGES = 128, PAGE_FREE = 3 };
enum { ID_SIZE = 32, ID_DEVICE = 24, ID_BANKS = 26, ID_SUM = 28, ID_BOTH_SUMS = 0xFFF2 };

static void format_pak(uint8_t *pak, uint8_t serial) {
    static const uint8_t id_blocks[] = {1, 3, 4, 6};
    uint8_t id[ID_SIZE] = {0xFF, 0xFF, 0xFF, 0xFF, serial, [ID_DEVICE + 1] = 1, [ID_BANKS] = 1};
    uint16_t sum = 0;
    for (unsigned at = 0; at < ID_SUM; at += 2)
        sum += load_be16(id + at);
    store_be16(id + ID_SUM, sum);
    store_be16(id + ID_SUM + 2, ID_BOTH_SUMS - sum);
    for (size_t i = 0; i < COUNT_OF(id_blocks); i++)
        memcpy(pak + id_blocks[i] * ID_SIZE, id, ID_SIZE);
    for (uint8_t *table = pak + PAGE; table < pak + NOTES; table += PAGE)
        for (unsigned page = FIRST_DATA_PAGE; page < PAGES; page++)
            table[1] += table[2 * page + 1] = PAGE_FREE;
}

uint8_t *n64_save_create(N64SaveKind kind) {
    size_t size = n64_save_formats[kind].size;
    uint8_t *memory = alloc_zeroed(size, 1);
    if (kind != N64_PAKS)
        return memset(memory, 0xFF, size);
    for (size_t i = 0; i < size / N64_PAK_SIZE; i++)
        format_pak(memory + i * N64_PAK_SIZE, i);
    return memory;
}

static bool is_uniform(const uint8_t *bytes, size_t size) {
    return !memcmp(bytes, bytes + 1, size - 1);
}

static bool was_written(N64SaveKind kind, Bytes memory) {
    if (kind != N64_PAKS)
        return !is_uniform(memory.data, memory.size);
    for (size_t at = 0; at < memory.size; at += N64_PAK_SIZE)
        if (!is_uniform(memory.data + at + NOTES, N64_PAK_SIZE - NOTES))
            return true;
    return false;
}

static bool take(N64SaveKind kind, Bytes memory, N64Saves *saves, Error *error) {
    const N64SaveFormat *format = &n64_save_formats[kind];
    size_t unit = kind == N64_PAKS ? N64_PAK_SIZE : 4;
    if (!memory.size || memory.size > format->size || memory.size % unit)
        return error_set(error, ERROR_DAMAGED, "%zu bytes is not a size that a %s save has",
                         memory.size, format->foreign);
    if (saves->memories[kind] || !was_written(kind, memory))
        return true;
    saves->memories[kind] = memcpy(n64_save_create(kind), memory.data, memory.size);
    if (format->is_reversed)
        n64_reverse_groups(saves->memories[kind], memory.size, 4);
    return true;
}

static bool take_combined(Bytes file, N64Saves *saves, Error *error) {
    uint8_t *plain = alloc_zeroed(COMBINED_SIZE, 1);
    if (rzip_is_first_version(file))
        file = (Bytes){plain, rzip_unpack(file, plain, COMBINED_SIZE) ? COMBINED_SIZE : 0};
    bool done = file.size == COMBINED_SIZE ||
                error_set(error, ERROR_DAMAGED,
                          "this is not RetroArch's save of a Nintendo 64 game, which has %d bytes",
                          COMBINED_SIZE);
    Reader reader = reader_at(file, 0);
    for (size_t i = 0; done && i < COUNT_OF(combined); i++)
        done = take(combined[i].kind, reader_bytes(&reader, combined[i].size), saves, error);
    free(plain);
    return done;
}

bool n64_save_read_foreign(Bytes file, const char *ending, N64Saves *saves, Error *error) {
    if (!strcasecmp(ending, ".srm"))
        return take_combined(file, saves, error);
    for (N64SaveKind kind = 0; kind < N64_SAVE_KINDS; kind++)
        if (!strcasecmp(ending, n64_save_formats[kind].foreign))
            return take(kind, file, saves, error);
    return error_set(error, ERROR_FOREIGN,
                     "a Nintendo 64 game imports a .eep, .sra, .fla, .mpk or .srm file");
}
