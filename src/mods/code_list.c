/* Files of codes: plain lists, Dolphin's game settings, Mupen64Plus's cheat file, and GCT. A code
 * that cannot run, as one with a value left to fill in, is refused only if it is on. */
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/hex.h"
#include "formats/n64_rom.h"
#include "mods/internal.h"

#include <ctype.h>

enum { NAME_LIMIT = 200 };

static const char blanks[] = " \t", separators[] = " \t:";
static const uint8_t gct_start[CODE_LINE] = {0x00, 0xD0, 0xC0, 0xDE, 0x00, 0xD0, 0xC0, 0xDE};

typedef struct Entry {
    Code code;
    unsigned line; /* Of its name, or of its flaw. */
    const char *flaw;
    bool on;
    ARRAY(size_t) open_values; /* Where question marks stand for the player's choice. */
    const char *choice;        /* The player's, or NULL. */
    char *choices;             /* As 0001:"One lap",0002:"Two laps". */
} Entry;

typedef enum Part { PART_PLAIN, PART_CODES, PART_ENABLED, PART_DISABLED, PART_OTHER } Part;

typedef struct List {
    Applying *applying;
    ARRAY(Entry) entries;
    ModSwitches switches; /* The file's own. It owns their names. */
    unsigned line;
    Part part;
    CodeKind kind;
    bool is_rom, is_database, has_switches, has_game;
    char rom[32];      /* As the cheat file names a game. */
    char *title;       /* For the next code of a plain list. */
    bool in_paragraph; /* The title is of this paragraph, so further text is a note. */
    bool is_open;      /* The last entry takes lines. */
} List;

static char *copy_name(const char *text) {
    text += strspn(text, blanks);
    int length = (int)MIN(strlen(text), (size_t)NAME_LIMIT);
    const char *author = strrchr(text, '[');
    if (author && author > text && text[length - 1] == ']')
        length = (int)(author - text);
    while (length && isblank((unsigned char)text[length - 1]))
        length--;
    char *name = alloc_printf("%.*s", length, text);
    text_blank_controls(name);
    return name;
}

static Entry *begin_entry(List *list, const char *name) {
    array_push(&list->entries,
               (Entry){.code = {copy_name(name), .kind = list->kind}, .line = list->line});
    list->is_open = true;
    return &list->entries.items[list->entries.count - 1];
}

static void set_title(List *list, const char *text) {
    free(list->title);
    list->title = text ? alloc_printf("%s", text) : NULL;
}

static Entry *open_entry(List *list) {
    if (list->title || !list->is_open)
        begin_entry(list, list->title ? list->title : list->applying->mod->name);
    set_title(list, NULL);
    list->in_paragraph = false;
    return &list->entries.items[list->entries.count - 1];
}

static void set_flaw(const List *list, Entry *entry, const char *flaw) {
    if (!entry->flaw) {
        entry->flaw = flaw;
        entry->line = list->line;
    }
}

static void add_line(Entry *entry, uint32_t first, uint32_t second) {
    uint8_t *line = buffer_extend(&entry->code.lines, CODE_LINE);
    store_be32(line, first);
    store_be32(line + 4, second);
}

static uint32_t hex_value(const char *text, size_t digits) {
    char word[9] = {0};
    for (size_t i = 0; i < digits; i++)
        word[i] = (char)(text[i] == '?' ? '0' : text[i]);
    return strtoul(word, NULL, 16);
}

static bool is_encrypted(const char *line) {
    return strcspn(line, blanks) == 15 && line[4] == '-' && line[9] == '-';
}

static size_t value_width(const List *list) {
    return list->is_rom ? 4 : 8;
}

/* A word of a name such as "1000000 coins", and not a value with letters to fill in. */
static bool is_prose(const List *list, const char *word) {
    size_t length = 0;
    while (isalpha((unsigned char)word[length]))
        length++;
    return length != value_width(list) && strspn(word, HEX_DIGITS "XYZxyz") < length &&
           !isdigit((unsigned char)word[length]);
}

