#include "content/pack/program.h"

#include "formats/dol.h"

#include <elf.h>

bool program_is_elf(Bytes file, unsigned machine) {
    if (file.size < sizeof(Elf32_Ehdr) || format_identify(file) != FORMAT_ELF)
        return false;
    uint16_t found = load_be16(file.data + offsetof(Elf32_Ehdr, e_machine));
    return (file.data[EI_DATA] == ELFDATA2MSB ? found : __builtin_bswap16(found)) == machine;
}

/* Segments are in the order of their addresses. */
bool program_flatten(Bytes elf, size_t limit, Program *program, Error *error) {
    Reader header = reader_at(elf, offsetof(Elf32_Ehdr, e_entry));
    *program = (Program){.entry = reader_le32(&header)};
    uint64_t table = reader_le32(&header);
    header = reader_at(elf, offsetof(Elf32_Ehdr, e_phnum));
    bool is_sound = true;
    for (size_t i = 0, count = reader_le32(&header) & 0xFFFF; is_sound && i < count; i++) {
        Reader entry = reader_at(elf, table + i * sizeof(Elf32_Phdr));
        uint32_t type = reader_le32(&entry);
        Reader body = reader_at(elf, reader_le32(&entry));
        uint32_t address = (uint32_t)reader_le64(&entry), size = reader_le32(&entry);
        if (type != PT_LOAD || !size)
            continue;
        program->address = program->image.count ? program->address : address;
        uint64_t offset = address - program->address;
        Bytes bytes = reader_bytes(&body, size);
        is_sound = bytes.size && offset >= program->image.count && offset + size <= limit;
        if (is_sound) {
            buffer_extend(&program->image, offset - program->image.count);
            buffer_append(&program->image, bytes.data, bytes.size);
        }
    }
    return (is_sound && program->image.count) ||
           error_set(error, ERROR_DAMAGED,
                     "the executable is damaged, or does not fit in the console's memory");
}

static bool holds_code(const Executable *program, const ExecutableSegment *segment) {
    array_each(code, &program->code) {
        if (code->address - segment->address < segment->bytes.size)
            return true;
    }
    return false;
}

/* Sections are whole blocks of the cache, so those that share one are joined. */
bool program_make_dol(const Executable *program, ByteBuffer *dol, Error *error) {
    enum {
        TEXT_SECTIONS = 7,
        SECTIONS = 18,
        ADDRESSES = 0x48,
        SIZES = 0x90,
        BSS = 0xD8,
        BLOCK = 32
    };
    buffer_extend(dol, DOL_HEADER_SIZE);
    size_t next[2] = {TEXT_SECTIONS, 0};
    const ExecutableSegment *segment = program->segments.items;
    for (const ExecutableSegment *last = segment + program->segments.count; segment < last;) {
        size_t offset = dol->count;
        uint32_t start = segment->address & -(uint32_t)BLOCK;
        bool is_text = false;
        do {
            buffer_extend(dol, segment->address - start - (dol->count - offset));
            buffer_append(dol, segment->bytes.data, segment->bytes.size);
            is_text |= holds_code(program, segment++);
        } while (segment < last &&
                 segment->address - start <= round_up(dol->count - offset, BLOCK));
        buffer_align(dol, BLOCK);
        if (next[is_text] == (is_text ? TEXT_SECTIONS : SECTIONS))
            return error_set(error, ERROR_UNSUPPORTED, "it has too many segments for a DOL");
        uint8_t *slot = dol->items + 4 * next[is_text]++;
        store_be32(slot, offset);
        store_be32(slot + ADDRESSES, start);
        store_be32(slot + SIZES, dol->count - offset);
    }
    if (program->bss.count) {
        store_be32(dol->items + BSS, program->bss.items->address);
        store_be32(dol->items + BSS + 4, program->bss.items->size);
    }
    store_be32(dol->items + BSS + 8, program->entry);
    return true;
}
