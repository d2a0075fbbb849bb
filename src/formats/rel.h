/* REL files: the modules that GameCube and Wii games link at run time. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"

enum {
    REL_ID = 0x00,
    REL_SECTION_COUNT = 0x0C,
    REL_SECTIONS = 0x10,
    REL_VERSION = 0x1C,
    REL_BSS_SIZE = 0x20,
    REL_RELOCATIONS = 0x24,
    REL_IMPORTS = 0x28,
    REL_IMPORTS_SIZE = 0x2C,
    REL_ENTRY_SECTIONS = 0x30,
    REL_ENTRIES = 0x34,
    REL_ALIGNMENT = 0x40,
    REL_BSS_ALIGNMENT = 0x44,
    REL_KEPT_SIZE = 0x48, /* What follows is not needed once the module is linked. */
    REL_HEADER_SIZE = 0x4C,
};

enum { REL_LAST_VERSION = 3, REL_EXECUTABLE = 1, REL_MAIN_PROGRAM = 0, REL_MOST_SECTIONS = 255 };
/* Tables have rows of this size. These types of relocation join ELF's. */
enum { REL_ROW_SIZE = 8, REL_SKIP = 201, REL_NEXT_SECTION, REL_END };

typedef struct RelSection {
    uint32_t offset, size;
    bool is_code;
} RelSection;

typedef struct RelSections {
    RelSection items[REL_MOST_SECTIONS];
    unsigned count;
} RelSections;

/* Links a copy of the file, as if it lay at `address`. What other modules define is put at the main
 * program's start. False if it is no sound module. */
bool rel_link(Bytes file, uint32_t address, uint8_t *copy, RelSections *sections);
