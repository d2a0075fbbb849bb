/* A Nintendo 64 cartridge's ROM, from a file in any of the three byte orders. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum {
    N64_ROM_BOOT_CODE = 0x40,
    N64_ROM_PROGRAM = 0x1000,
    N64_ROM_PROGRAM_SIZE = 1 << 20, /* What Nintendo's boot codes load and check. */
    N64_ROM_LIMIT = 0x0FC00000,     /* The cartridge's part of the address space. */
};

/* In the data of Nintendo's first graphics microcode. */
#define N64_FAST3D_NAME "RSP SW Version: 2.0"

/* As boot code is told it. */
typedef enum N64Video { N64_PAL, N64_NTSC, N64_MPAL, N64_ANY_VIDEO } N64Video;

/* Named for the NTSC part. */
typedef enum N64Lockout {
    N64_CIC_OTHER, /* Boot code that is not Nintendo's. It is made for the 6102. */
    N64_CIC_6101,
    N64_CIC_6102,
    N64_CIC_6103,
    N64_CIC_6105,
    N64_CIC_6106,
    N64_CIC_5101,
    N64_CIC_5167,
} N64Lockout;

typedef struct N64Rom {
    Bytes bytes;       /* Big-endian. A short ROM is filled up with zeros to the program's end. */
    const char *order; /* The file's: "z64", "v64" or "n64". */
    uint64_t hash;     /* Of the contents, whatever their order and padding. */
    char title[21];    /* Printable ASCII. */
    char code[5];      /* Such as "NSME"; empty unless it is four letters and digits. */
    unsigned revision;
    uint32_t entry;
    N64Video video;
    N64Lockout lockout;
    bool large_eeprom; /* Of 16 kilobits, not 4. */
    bool large_sram;   /* It reaches the address where flash memory takes its commands. */
    bool was_repaired; /* The header's checksum was wrong, which the boot code would not pass. */
} N64Rom;

bool n64_rom_parse(Bytes file, N64Rom *rom, Error *error);
void n64_rom_free(N64Rom *rom);

const char *n64_lockout_name(N64Lockout lockout);
/* The number from which the boot code starts its checksum. */
uint8_t n64_lockout_seed(N64Lockout lockout);

/* Puts a ROM, or its start, in the cartridge's own order. Returns the name of the order it had. */
const char *n64_rom_straighten(uint8_t *bytes, size_t size);

/* Reverses each group of `width` bytes, which is 2 or 4 and divides the size. */
void n64_reverse_groups(uint8_t *bytes, size_t size, unsigned width);
