#include "formats/symbol_lists.h"

#include "base/text.h"

#include <ctype.h>

static const char blanks[] = " \t";

typedef struct List List;
typedef bool LineReader(List *list, char *line, Error *error);

struct List {
    Symbols *symbols;
    LineReader *read;
    SymbolKind kind; /* Of what the map's section or the TOML array holds. */
    bool in_comment;
};

static char *skip_blanks(char *text) {
    return text + strspn(text, blanks);
}

static void trim_end(char *text) {
    for (size_t length = strlen(text); length && isblank((unsigned char)text[length - 1]);)
        text[--length] = 0;
}

/* One word of hexadecimal digits, and the blanks after it. MIPS tools extend the sign. */
static bool take_hex(char **cursor, uint32_t *value) {
    char *end;
    unsigned long long wide = strtoull(*cursor, &end, 16);
    if (!isxdigit((unsigned char)**cursor) || end - *cursor > 18 || !strchr(" \t;,}", *end) ||
        (wide >> 32 && wide >> 31 != 0x1FFFFFFFF))
        return false;
    *value = wide;
    *cursor = skip_blanks(end);
    return true;
}

static bool is_code_section(const char *name) {
    return !strncasecmp(name, ".text", 5) || !strncasecmp(name, ".init", 5);
}

/* What follows "KEY:" in the comment, or an empty text. */
static const char *attribute(char *comment, const char *key) {
    char *found = strcasestr(comment, key);
    return found ? skip_blanks(found + strlen(key)) : "";
}

/* decomp-toolkit's "main = .text:0x80003100; // type:function size:0x20", and splat's, which has no
 * section. */
static bool read_assignment(List *list, char *line, char *comment, Error *error) {
    char *sign = strrchr(line, '='), *value = skip_blanks(sign + 1), *colon = strchr(value, ':');
    const char *type = attribute(comment, "type:");
    Symbol symbol = {.size = strtoul(attribute(comment, "size:"), NULL, 0)};
    if (!strncasecmp(type, "func", 4))
        symbol.kind = SYMBOL_FUNCTION;
    else if (*type || (colon && !is_code_section(value)))
        symbol.kind = SYMBOL_DATA;
    *sign = 0;
    trim_end(line);
    value = colon ? skip_blanks(colon + 1) : value;
    if (!*line || strchr(line, ';') || !take_hex(&value, &symbol.address) ||
        value[strspn(value, "; \t")])
        return error_set(error, ERROR_DAMAGED,
                         "expected one name and its address, as in main = 0x80003100;");
    symbols_add(list->symbols, line, symbol);
    return true;
}

static bool is_letter_word(const char *text) {
    return (isalpha((unsigned char)text[0]) || text[0] == '?') && isblank((unsigned char)text[1]);
}

/* ADDRESS [SIZE] [LETTER] NAME. Undefined names, and those of files and sections, are passed over.
 */
static bool read_nm(List *list, char *line, Error *error) {
    Symbol symbol = {0};
    if (is_letter_word(line) || line[strlen(line) - 1] == ':' ||
        (*line == '.' && !strpbrk(line, blanks)))
        return true;
    if (!take_hex(&line, &symbol.address) || !*line)
        return error_set(error, ERROR_DAMAGED,
                         "expected a symbol, as in 'main = 0x80003100;' or '80003100 T main'");
    if (isdigit((unsigned char)*line) && strpbrk(line, blanks))
        take_hex(&line, &symbol.size);
    if (is_letter_word(line)) {
        symbol.kind = strchr("TtWw", *line) ? SYMBOL_FUNCTION : SYMBOL_DATA;
        line = skip_blanks(line + 1);
    }
    symbols_add(list->symbols, line, symbol);
    return true;
}

static void blank_block_comments(List *list, char *line) {
    for (char *at = line; *at && (list->in_comment || strncmp(at, "//", 2) != 0); at++) {
        if (!strncmp(at, list->in_comment ? "*/" : "/*", 2)) {
            list->in_comment = !list->in_comment;
            *at++ = ' ';
            *at = ' ';
        } else if (list->in_comment) {
            *at = ' ';
        }
    }
}

static bool read_list(List *list, char *line, Error *error) {
    blank_block_comments(list, line);
    char *comment = strstr(line, "//");
    if (comment)
        *comment++ = 0;
    line = skip_blanks(line);
    trim_end(line);
    if (!*line || *line == ';')
        return true;
    bool assigns = strchr(line, '=') && !(isdigit((unsigned char)*line) && !strchr(line, ';'));
    return assigns ? read_assignment(list, line, comment ? comment : "", error)
                   : read_nm(list, line, error);
}

