#include "formats/n64_rom.h"

#include "base/alloc.h"
#include "formats/format.h"

#include <ctype.h>
#include <xxhash.h>

enum { ENTRY = 0x08, CHECKSUM = 0x10, TITLE = 0x20, CODE = 0x3B, COUNTRY = 0x3E, REVISION = 0x3F };

/* Homebrew with "ED" as its game's letters names its save memory in the revision's upper half. */
enum { DECLARED_SMALL_EEPROM = 1, DECLARED_LARGE_EEPROM = 2, DECLARED_LARGE_SRAM = 6 };

/* A chip is known by the boot code that it passes: here, by the sum of that code's words. */
static const struct {
    const char *name;
    uint8_t seed;
    uint64_t sums[2];
} lockouts[] = {
    [N64_CIC_OTHER] = {"other", 0x3F, {0}},
    [N64_CIC_6101] = {"6101", 0x3F, {0xD0027FDF31, 0xCFFB631223}},
    [N64_CIC_6102] = {"6102", 0x3F, {0xD057C85244}},
    [N64_CIC_6103] = {"6103", 0x78, {0xD6497E414B}},
    [N64_CIC_6105] = {"6105", 0x91, {0x11A49F60E96}},
    [N64_CIC_6106] = {"6106", 0x85, {0xD6D5BE5580}},
    [N64_CIC_5101] = {"5101", 0xAC, {0xA5F80BF620}},
    [N64_CIC_5167] = {"5167", 0xDD, {0x1053BC19870}},
};

/* The cartridges that were made with the larger EEPROM, by the middle letters of their codes. A
 * game asks the chip for its size and may refuse the other one, so this cannot be learnt by
 * watching. */
static const char large_eeproms[][3] = {"3D", "B7", "CW", "CZ", "D2", "D3", "D4", "D6", "DO",
                                        "EP", "EV", "FU", "GC", "GT", "IM", "K4", "M8", "MV",
                                        "MX", "NB", "PD", "PP", "R7", "RZ", "UB", "YS"};

const char *n64_lockout_name(N64Lockout lockout) {
    return lockouts[lockout].name;
}

uint8_t n64_lockout_seed(N64Lockout lockout) {
    return lockouts[lockout].seed;
}

void n64_reverse_groups(uint8_t *bytes, size_t size, unsigned width) {
    for (uint8_t *group = bytes; group < bytes + size; group += width)
        for (unsigned i = 0; i < width / 2; i++) {
            uint8_t byte = group[i];
            group[i] = group[width - 1 - i];
            group[width - 1 - i] = byte;
        }
}

const char *n64_rom_straighten(uint8_t *bytes, size_t size) {
    unsigned width = bytes[1] == 0x80 ? 2 : bytes[3] == 0x80 ? 4 : 0;
    if (width)
        n64_reverse_groups(bytes, size - size % width, width);
    return width == 2 ? "v64" : width ? "n64" : "z64";
}

static N64Lockout find_lockout(const uint8_t *rom) {
    uint64_t sum = 0;
    for (unsigned at = N64_ROM_BOOT_CODE; at < N64_ROM_PROGRAM; at += 4)
        sum += load_be32(rom + at);
    for (N64Lockout i = 0; sum && i < COUNT_OF(lockouts); i++)
        if (sum == lockouts[i].sums[0] || sum == lockouts[i].sums[1])
            return i;
    return N64_CIC_OTHER;
}

/* What the 6102's boot code expects in the header. */
static uint64_t checksum(const uint8_t *program) {
    uint32_t start = 0x5D588B65U * lockouts[N64_CIC_6102].seed + 1;
    uint64_t sum = (uint64_t)start << 32 | start; /* Its carries are above it. */
    uint32_t parity = start, turned_sum = start, mixed = start, crossed = start;
    for (unsigned at = 0; at < N64_ROM_PROGRAM_SIZE; at += 4) {
        uint32_t word = load_be32(program + at);
        uint32_t turned = word << (word & 31) | word >> (-word & 31);
        sum += word;
        parity ^= word;
        turned_sum += turned;
        mixed ^= mixed > word ? turned : (uint32_t)sum ^ word;
        crossed += turned_sum ^ word;
    }
    uint32_t first = sum ^ sum >> 32 ^ parity;
    return (uint64_t)first << 32 | (turned_sum ^ mixed ^ crossed);
}