/* Whether it is meant as a line of a code, if with a slip or a value to fill in. */
static bool looks_like_code(const List *list, const char *line) {
    size_t length = strcspn(line, separators), digits = 0;
    for (size_t i = 0; i < length; i++)
        digits += isxdigit((unsigned char)line[i]) || strchr("Xx?", line[i]);
    const char *value = line + length + strspn(line + length, separators);
    bool has_value = strspn(value, HEX_DIGITS "XYZxyz?") == value_width(list);
    if (is_encrypted(line))
        return true;
    if (is_prose(list, value) || (!has_value && strcspn(line, "0123456789") >= length))
        return false;
    return (length >= (has_value ? 5U : 7U) && length <= 17 && digits >= length - 1) ||
           (length == 8 && strspn(line, "0123456789") >= 2 && digits >= 4);
}

/* Returns what follows the address and the value. */
static const char *read_pair(List *list, const char *line) {
    Entry *entry = open_entry(list);
    size_t width = value_width(list);
    const char *value = line + MIN(strspn(line, HEX_DIGITS), (size_t)8);
    bool has_address = value == line + 8;
    value += strspn(value, separators);
    if (!has_address || strspn(value, list->is_rom ? HEX_DIGITS "?" : HEX_DIGITS) != width ||
        !strchr(" \t#;/", value[width])) {
        set_flaw(list, entry,
                 is_encrypted(line) ? "is encrypted; use its decrypted form, with lines such as "
                                      "0431A2B0 00000063"
                 : list->is_rom     ? "needs a line such as 8033B21D 0064 here"
                                : "needs a line such as 0431A2B0 00000063 here, with no letters "
                                  "left to fill in");
        return "";
    }
    const char *rest = value + width + strspn(value + width, blanks);
    if (memchr(value, '?', width)) {
        array_push(&entry->open_values, entry->code.lines.count + 4);
        if (!entry->choices)
            entry->choices = alloc_printf("%s", rest);
    }
    add_line(entry, hex_value(line, 8), hex_value(value, width));
    return rest;
}

/* A code that was pasted from a page may have lost its line breaks. */
static void read_code_line(List *list, const char *line) {
    do
        line = read_pair(list, line);
    while (strspn(line, HEX_DIGITS) == 8 && line[8] && looks_like_code(list, line));
}

/* ADDRESS:byte|word|dword:VALUE[:WHAT MUST BE THERE] */
static void read_on_frame(List *list, char *line) {
    static const char *const sizes[] = {"byte", "word", "dword"};
    Entry *entry = open_entry(list);
    uint32_t numbers[4] = {0}, size = 0, count = 0;
    bool sound = true;
    line[strcspn(line, "#")] = 0;
    for (char *word, *rest, *end; count < 4 && (word = strtok_r(line, ":= \t", &rest));
         line = NULL, count++) {
        numbers[count] = strtoul(word, &end, 0);
        sound &= !*end || count == 1;
        for (unsigned i = 0; count == 1 && i < COUNT_OF(sizes); i++)
            size |= strcasecmp(word, sizes[i]) ? 0 : 1 << i;
    }
    if (!sound || !size || count < 3)
        set_flaw(list, entry, "needs a line such as 0x80003100:dword:0x60000000 here");
    add_line(entry, numbers[0], numbers[2]);
    add_line(entry, size | (count == 4 ? ON_FRAME_COMPARES : 0), numbers[3]);
}

/* A code's name is the first line of text in its paragraph. */
static void read_plain_line(List *list, char *line) {
    char *bare = line + (*line == '*' ? 1 + strspn(line + 1, blanks) : 0);
    if (looks_like_code(list, bare)) {
        read_code_line(list, bare);
    } else if (*line && *line != '*' && !list->in_paragraph) {
        set_title(list, line + (*line == '$'));
    }
    list->in_paragraph = *line && list->title;
}

static bool is_heading(const char *line) {
    const char *end = *line == '[' ? strchr(line, ']') : NULL;
    return end && strchr("#;/", end[1 + strspn(end + 1, blanks)]);
}

/* One that Dolphin does not have for codes may be another of its parts, or a code's name. */
static void read_heading(List *list, char *name) {
    static const struct {
        const char *name;
        CodeKind kind;
    } kinds[] = {
        {"Gecko", CODE_GECKO}, {"ActionReplay", CODE_ACTION_REPLAY}, {"OnFrame", CODE_ON_FRAME}};
    name[strcspn(name, "]")] = 0;
    set_title(list, name);
    const char *kind = strsep(&name, "_");
    list->part = PART_OTHER;
    list->is_open = list->in_paragraph = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!mod_names_match(kind, kinds[i].name))
            continue;
        set_title(list, NULL);
        list->kind = kinds[i].kind;
        list->part = !name                               ? PART_CODES
                     : mod_names_match(name, "Enabled")  ? PART_ENABLED
                     : mod_names_match(name, "Disabled") ? PART_DISABLED
                                                         : PART_OTHER;
    }
}

