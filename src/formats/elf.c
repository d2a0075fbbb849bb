#include "formats/elf.h"

#include <elf.h>

enum { NAME_LIMIT = 1024 }; /* A function with a longer name goes without. */

/* A field of one of <elf.h>'s structures, from its big-endian bytes. */
#define GET(bytes, type, field) read_field(bytes, offsetof(type, field), sizeof((type){0}.field))

static uint32_t read_field(Bytes bytes, size_t offset, size_t size) {
    Reader reader = reader_at(bytes, offset);
    return size == 1 ? reader_u8(&reader) : size == 2 ? reader_be16(&reader) : reader_be32(&reader);
}

typedef struct Table {
    Bytes bytes;
    size_t entry_size, count;
} Table;

/* Empty past the table's end, so that every field reads as zero. */
static Bytes table_entry(const Table *table, size_t index) {
    Reader reader = reader_at(table->bytes, index * table->entry_size);
    return reader_bytes(&reader, table->entry_size);
}

static bool table_read(Bytes file, uint32_t offset, size_t count, size_t entry_size,
                       const char *what, Table *table, Error *error) {
    *table = (Table){.entry_size = entry_size, .count = count};
    return count == 0 ||
           executable_slice(file, offset, count * entry_size, what, &table->bytes, error);
}

static bool check_header(Bytes file, Error *error) {
    Bytes header;
    if (!executable_slice(file, 0, sizeof(Elf32_Ehdr), "the ELF header", &header, error))
        return false;
    if (header.data[EI_CLASS] != ELFCLASS32 || header.data[EI_DATA] != ELFDATA2MSB ||
        GET(header, Elf32_Ehdr, e_machine) != EM_PPC)
        return error_set(error, ERROR_FOREIGN,
                         "this ELF file is for another processor than the GameCube's PowerPC");
    if (GET(header, Elf32_Ehdr, e_type) != ET_EXEC)
        return error_set(error, ERROR_FOREIGN,
                         "this ELF file is an object or a library; link it into a program first");
    return true;
}

static bool read_segments(Bytes file, Executable *executable, Error *error) {
    Table table;
    if (!table_read(file, GET(file, Elf32_Ehdr, e_phoff), GET(file, Elf32_Ehdr, e_phnum),
                    sizeof(Elf32_Phdr), "the table of segments", &table, error))
        return false;
    bool code_is_known = executable->code.count > 0;
    for (size_t i = 0; i < table.count; i++) {
        Bytes entry = table_entry(&table, i), bytes;
        if (GET(entry, Elf32_Phdr, p_type) != PT_LOAD)
            continue;
        uint32_t address = GET(entry, Elf32_Phdr, p_vaddr), size = GET(entry, Elf32_Phdr, p_filesz);
        uint32_t whole = GET(entry, Elf32_Phdr, p_memsz);
        if (whole > size)
            array_push(&executable->bss, (ExecutableRange){address + size, whole - size});
        if (size == 0)
            continue;
        if (!executable_slice(file, GET(entry, Elf32_Phdr, p_offset), size, "a segment", &bytes,
                              error))
            return false;
        array_push(&executable->segments, (ExecutableSegment){address, bytes});
        if (!code_is_known && GET(entry, Elf32_Phdr, p_flags) & PF_X)
            array_push(&executable->code, (ExecutableRange){address, size});
    }
    return true;
}

/* NULL unless it ends inside the table and is fit to print. */
static const char *read_name(Bytes strings, uint32_t offset) {
    Reader reader = reader_at(strings, offset);
    for (unsigned length = 0; length < NAME_LIMIT; length++) {
        uint8_t letter = reader_u8(&reader);
        if (letter <= ' ' || letter > '~')
            return letter || !length || reader.overrun ? NULL : (const char *)strings.data + offset;
    }
    return NULL;
}

static bool read_section(Bytes file, Bytes section, Bytes *bytes, Error *error) {
    return executable_slice(file, GET(section, Elf32_Shdr, sh_offset),
                            GET(section, Elf32_Shdr, sh_size), "a section", bytes, error);
}

static bool holds_code(Bytes section) {
    uint32_t flags = SHF_ALLOC | SHF_EXECINSTR;
    return GET(section, Elf32_Shdr, sh_type) == SHT_PROGBITS &&
           (GET(section, Elf32_Shdr, sh_flags) & flags) == flags;
}

/* Assembly often leaves its functions untyped, so global labels in code count too. */
static bool is_function(Bytes symbol, const Table *sections) {
    uint32_t info = GET(symbol, Elf32_Sym, st_info);
    return (ELF32_ST_TYPE(info) == STT_FUNC || info == ELF32_ST_INFO(STB_GLOBAL, STT_NOTYPE)) &&
           holds_code(table_entry(sections, GET(symbol, Elf32_Sym, st_shndx)));
}

static bool read_symbols(Bytes file, const Table *sections, Bytes section, Executable *executable,
                         Error *error) {
    Table symbols = {.entry_size = sizeof(Elf32_Sym)};
    Bytes strings, string_section = table_entry(sections, GET(section, Elf32_Shdr, sh_link));
    if (!read_section(file, section, &symbols.bytes, error) ||
        !read_section(file, string_section, &strings, error))
        return false;
    symbols.count = symbols.bytes.size / symbols.entry_size;
    for (size_t i = 0; i < symbols.count; i++) {
        Bytes symbol = table_entry(&symbols, i);
        const char *name = read_name(strings, GET(symbol, Elf32_Sym, st_name));
        if (name && is_function(symbol, sections))
            array_push(&executable->functions,
                       (ExecutableSymbol){GET(symbol, Elf32_Sym, st_value),
                                          GET(symbol, Elf32_Sym, st_size), name});
    }
    return true;
}

/* Sections tell code from constants, which a segment mixes. */
static bool read_sections(Bytes file, Executable *executable, Error *error) {
    Table sections;
    if (!table_read(file, GET(file, Elf32_Ehdr, e_shoff), GET(file, Elf32_Ehdr, e_shnum),
                    sizeof(Elf32_Shdr), "the table of sections", &sections, error))
        return false;
    Bytes symbols = {0};
    for (size_t i = 0; i < sections.count; i++) {
        Bytes section = table_entry(&sections, i);
        if (holds_code(section))
            array_push(&executable->code, (ExecutableRange){GET(section, Elf32_Shdr, sh_addr),
                                                            GET(section, Elf32_Shdr, sh_size)});
        if (GET(section, Elf32_Shdr, sh_type) == SHT_SYMTAB)
            symbols = section;
    }
    return read_symbols(file, &sections, symbols, executable, error);
}

bool elf_parse(Bytes file, Executable *executable, Error *error) {
    executable->entry = GET(file, Elf32_Ehdr, e_entry);
    return check_header(file, error) && read_sections(file, executable, error) &&
           read_segments(file, executable, error);
}
