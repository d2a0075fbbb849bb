#include "formats/rel.h"

#include <elf.h>
#include <string.h>

#define ELSEWHERE 0x80003100U

static uint32_t word_at(Bytes file, uint32_t offset) {
    Reader reader = reader_at(file, offset);
    return reader_be32(&reader);
}

static bool read_sections(Bytes file, RelSections *sections) {
    uint32_t version = word_at(file, REL_VERSION);
    sections->count = word_at(file, REL_SECTION_COUNT);
    if (!version || version > REL_LAST_VERSION || sections->count > REL_MOST_SECTIONS)
        return false;
    Reader reader = reader_at(file, word_at(file, REL_SECTIONS));
    for (RelSection *section = sections->items; section < sections->items + sections->count;
         section++) {
        uint32_t place = reader_be32(&reader), size = reader_be32(&reader);
        uint32_t offset = place & ~REL_EXECUTABLE;
        *section = (RelSection){offset, offset ? size : 0, place & REL_EXECUTABLE};
        if ((uint64_t)offset + section->size > file.size ||
            (section->is_code && (offset | size) % 4))
            return false;
    }
    return !reader.overrun;
}

static void relocate(uint8_t *at, unsigned type, uint32_t here, uint32_t target) {
    uint32_t mask = type == R_PPC_REL24 ? 0x03FFFFFC : 0xFFFC;
    if (type == R_PPC_ADDR32)
        store_be32(at, target);
    else if (type == R_PPC_ADDR16_LO)
        store_be16(at, target);
    else if (type == R_PPC_ADDR16_HI || type == R_PPC_ADDR16_HA)
        store_be16(at, (target + (type == R_PPC_ADDR16_HA ? 0x8000 : 0)) >> 16);
    else if (type == R_PPC_REL24 || type == R_PPC_REL14)
        store_be32(at, (load_be32(at) & ~mask) | ((target - here) & mask));
}

/* `*rows` bounds the work, as imports could all name one long list. */
static bool link_import(Reader *list, uint32_t module, uint32_t address, uint8_t *copy,
                        const RelSections *sections, size_t *rows) {
    bool is_own = module == word_at(list->bytes, REL_ID);
    for (uint64_t place = 0; !list->overrun && (*rows)--;) {
        place += reader_be16(list);
        unsigned type = reader_u8(list), section = reader_u8(list);
        uint32_t addend = reader_be32(list);
        uint32_t start = section < sections->count ? sections->items[section].offset : 0;
        if (type == REL_END)
            return true;
        if (type == REL_NEXT_SECTION)
            place = start;
        else if (place + 4 <= list->bytes.size)
            relocate(copy + place, type, address + place,
                     is_own                       ? address + start + addend
                     : module == REL_MAIN_PROGRAM ? addend
                                                  : ELSEWHERE);
    }
    return false;
}

bool rel_link(Bytes file, uint32_t address, uint8_t *copy, RelSections *sections) {
    if (!read_sections(file, sections))
        return false;
    memcpy(copy, file.data, file.size);
    Reader imports = reader_at(file, word_at(file, REL_IMPORTS));
    size_t rows = file.size / REL_ROW_SIZE;
    for (uint32_t left = word_at(file, REL_IMPORTS_SIZE) / REL_ROW_SIZE; left; left--) {
        uint32_t module = reader_be32(&imports);
        Reader list = reader_at(file, reader_be32(&imports));
        if (imports.overrun || !link_import(&list, module, address, copy, sections, &rows))
            return false;
    }
    return true;
}