/* Until a name has a `$`, what stands under a heading may be a plain list. */
static void read_settings_line(List *list, char *line) {
    bool is_name = line[*line == '+'] == '$';
    list->has_switches |= is_name;
    if (list->has_switches)
        set_title(list, NULL);
    if (list->part == PART_OTHER && list->title && !strchr(line, '=') &&
        looks_like_code(list, line))
        list->part = PART_CODES;
    if (list->part == PART_CODES && is_name)
        begin_entry(list, strchr(line, '$') + 1)->on = *line == '+';
    else if (list->part == PART_CODES && list->kind == CODE_ON_FRAME && isdigit(*line & 0xFF))
        read_on_frame(list, line);
    else if (list->part == PART_CODES && !list->has_switches)
        read_plain_line(list, line);
    else if (list->part == PART_CODES && looks_like_code(list, line))
        read_code_line(list, line);
    else if (list->part != PART_OTHER && is_name)
        array_push(&list->switches,
                   (ModSwitch){copy_name(strchr(line, '$') + 1), .on = list->part == PART_ENABLED});
}

static void read_database_line(List *list, const char *line) {
    if (!strncasecmp(line, "crc ", 4)) {
        list->part = mod_names_match(line + 4, list->rom) ? PART_CODES : PART_OTHER;
        list->has_game |= list->part == PART_CODES;
    } else if (list->part == PART_CODES && !strncasecmp(line, "cn ", 3)) {
        begin_entry(list, line + 3);
    } else if (list->part == PART_CODES && looks_like_code(list, line)) {
        read_code_line(list, line);
    }
}

static bool read_line(void *context, char *line, Error *error) {
    List *list = context;
    list->line++;
    if (*line == '#' || *line == ';' || !strncmp(line, "//", 2))
        return true;
    list->is_database |= !strncasecmp(line, "crc ", 4) && strcasestr(line, "-C:");
    if (list->is_database && !list->is_rom)
        return error_set(error, ERROR_FOREIGN, "these are codes for the Nintendo 64");
    if (list->is_database)
        read_database_line(list, line);
    else if (is_heading(line) && !list->is_rom)
        read_heading(list, line + 1);
    else if (list->part == PART_PLAIN)
        read_plain_line(list, line);
    else
        read_settings_line(list, line);
    return true;
}

/* By its label, or as hexadecimal digits. */
static bool fill_in(Entry *entry, const char *choice) {
    const char *digits = choice;
    char *label = alloc_printf(":\"%s\"", choice ? choice : "");
    const char *found = strcasestr(entry->choices, label);
    free(label);
    if (found && found - entry->choices >= 4)
        digits = found - 4;
    else if (!choice || !*choice || strlen(choice) > 4 || choice[strspn(choice, HEX_DIGITS)])
        return false;
    array_each(at, &entry->open_values) {
        uint8_t *value = entry->code.lines.items + *at;
        store_be32(value, load_be32(value) | strtoul(digits, NULL, 16));
    }
    return true;
}

static bool take_entry(const List *list, Entry *entry, const char *choice) {
    Applying *applying = list->applying;
    Code *code = &entry->code;
    const char *flaw = entry->flaw ? entry->flaw
                       : code->kind == CODE_GECKO
                           ? gecko_flaw(buffer_bytes(&code->lines))
                           : cheat_flaw(code->kind, buffer_bytes(&code->lines));
    if (flaw)
        return error_set(applying->error, ERROR_DAMAGED, "%s:%u: the code '%s' %s",
                         applying->mod->path, entry->line, code->name, flaw);
    if (entry->choices && !fill_in(entry, choice))
        return error_set(applying->error, ERROR_USAGE,
                         "%s:%u: the code needs a value; enable it as '%s=VALUE' %s",
                         applying->mod->path, entry->line, code->name, entry->choices);
    array_push(&applying->mods->codes, *code);
    *code = (Code){0};
    return true;
}

/* A file with no switches of its own has all its codes on, unless some are picked. */
static void switch_entries(List *list) {
    const Applying *applying = list->applying;
    bool all = !list->has_switches && !list->is_database;
    array_each(entry, &list->entries) {
        const ModSwitch *set = applying_switch(applying, entry->code.name, NULL);
        all &= !set || !set->on;
    }
    array_each(entry, &list->entries) {
        const ModSwitch *set = applying_switch(applying, entry->code.name, &entry->choice);
        set = set ? set : mod_switch_find(&list->switches, entry->code.name, NULL);
        entry->on = set ? set->on : all || entry->on;
    }
}

