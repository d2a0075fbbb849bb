#include "formats/symbols.h"

#include "base/file.h"
#include "formats/elf.h"
#include "formats/host_elf.h"
#include "formats/symbol_lists.h"

#include <ctype.h>
#include <elf.h>

enum { FILE_LIMIT = 256 << 20, LONGEST_GUESS = 1 << 16 };

void symbols_add(Symbols *symbols, const char *name, Symbol symbol) {
    symbol.name = alloc_printf("%s", name);
    for (char *at = symbol.name; *at; at++)
        if (!isascii(*at) || !isprint(*at))
            *at = '?';
    array_push(&symbols->by_name, symbol);
}

static bool read_elf(Symbols *symbols, Bytes file, Error *error) {
    ElfTables tables = {0};
    bool read = elf_any_tables_parse(file, &tables, error);
    array_each(symbol, &tables.symbols) {
        if (!*symbol->name || symbol->section == SHN_UNDEF || symbol->type > STT_FUNC)
            continue;
        bool in_code = symbol->section < tables.sections.count &&
                       tables.sections.items[symbol->section].flags & SHF_EXECINSTR;
        bool is_label = in_code && symbol->type == STT_NOTYPE && symbol->binding == STB_GLOBAL;
        SymbolKind kind = symbol->type == STT_FUNC ? SYMBOL_FUNCTION
                          : is_label               ? SYMBOL_UNKNOWN
                                                   : SYMBOL_DATA;
        symbols_add(symbols, symbol->name, (Symbol){symbol->value, symbol->size, kind, NULL});
    }
    elf_tables_free(&tables);
    return read;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Symbol *)left)->name, ((const Symbol *)right)->name);
}

/* Of several at one address, the one of which most is known comes first. */
static int by_address(const void *left, const void *right) {
    const Symbol *a = *(const Symbol *const *)left, *b = *(const Symbol *const *)right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    int known = (int)(b->kind + !!b->size) - (int)(a->kind + !!a->size);
    return known ? known : by_name(a, b);
}

static void sort(Symbols *symbols) {
    if (!symbols->by_name.count)
        return;
    qsort(symbols->by_name.items, symbols->by_name.count, sizeof(Symbol), by_name);
    symbols->code.count = 0;
    array_reserve(&symbols->code, symbols->by_name.count);
    const Symbol **code = symbols->code.items;
    size_t count = 0;
    array_each(symbol, &symbols->by_name) {
        if (symbol->kind != SYMBOL_DATA)
            code[count++] = symbol;
    }
    qsort((void *)code, count, sizeof(Symbol *), by_address);
    for (size_t i = 0; i < count; i++)
        if (!i || code[i]->address != code[symbols->code.count - 1]->address)
            code[symbols->code.count++] = code[i];
}

bool symbols_parse(Symbols *symbols, Bytes file, const char *path, Error *error) {
    bool is_elf = file.size >= SELFMAG && !memcmp(file.data, ELFMAG, SELFMAG);
    bool done = is_elf ? read_elf(symbols, file, error) || error_prefix(error, path)
                       : symbol_lists_read(symbols, file, path, error);
    free(symbols->origin);
    symbols->origin = alloc_printf("%s", path);
    sort(symbols);
    return done;
}

bool symbols_load(Symbols *symbols, const char *path, Error *error) {
    Bytes file = {0};
    bool done =
        file_read(path, FILE_LIMIT, &file, error) && symbols_parse(symbols, file, path, error);
    file_free(&file);
    return done;
}

static void read_own_table(Symbols *symbols, Bytes file, Elf64_Shdr table, Elf64_Shdr names) {
    Elf64_Sym symbol;
    for (uint64_t at = 0;
         at < table.sh_size && host_elf_read(file, table.sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        unsigned type = ELF64_ST_TYPE(symbol.st_info);
        uint64_t name = names.sh_offset + symbol.st_name;
        if ((type == STT_FUNC || type == STT_OBJECT) && symbol.st_shndx != SHN_UNDEF &&
            name < file.size)
            symbols_add(symbols, (const char *)file.data + name,
                        (Symbol){symbol.st_value, symbol.st_size,
                                 type == STT_FUNC ? SYMBOL_FUNCTION : SYMBOL_DATA, NULL});
    }
}

bool symbols_load_own(Symbols *symbols, Error *error) {
    Bytes file = {0};
    if (!file_read("/proc/self/exe", INT32_MAX, &file, error))
        return false;
    Elf64_Shdr table, names;
    if (host_elf_section(file, SHT_SYMTAB, &table, &names))
        read_own_table(symbols, file, table, names);
    file_free(&file);
    symbols->are_own = true;
    free(symbols->origin);
    symbols->origin = alloc_printf("%s", program_invocation_short_name);
    sort(symbols);
    return true;
}

void symbols_free(Symbols *symbols) {
    array_each(symbol, &symbols->by_name) free(symbol->name);
    free(symbols->by_name.items);
    free((void *)symbols->code.items);
    free(symbols->origin);
    *symbols = (Symbols){0};
}

bool symbols_find(const Symbols *symbols, const char *name, uint32_t *address, Error *error) {
    const Symbol *all = symbols->by_name.items, key = {.name = (char *)name};
    size_t count = symbols->by_name.count;
    if (!count && !symbols->are_own)
        return error_set(error, ERROR_DAMAGED,
                         "%s is a symbol, so name an ELF file or a list with symbols = FILE in "
                         "port.ini, or with --symbols",
                         name);
    const Symbol *found = count ? bsearch(&key, all, count, sizeof key, by_name) : NULL;
    if (!found)
        return error_set(error, ERROR_DAMAGED, "%s has no symbol %s", symbols->origin, name);
    while (found > all && !by_name(found - 1, &key))
        found--;
    *address = found->address;
    for (; found < all + count && !by_name(found, &key); found++)
        if (found->address != *address)
            return error_set(error, ERROR_DAMAGED,
                             "%s has several symbols called %s; give the address", symbols->origin,
                             name);
    return true;
}

const Symbol *symbols_at(const Symbols *symbols, uint32_t address) {
    size_t low = 0, high = symbols->code.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (symbols->code.items[middle]->address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const Symbol *last = low ? symbols->code.items[low - 1] : NULL;
    return last && address - last->address < (last->size ? last->size : LONGEST_GUESS) ? last
                                                                                       : NULL;
}