/* OFFSET SIZE ADDRESS [FILE_OFFSET] [ALIGNMENT] NAME [OBJECT]. Dolphin repeats the address as the
 * offset, and its names may have spaces. */
static bool read_map_row(List *list, char *line, Error *error) {
    Symbol symbol = {.kind = list->kind};
    uint32_t offset, other;
    if (!take_hex(&line, &offset) || !take_hex(&line, &symbol.size) ||
        !take_hex(&line, &symbol.address))
        return error_set(error, ERROR_DAMAGED,
                         "expected an offset, a size, an address and a name, as a map has them");
    while (isdigit((unsigned char)*line) && take_hex(&line, &other)) {
    }
    line[strcspn(line, offset == symbol.address ? "\t" : blanks)] = 0;
    trim_end(line);
    if (*line && *line != '.' && *line != '*') /* Not a section's own row, nor filling. */
        symbols_add(list->symbols, line, symbol);
    return true;
}

static bool read_map(List *list, char *line, Error *error) {
    uint32_t address;
    char *first = line, *second = skip_blanks(line + strcspn(line, blanks)), *end = second;
    if (strcasestr(line, "section layout")) {
        list->kind = is_code_section(line) ? SYMBOL_FUNCTION : SYMBOL_DATA;
    } else if (!strncasecmp(line, "Memory map", 10) || !strncasecmp(line, "Linker gen", 10)) {
        list->kind = SYMBOL_UNKNOWN;
    } else if (list->kind && strcspn(line, blanks) == 8 && take_hex(&first, &address)) {
        return isdigit((unsigned char)*second) ? read_map_row(list, line, error)
                                               : read_nm(list, line, error);
    } else if (!list->kind && strlen(second) == 8 && take_hex(&end, &address)) {
        line[strcspn(line, blanks)] = 0; /* One of the linker's own. */
        symbols_add(list->symbols, line, (Symbol){address, .kind = SYMBOL_DATA});
    }
    return true;
}

/* The value of a key in one of TOML's inline tables, or NULL. */
static char *toml_value(char *table, const char *key) {
    for (char *at = table; (at = strcasestr(at, key)); at++) {
        char *after = skip_blanks(at + strlen(key));
        if ((at == table || strchr(" \t,", at[-1])) && *after == '=')
            return skip_blanks(after + 1);
    }
    return NULL;
}

static bool read_toml_table(List *list, char *table, Error *error) {
    char *name = toml_value(table, "name"), *vram = toml_value(table, "vram");
    const char *size = toml_value(table, "size");
    Symbol symbol = {.size = size ? strtoul(size, NULL, 0) : 0, .kind = list->kind};
    if (!name) /* A relocation. */
        return true;
    char *end = *name == '"' || *name == '\'' ? strchr(name + 1, *name) : NULL;
    if (!end || !vram || strncasecmp(vram, "0x", 2) != 0 || !take_hex(&vram, &symbol.address))
        return error_set(error, ERROR_DAMAGED,
                         "expected a symbol such as { name = \"main\", vram = 0x80000400 }");
    *end = 0;
    symbols_add(list->symbols, name + 1, symbol);
    return true;
}

/* N64Recomp's: each [[section]] has an array of `functions` or of data `symbols`. */
static bool read_toml(List *list, char *line, Error *error) {
    if (!strncasecmp(line, "functions", 9) || !strncasecmp(line, "symbols", 7))
        list->kind = tolower(*line) == 'f' ? SYMBOL_FUNCTION : SYMBOL_DATA;
    for (char *table; (table = strchr(line, '{'));) {
        line = strchr(table, '}');
        if (!line)
            return error_set(error, ERROR_DAMAGED, "the { has no } on its line");
        *line++ = 0;
        if (!read_toml_table(list, table + 1, error))
            return false;
    }
    return true;
}

static bool choose_reader(void *context, char *line, Error *error) {
    List *list = context;
    (void)error;
    if (!strncmp(line, "[[", 2))
        list->read = read_toml;
    else if (!strpbrk(line, "/=") && strcasestr(line, "section layout"))
        list->read = read_map;
    return true;
}

static bool read_line(void *context, char *line, Error *error) {
    List *list = context;
    return list->read(list, line, error);
}

bool symbol_lists_read(Symbols *symbols, Bytes text, const char *path, Error *error) {
    List list = {symbols, .read = read_list};
    return text_each_line(text, path, choose_reader, &list, error) &&
           text_each_line(text, path, read_line, &list, error);
}
