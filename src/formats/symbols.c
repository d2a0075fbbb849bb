#include "formats/symbols.h"

#include "base/text.h"
#include "formats/elf.h"

typedef struct Search {
    const char *name;
    uint32_t address;
    bool found, twice;
} Search;

static void offer(Search *search, const char *name, uint32_t address) {
    if (strcmp(name, search->name) != 0)
        return;
    search->twice |= search->found && address != search->address;
    search->found = true;
    search->address = address;
}

static bool search_line(void *context, char *line, Error *error) {
    (void)error;
    line[strcspn(line, ";")] = 0;
    bool assigns = strchr(line, '=');
    char *rest, *first = strtok_r(line, " \t=:", &rest), *last = NULL, *end;
    for (char *word; (word = strtok_r(NULL, assigns ? " \t=:" : " \t", &rest));)
        last = word;
    if (!last)
        return true;
    uint32_t address = strtoull(assigns ? last : first, &end, 16);
    if (!*end)
        offer(context, assigns ? first : last, address);
    return true;
}

static bool search_elf(Search *search, Bytes file, const char *path, Error *error) {
    ElfTables tables = {0};
    bool read = elf_tables_parse(file, &tables, error) || error_prefix(error, path);
    for (size_t i = 0; read && i < tables.symbols.count; i++)
        offer(search, tables.symbols.items[i].name, tables.symbols.items[i].value);
    elf_tables_free(&tables);
    return read;
}

bool symbols_find(Bytes file, const char *path, const char *name, uint32_t *address, Error *error) {
    Search search = {.name = name};
    bool is_elf = file.size >= 4 && !memcmp(file.data, "\177ELF", 4);
    if (!(is_elf ? search_elf(&search, file, path, error)
                 : text_each_line(file, path, search_line, &search, error)))
        return false;
    *address = search.address;
    if (search.twice)
        return error_set(error, ERROR_DAMAGED, "%s has several symbols called %s; give the address",
                         path, name);
    return search.found || error_set(error, ERROR_DAMAGED, "%s has no symbol %s", path, name);
}
