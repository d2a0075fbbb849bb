/* The start of RAM, as the boot ROM and the apploader leave it. */
#pragma once

#include <dolphin/dvd.h>

typedef struct BootInfo {
    DVDDiskID disc;
    u32 magic, version, memory_size, console_type;
    void *arena_low, *arena_high;
    void *file_table; /* NULL unless a disc was booted. */
    u32 file_table_room;
    u8 unnamed[0xb4];
    void *bi2;
} BootInfo;

#define BOOT_INFO ((BootInfo *)0x80000000)
