#include "console/wii/system_files.h"

#include "base/crc16.h"
#include "console/wii/wii.h"

#include <stdio.h>
#include <string.h>

typedef struct Market {
    const char *area, *game, *code;
    uint8_t country;
} Market;

static const Market *market_of(const ConsoleOptions *options) {
    static const Market japan = {"JPN", "JP", "LJF", 1}, america = {"USA", "US", "LU", 49},
                        europe = {"EUR", "EU", "LEH", 110}, korea = {"KOR", "KR", "LKM", 136};
    return options->region == CONSOLE_PAL           ? &europe
           : options->language == LANGUAGE_JAPANESE ? &japan
           : options->language == LANGUAGE_KOREAN   ? &korea
                                                    : &america;
}

/* SYSCONF */

enum { SYSCONF_SIZE = 0x4000, MAGIC_SIZE = 4 };

typedef enum ItemType { BIG_ARRAY = 1, SMALL_ARRAY, BYTE, SHORT, LONG, LONG_LONG, BOOL } ItemType;

/* A number, or an array of `value` bytes that begins with `start`. */
typedef struct Item {
    const char *name;
    ItemType type;
    uint32_t value;
    Bytes start;
} Item;

static uint8_t *put_number(uint8_t *at, uint64_t value, unsigned size) {
    while (size--)
        *at++ = value >> 8 * size;
    return at;
}

/* Lengths are stored less one. */
static uint8_t *put_item(uint8_t *at, const Item *item) {
    static const uint8_t sizes[] = {
        [BIG_ARRAY] = 2, [SMALL_ARRAY] = 1, [BYTE] = 1, [LONG] = 4, [BOOL] = 1};
    bool is_array = item->type <= SMALL_ARRAY;
    *at++ = item->type << 5 | (strlen(item->name) - 1);
    at = mempcpy(at, item->name, strlen(item->name));
    at = put_number(at, item->value - is_array, sizes[item->type]);
    if (item->start.size)
        memcpy(at, item->start.data, item->start.size);
    return is_array ? at + item->value : at;
}

/* A count, then the remotes that are paired, then those that were last connected. */
enum { PAIRED = 10, CONNECTED = 6, ADDRESS_SIZE = 6, PAIRING_SIZE = ADDRESS_SIZE + 0x40 };
enum { PAIRINGS_SIZE = 1 + (PAIRED + CONNECTED) * PAIRING_SIZE };

static void list_remotes(uint8_t pairings[PAIRINGS_SIZE]) {
    static const char name[] = "Nintendo RVL-CNT-01";
    pairings[0] = WII_REMOTES;
    for (unsigned i = 0; i < WII_REMOTES; i++) {
        uint8_t *paired = pairings + 1 + i * PAIRING_SIZE;
        memcpy(put_number(paired, wii_remote_address(i), ADDRESS_SIZE), name, sizeof name);
        memcpy(paired + PAIRED * PAIRING_SIZE, paired, PAIRING_SIZE);
    }
}

static uint8_t language_number(Language language) {
    enum { KOREAN = 9 };
    return language == LANGUAGE_KOREAN
               ? KOREAN
               : (language ? language : LANGUAGE_ENGLISH) - LANGUAGE_JAPANESE;
}

