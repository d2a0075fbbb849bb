#include "content/rel.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/order.h"
#include "formats/elf.h"
#include "formats/rel.h"

#include <elf.h>
#include <string.h>

enum { ALIGNMENT = 32, IMPORTS = 2 };

typedef struct Relocation {
    bool is_own; /* Its target is in the module, not in the main program. */
    uint32_t section, offset;
    uint8_t type, target_section;
    uint32_t target;
} Relocation;

typedef struct Maker {
    ElfTables object, program;
    ARRAY(Relocation) relocations;
    ByteBuffer file;
    Error *error;
} Maker;

/* Adds zeros, and returns where they begin. */
static uint32_t extend(Maker *maker, size_t size) {
    buffer_extend(&maker->file, size);
    return (uint32_t)(maker->file.count - size);
}

static void put(Maker *maker, size_t offset, size_t word) {
    store_be32(maker->file.items + offset, (uint32_t)word);
}

static const ElfSymbol *find_definition(const ElfTables *tables, const char *name) {
    array_each(symbol, &tables->symbols) {
        if (symbol->binding != STB_LOCAL && symbol->section != SHN_UNDEF &&
            strcmp(symbol->name, name) == 0)
            return symbol;
    }
    return NULL;
}

static bool is_loaded(const ElfTables *tables, uint32_t index) {
    return index < tables->sections.count && tables->sections.items[index].flags & SHF_ALLOC;
}

static bool add_sections(Maker *maker) {
    size_t count = maker->object.sections.count;
    if (count > REL_MOST_SECTIONS)
        return error_set(maker->error, ERROR_UNSUPPORTED, "a module has at most %d sections",
                         REL_MOST_SECTIONS);
    put(maker, REL_SECTION_COUNT, count);
    uint32_t table = extend(maker, count * REL_ROW_SIZE);
    put(maker, REL_SECTIONS, table);
    for (uint32_t i = 0; i < count; i++) {
        const ElfSection *section = &maker->object.sections.items[i];
        if (!is_loaded(&maker->object, i))
            continue;
        bool is_bss = section->type == SHT_NOBITS;
        if (section->alignment > ALIGNMENT ||
            (is_bss && load_be32(maker->file.items + REL_BSS_SIZE)))
            return error_set(maker->error, ERROR_UNSUPPORTED,
                             "a module has one BSS section, and none aligned beyond %d bytes",
                             ALIGNMENT);
        put(maker, table + i * REL_ROW_SIZE + 4, section->size);
        if (is_bss) {
            put(maker, REL_BSS_SIZE, section->size);
            continue;
        }
        buffer_align(&maker->file, ALIGNMENT);
        uint32_t offset = extend(maker, section->size);
        memcpy(maker->file.items + offset, section->bytes.data, section->size);
        put(maker, table + i * REL_ROW_SIZE,
            offset | (section->flags & SHF_EXECINSTR ? REL_EXECUTABLE : 0));
    }
    return true;
}

static void add_entry_points(Maker *maker) {
    static const char *const names[] = {"_prolog", "_epilog", "_unresolved"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ElfSymbol *symbol = find_definition(&maker->object, names[i]);
        if (symbol) {
            maker->file.items[REL_ENTRY_SECTIONS + i] = (uint8_t)symbol->section;
            put(maker, REL_ENTRIES + 4 * i, symbol->value);
        }
    }
}

/* The bytes that a type changes, or zero if modules do not have it. */
static unsigned width_of(unsigned type) {
    static const uint8_t widths[] = {
        [R_PPC_ADDR32] = 4,    [R_PPC_ADDR16_LO] = 2, [R_PPC_ADDR16_HI] = 2,
        [R_PPC_ADDR16_HA] = 2, [R_PPC_REL24] = 4,     [R_PPC_REL14] = 4};
    return type < COUNT_OF(widths) ? widths[type] : 0;
}