/* Homebrew takes what it finds, unless it was made with Nintendo's early library, whose microcode
 * gives it away. That knows only the small chip, and keeps the joybus locked if it meets another.
 */
static bool has_large_eeprom(const N64Rom *rom, unsigned declared) {
    if (declared == DECLARED_SMALL_EEPROM || declared == DECLARED_LARGE_EEPROM)
        return declared == DECLARED_LARGE_EEPROM;
    for (size_t i = 0; i < COUNT_OF(large_eeproms); i++)
        if (!memcmp(rom->code + 1, large_eeproms[i], 2))
            return true;
    return (!rom->code[0] || rom->lockout == N64_CIC_OTHER) &&
           !memmem(rom->bytes.data + N64_ROM_PROGRAM, N64_ROM_PROGRAM_SIZE, N64_FAST3D_NAME,
                   strlen(N64_FAST3D_NAME));
}

static N64Video video_of(char country) {
    return !country                         ? N64_ANY_VIDEO
           : strchr("DFHILPSUWXY", country) ? N64_PAL
           : strchr("CEGJKN", country)      ? N64_NTSC
           : country == 'B'                 ? N64_MPAL
                                            : N64_ANY_VIDEO;
}

static void read_header(N64Rom *rom) {
    const char *header = (const char *)rom->bytes.data;
    size_t length = 0;
    while (length < sizeof rom->title - 1 && header[TITLE + length] >= ' ' &&
           header[TITLE + length] <= '~')
        length++;
    while (length && header[TITLE + length - 1] == ' ')
        length--;
    memcpy(rom->title, header + TITLE, length);

    bool declares = !memcmp(header + CODE + 1, "ED", 2), has_code = !declares;
    for (unsigned i = 0; i < sizeof rom->code - 1; i++)
        has_code &= isalnum((uint8_t)header[CODE + i]) != 0;
    memcpy(rom->code, header + CODE, has_code ? sizeof rom->code - 1 : 0);

    unsigned declared = declares ? rom->bytes.data[REVISION] >> 4 : 0;
    rom->revision = declares ? 0 : rom->bytes.data[REVISION];
    rom->entry = load_be32(header + ENTRY);
    rom->video = video_of(header[COUNTRY]);
    rom->lockout = find_lockout(rom->bytes.data);
    rom->large_eeprom = has_large_eeprom(rom, declared);
    rom->large_sram = declared == DECLARED_LARGE_SRAM;
}

static uint64_t hash_contents(Bytes rom) {
    while (rom.size && (rom.data[rom.size - 1] == 0 || rom.data[rom.size - 1] == 0xFF))
        rom.size--;
    return XXH3_64bits(rom.data, rom.size);
}

bool n64_rom_parse(Bytes file, N64Rom *rom, Error *error) {
    if (format_identify(file) != FORMAT_N64_ROM)
        return error_set(error, ERROR_FOREIGN, "this is not a Nintendo 64 ROM");
    if (file.size < N64_ROM_PROGRAM)
        return error_set(error, ERROR_DAMAGED,
                         "the ROM is cut short: it has %zu bytes, and its boot code ends at %d",
                         file.size, N64_ROM_PROGRAM);
    if (file.size > N64_ROM_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "a ROM has at most %d MiB", N64_ROM_LIMIT >> 20);
    size_t size = MAX((file.size + 3) & ~3, (size_t)N64_ROM_PROGRAM + N64_ROM_PROGRAM_SIZE);
    uint8_t *bytes = memcpy(alloc_zeroed(size, 1), file.data, file.size);
    *rom = (N64Rom){{bytes, size}, .order = n64_rom_straighten(bytes, size)};
    rom->hash = hash_contents(rom->bytes);
    read_header(rom);
    if (rom->lockout == N64_CIC_6102) {
        uint64_t expected = checksum(bytes + N64_ROM_PROGRAM);
        rom->was_repaired = load_be64(bytes + CHECKSUM) != expected;
        store_be64(bytes + CHECKSUM, expected);
    }
    return true;
}

void n64_rom_free(N64Rom *rom) {
    free((void *)rom->bytes.data);
    *rom = (N64Rom){0};
}