static void write_sysconf(const ConsoleOptions *options, uint8_t *file) {
    static const uint8_t nickname[] = {0, 'f', 0, 'e', 0, 'r', 0, 'r', 0, 'y', [21] = 5};
    static const uint8_t parental[] = {0, 4, 20}; /* Off, and no limit on age. */
    uint8_t pairings[PAIRINGS_SIZE] = {0};
    list_remotes(pairings);
    const Item items[] = {
        {"BT.DINF", BIG_ARRAY, sizeof pairings, {pairings, sizeof pairings}},
        {"BT.CDIF", BIG_ARRAY, .value = 0x205}, /* Remotes that are guests. */
        {"BT.SENS", LONG, .value = 3},
        {"BT.BAR", BYTE, .value = 1}, /* The sensor bar is above the screen. */
        {"BT.SPKV", BYTE, .value = 0x58},
        {"BT.MOT", BYTE, .value = 1},
        {"IPL.AR", BYTE, .value = options->widescreen},
        {"IPL.E60", BYTE, .value = !options->only_50_hertz},
        {"IPL.LNG", BYTE, .value = language_number(options->language)},
        {"IPL.SADR", BIG_ARRAY, 0x1008, {&market_of(options)->country, 1}},
        {"IPL.NIK", SMALL_ARRAY, sizeof nickname, {nickname, sizeof nickname}},
        {"IPL.PC", SMALL_ARRAY, 0x4A, {parental, sizeof parental}},
        {"IPL.IDL", SMALL_ARRAY, .value = 2}, /* No stand-by connection. */
        {"IPL.CB", LONG, .value = 0},         /* What to add to the calendar clock. */
        {"IPL.DH", BYTE, .value = 0},         /* The picture's offset. */
        {"IPL.PGS", BYTE, .value = 0},        /* Progressive scan. */
        {"IPL.SSV", BYTE, .value = 0},        /* The screen saver. */
        {"IPL.SND", BYTE, .value = 1},        /* Stereo. */
        {"IPL.UPT", BYTE, .value = 2},
        {"IPL.CD", BOOL, .value = 1}, /* The first-time questions have been answered. */
        {"IPL.CD2", BOOL, .value = 1},
        {"IPL.EULA", BOOL, .value = 0},
        {"NET.WCFG", LONG, .value = 0},
        {"NET.CTPC", LONG, .value = 0},
        {"WWW.RST", BOOL, .value = 0},
        {"MPLS.MOVIE", BOOL, .value = 1}, /* The film about MotionPlus has been seen. */
    };
    uint8_t *offsets = put_number(mempcpy(file, "SCv0", MAGIC_SIZE), COUNT_OF(items), 2);
    uint8_t *at = offsets + 2 * (COUNT_OF(items) + 1);
    for (const Item *item = items; item < items + COUNT_OF(items); item++) {
        offsets = put_number(offsets, at - file, 2);
        at = put_item(at, item);
    }
    put_number(offsets, at - file, 2);
    mempcpy(file + SYSCONF_SIZE - MAGIC_SIZE, "SCed", MAGIC_SIZE);
}

/* setting.txt */

enum { SETTING_SIZE = 0x100, SETTING_SCRAMBLER = 0x73B5DBFA };

static void write_setting(const ConsoleOptions *options, uint8_t *file) {
    const Market *market = market_of(options);
    int length = snprintf((char *)file, SETTING_SIZE,
                          "AREA=%s\r\nMODEL=RVL-001(%s)\r\nDVD=0\r\nMPCH=0x7FFE\r\nCODE=%s\r\n"
                          "SERNO=100000009\r\nVIDEO=%s\r\nGAME=%s\r\n",
                          market->area, market->area, market->code,
                          options->region == CONSOLE_PAL ? "PAL" : "NTSC", market->game);
    uint32_t scrambler = SETTING_SCRAMBLER;
    for (int i = 0; i < length; i++, scrambler = scrambler << 1 | scrambler >> 31)
        file[i] ^= scrambler;
}

/* The Mii database */

enum {
    MII_FILE_SIZE = 0xBE6C0,
    MII_FLAGS = 0x1CEC,
    MII_PARADE = 0x1D00, /* A linked list of visitors, each an id and two links. */
    MII_VISITORS = 10000,
    MII_VISITOR_ID_SIZE = 8,
    MII_CHECKSUM = 0x1F1DE,
};

static void write_miis(const ConsoleOptions *options, uint8_t *file) {
    enum { NO_LINKS = 0x7FFF7FFF };
    (void)options;
    mempcpy(file, "RNOD", MAGIC_SIZE);
    file[MII_FLAGS] = 0x80;
    uint8_t *at = put_number(mempcpy(file + MII_PARADE, "RNHD", MAGIC_SIZE), UINT32_MAX, 4);
    for (unsigned i = 0; i < MII_VISITORS; i++)
        at = put_number(at + MII_VISITOR_ID_SIZE, NO_LINKS, 4);
    store_be16(file + MII_CHECKSUM, crc16(file, MII_CHECKSUM));
}

static const struct {
    const char *path;
    size_t size;
    void (*write)(const ConsoleOptions *options, uint8_t *file);
    bool replaces;
} files[] = {
    {"/shared2/sys/SYSCONF", SYSCONF_SIZE, write_sysconf, true},
    {SYSTEM_FILES_SETTING, SETTING_SIZE, write_setting, true},
    {"/shared2/menu/FaceLib/RFL_DB.dat", MII_FILE_SIZE, write_miis, false},
};

void system_files_create(Wii *wii) {
    static const char *const folders[] = {"/import", "/meta", "/shared1", "/sys", "/ticket"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        nand_put(&wii->nand, folders[i], NULL, true);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!files[i].replaces && nand_find(&wii->nand, files[i].path))
            continue;
        uint8_t *file = alloc_zeroed(files[i].size, 1);
        files[i].write(&wii->gamecube->options, file);
        nand_put(&wii->nand, files[i].path, &(Bytes){file, files[i].size}, true);
        free(file);
    }
}
