/* The memories in which Nintendo 64 games save, and the files in which other emulators keep them.
 */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef enum N64SaveKind { N64_EEPROM, N64_SRAM, N64_FLASH, N64_PAKS, N64_SAVE_KINDS } N64SaveKind;

enum {
    N64_SMALL_EEPROM_SIZE = 0x200,
    N64_EEPROM_SIZE = 0x800,
    N64_SRAM_BANK = 0x8000,
    N64_SRAM_SIZE = 4 * N64_SRAM_BANK,
    N64_FLASH_SIZE = 0x20000,
    N64_PAK_SIZE = 0x8000,
    N64_FOREIGN_SAVE_LIMIT = 1 << 20,
};

typedef struct N64SaveFormat {
    const char *name;    /* Also the ending of ferry's file. */
    const char *foreign; /* The ending of Mupen64Plus's. */
    size_t size;         /* The largest that there is. */
    bool is_reversed;    /* Others keep it in little-endian words. */
} N64SaveFormat;

extern const N64SaveFormat n64_save_formats[N64_SAVE_KINDS];

/* As it is sold: erased, or as four formatted paks. The caller frees it. */
uint8_t *n64_save_create(N64SaveKind kind);

/* Whole memories in the console's byte order, for the caller to free; NULL for none. */
typedef struct N64Saves {
    uint8_t *memories[N64_SAVE_KINDS];
} N64Saves;

/* Adds what one of Mupen64Plus's files or RetroArch's holds, unless that was never written.
 * `ending` is its name's, such as ".eep". */
bool n64_save_read_foreign(Bytes file, const char *ending, N64Saves *saves, Error *error);