static bool read_relocation(Maker *maker, uint32_t section, Reader *reader) {
    uint32_t offset = reader_be32(reader), info = reader_be32(reader), addend = reader_be32(reader);
    uint8_t type = ELF32_R_TYPE(info) == R_PPC_PLTREL24 ? R_PPC_REL24 : ELF32_R_TYPE(info);
    if (!width_of(type))
        return error_set(maker->error, ERROR_UNSUPPORTED,
                         "modules have no relocation of type %u; compile with -fno-pic", type);
    if (reader->overrun || ELF32_R_SYM(info) >= maker->object.symbols.count ||
        (uint64_t)offset + width_of(type) > maker->object.sections.items[section].size)
        return error_set(maker->error, ERROR_DAMAGED, "a relocation lies outside its tables");
    const ElfSymbol *wanted = &maker->object.symbols.items[ELF32_R_SYM(info)];
    bool is_own = is_loaded(&maker->object, wanted->section);
    const ElfSymbol *symbol = is_own ? wanted : find_definition(&maker->program, wanted->name);
    if (!symbol)
        return error_set(maker->error, ERROR_DAMAGED,
                         "the module needs '%.100s', which the main program does not have",
                         wanted->name);
    array_push(&maker->relocations,
               (Relocation){is_own, section, offset, type, is_own ? (uint8_t)symbol->section : 0,
                            symbol->value + addend});
    return true;
}

static int compare_places(const void *first, const void *second) {
    const Relocation *a = first, *b = second;
    return ORDER(a->section, b->section) ?: ORDER(a->offset, b->offset);
}

static bool read_relocations(Maker *maker) {
    array_each(section, &maker->object.sections) {
        if (section->type != SHT_RELA || !is_loaded(&maker->object, section->info))
            continue;
        for (Reader reader = reader_at(section->bytes, 0); reader.position < section->size;)
            if (!read_relocation(maker, section->info, &reader))
                return false;
    }
    if (maker->relocations.count)
        qsort(maker->relocations.items, maker->relocations.count, sizeof(Relocation),
              compare_places);
    return true;
}

static void add_row(Maker *maker, uint32_t distance, unsigned type, unsigned section,
                    uint32_t addend) {
    uint32_t row = extend(maker, REL_ROW_SIZE);
    put(maker, row, distance << 16 | type << 8 | section);
    put(maker, row + 4, addend);
}

/* Each row gives its place as a 16-bit distance from the last. */
static void add_import(Maker *maker, uint32_t entry, uint32_t id) {
    put(maker, entry, id);
    put(maker, entry + 4, maker->file.count);
    uint32_t section = SHN_UNDEF, place = 0;
    array_each(next, &maker->relocations) {
        if (next->is_own != (id != REL_MAIN_PROGRAM))
            continue;
        if (next->section != section) {
            section = next->section;
            place = 0;
            add_row(maker, 0, REL_NEXT_SECTION, section, 0);
        }
        for (; next->offset - place > UINT16_MAX; place += UINT16_MAX)
            add_row(maker, UINT16_MAX, REL_SKIP, 0, 0);
        add_row(maker, next->offset - place, next->type, next->target_section, next->target);
        place = next->offset;
    }
    add_row(maker, 0, REL_END, 0, 0);
}

static bool make(Maker *maker, uint32_t id) {
    if (maker->object.type != ET_REL || maker->program.type != ET_EXEC)
        return error_set(maker->error, ERROR_FOREIGN,
                         "a module is made from a relocatable ELF file and a linked one");
    extend(maker, REL_HEADER_SIZE);
    put(maker, REL_ID, id);
    put(maker, REL_VERSION, REL_LAST_VERSION);
    put(maker, REL_ALIGNMENT, ALIGNMENT);
    put(maker, REL_BSS_ALIGNMENT, ALIGNMENT);
    if (!add_sections(maker) || !read_relocations(maker))
        return false;
    add_entry_points(maker);
    buffer_align(&maker->file, 4);
    uint32_t imports = extend(maker, (size_t)IMPORTS * REL_ROW_SIZE);
    put(maker, REL_IMPORTS, imports);
    put(maker, REL_IMPORTS_SIZE, maker->file.count - imports);
    put(maker, REL_RELOCATIONS, maker->file.count);
    put(maker, REL_KEPT_SIZE, maker->file.count);
    add_import(maker, imports, id);
    add_import(maker, imports + REL_ROW_SIZE, REL_MAIN_PROGRAM);
    return true;
}

bool rel_create(Bytes object, Bytes program, uint32_t id, Bytes *module, Error *error) {
    Maker maker = {.error = error};
    bool done = elf_tables_parse(object, &maker.object, error) &&
                elf_tables_parse(program, &maker.program, error) && make(&maker, id);
    if (done)
        *module = (Bytes){maker.file.items, maker.file.count};
    else
        free(maker.file.items);
    free(maker.relocations.items);
    elf_tables_free(&maker.object);
    elf_tables_free(&maker.program);
    return done;
}