static bool take_entries(List *list) {
    const Applying *applying = list->applying;
    bool any = false;
    array_each(entry, &list->entries) {
        any |= entry->on;
        if (entry->on && !take_entry(list, entry, entry->choice))
            return false;
    }
    if (!any)
        log_notice("%s has %zu codes and none is on; choose some with --enable NAME",
                   applying->mod->path, list->entries.count);
    return true;
}

static void name_rom(List *list, Bytes file) {
    enum { CHECKSUM = 0x10, COUNTRY = 0x3E };
    uint8_t head[N64_ROM_BOOT_CODE] = {0};
    memcpy(head, file.data, MIN(file.size, sizeof head));
    n64_rom_straighten(head, sizeof head);
    snprintf(list->rom, sizeof list->rom, "%08X-%08X-C:%X", load_be32(head + CHECKSUM),
             load_be32(head + CHECKSUM + 4), head[COUNTRY]);
}

static bool read_file(List *list, Bytes file) {
    const Mod *mod = list->applying->mod;
    Error *error = list->applying->error;
    if (!list->is_rom && file.size >= CODE_LINE && !memcmp(file.data, gct_start, CODE_LINE)) {
        buffer_append(&begin_entry(list, mod->name)->code.lines, file.data + CODE_LINE,
                      file.size - file.size % CODE_LINE - CODE_LINE);
        return true;
    }
    bool is_utf16 = file.size >= 2 && file.data[0] + file.data[1] == 0xFE + 0xFF;
    if (file.size <= MODS_TEXT_LIMIT && (is_utf16 || !memchr(file.data, 0, file.size)) &&
        !text_each_whole_line(file, mod->path, read_line, list, error))
        return false;
    if (list->is_database && !list->has_game)
        return error_set(error, ERROR_FOREIGN, "%s has no codes for this ROM, %s", mod->path,
                         list->rom);
    return list->entries.count || list->part != PART_PLAIN ||
           error_set(error, ERROR_FOREIGN,
                     "%s is not an IPS, BPS or xdelta patch, a Riivolution file or a list of codes",
                     mod->path);
}

static bool open_list(List *list, Applying *applying, Bytes file) {
    Bytes program = applying->game->program;
    *list = (List){applying, .is_rom = program.data && format_identify(program) == FORMAT_N64_ROM};
    list->kind = list->is_rom ? CODE_GAMESHARK : CODE_GECKO;
    if (list->is_rom)
        name_rom(list, program);
    bool done = read_file(list, file);
    switch_entries(list);
    return done;
}

static void close_list(List *list) {
    array_each(entry, &list->entries) {
        free(entry->code.name);
        free(entry->code.lines.items);
        free(entry->open_values.items);
        free(entry->choices);
    }
    array_each(one, &list->switches) free((char *)one->name);
    free(list->entries.items);
    free(list->switches.items);
    free(list->title);
}

bool code_list_apply(Applying *applying, Bytes file) {
    List list;
    bool done = open_list(&list, applying, file) && take_entries(&list);
    close_list(&list);
    return done;
}

static ModOption describe(const Entry *entry) {
    enum { DIGITS = 4 };
    ModOption option = {alloc_printf("%s", entry->code.name), .on = entry->on, .is_code = true,
                        .takes_number = entry->choices};
    for (const char *at = entry->choices, *mark; at && (mark = strstr(at, ":\""));) {
        const char *label = mark + 2;
        int length = (int)strcspn(label, "\"");
        if (mark - at >= DIGITS)
            array_push(&option.values, (ModValue){alloc_printf("%.*s", length, label),
                                                  alloc_printf("%.*s", DIGITS, mark - DIGITS)});
        at = label + length;
    }
    if (entry->choices && entry->choice)
        option.value = alloc_printf("%s", entry->choice);
    return option;
}

bool code_list_list(Applying *applying, Bytes file, ModOptions *options) {
    List list;
    bool done = open_list(&list, applying, file);
    for (size_t i = 0; done && i < list.entries.count; i++)
        array_push(options, describe(&list.entries.items[i]));
    close_list(&list);
    return done;
}
