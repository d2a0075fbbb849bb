/* The user's settings.ini: reading it, and changing it a line at a time. */
#include "present/settings_table.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/memory_stream.h"
#include "base/text.h"

#include <ctype.h>
#include <ini.h>
#include <unistd.h>

enum { FILE_SIZE_LIMIT = 1 << 20 };

typedef struct Parser {
    Settings *settings;
    char heading[INI_MAX_LINE];
    bool seen[sizeof(Settings) / sizeof(unsigned)]; /* By where a setting is kept. */
    Error *error;
    bool refused;
    size_t assigned; /* The offset of the setting that the last line gave, or SIZE_MAX. */
} Parser;

static bool apply_once(Parser *parser, const Setting *setting, const char *value) {
    Settings before = *parser->settings;
    if (!settings_store(parser->settings, setting, value, parser->error))
        return false;
    bool *seen = &parser->seen[setting->offset / sizeof(unsigned)];
    if (*seen && memcmp((const char *)&before, (const char *)parser->settings, sizeof before) != 0)
        return error_set(parser->error, ERROR_USAGE, "%s was given another value above; keep one",
                         setting->name);
    *seen = true;
    parser->assigned = setting->offset;
    return true;
}

static int handle_pair(void *context, const char *section, const char *key, const char *value) {
    Parser *parser = context;
    section += strspn(section, " \t");
    int length = strchr(key, '.') ? 0 : (int)strcspn(section, " \t");
    char *name = alloc_printf("%.*s%s%s", length, section, length ? "." : "", key);
    char *unquoted = text_unquoted(value);
    Setting setting;
    parser->refused =
        !settings_find(name, &setting, parser->error) || !apply_once(parser, &setting, unquoted);
    free(unquoted);
    free(name);
    return !parser->refused;
}

/* inih gets each line by itself, under its heading, so that a message can name the line and an
 * indented line does not continue the one above. */
static bool handle_line(void *context, char *line, Error *error) {
    Parser *parser = context;
    enum { LONGEST = INI_MAX_LINE - 3 };
    parser->assigned = SIZE_MAX;
    if (line[0] == ';')
        return true;
    if (strlen(line) > LONGEST)
        return error_set(error, ERROR_UNSUPPORTED, "longer than the limit of %d bytes", LONGEST);
    char *text = alloc_printf("%s\n%s", parser->heading, line);
    bool done = ini_parse_string(text, handle_pair, parser) == 0;
    free(text);
    if (line[0] == '[')
        snprintf(parser->heading, sizeof parser->heading, "%s", line);
    if (!done && !parser->refused)
        return error_set(error, ERROR_USAGE, "expected [section] or key = value, not '%s'", line);
    return done;
}

bool settings_parse(Settings *settings, Bytes text, const char *name, Error *error) {
    Parser parser = {.settings = settings, .error = error};
    if (text_each_line(text, name, handle_line, &parser, error))
        return true;
    if (error->kind == ERROR_USAGE) /* The fault is the file's, not the command line's. */
        error->kind = ERROR_DAMAGED;
    return false;
}

char *settings_path(void) {
    return file_home_path(FILE_HOME_CONFIG, "settings.ini");
}

static bool read_if_there(const char *path, Bytes *text, Error *error) {
    *text = (Bytes){0};
    return access(path, F_OK) != 0 || file_read(path, FILE_SIZE_LIMIT, text, error);
}

static bool apply_file(Settings *settings, const char *path, Error *error) {
    Bytes text;
    bool done = read_if_there(path, &text, error) && settings_parse(settings, text, path, error);
    file_free(&text);
    return done;
}

bool settings_load(Settings *settings, Error *error) {
    settings_reset(settings);
    char *path = settings_path();
    bool done = apply_file(settings, path, error);
    free(path);
    return done;
}

char *settings_game_path(const char *id) {
    char *name = alloc_printf(SETTINGS_GAMES_FOLDER "/%s.ini", id),
         *path = file_home_path(FILE_HOME_CONFIG, name);
    free(name);
    return path;
}

bool settings_load_game(Settings *settings, const char *id, Error *error) {
    char *path = settings_game_path(id);
    if (!access(path, F_OK))
        snprintf(settings->game, sizeof settings->game, "%s", id);
    bool done = apply_file(settings, path, error);
    free(path);
    return done;
}

char *settings_saves_folder(const Settings *settings) {
    return *settings->saves_folder ? alloc_printf("%s", settings->saves_folder)
                                   : file_home_path(FILE_HOME_DATA, "saves");
}

/* Saving */

/* Copies a file's bytes as the parser goes through its lines. */
typedef struct Editor {
    Parser parser;
    const Setting *setting;
    const char *value;
    const char *next; /* The file's own form of the line that the parser gets next. */
    FILE *copy;
    bool replaced;
    long section_end; /* In the copy, after the last line of the setting's section; or 0. */
} Editor;

static bool heads_section(const char *heading, const char *name) {
    size_t length = strcspn(name, ".");
    heading += strspn(heading, "[ \t");
    return strncasecmp(heading, name, length) == 0 && strcspn(heading, "] \t") == length;
}

/* The spacing and any comment stay. */
static void copy_with_value(const Editor *editor, const char *line, size_t length) {
    size_t start = strcspn(line, "=:") + 1;
    start += strspn(line + start, " \t");
    size_t end = start;
    while (end < length && !(strchr("#;", line[end]) && isblank((unsigned char)line[end - 1])))
        end++;
    while (end > start && isspace((unsigned char)line[end - 1]))
        end--;
    fprintf(editor->copy, "%.*s%s%.*s", (int)start, line, editor->value, (int)(length - end),
            line + end);
}

static bool edit_line(void *context, char *line, Error *error) {
    Editor *editor = context;
    const char *own = editor->next, *end = own + strcspn(own, "\r\n");
    editor->next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != 0);
    if (!handle_line(&editor->parser, line, error))
        return false;
    bool assigns = editor->parser.assigned == editor->setting->offset;
    if (assigns)
        copy_with_value(editor, own, editor->next - own);
    else
        fwrite(own, 1, editor->next - own, editor->copy);
    editor->replaced |= assigns;
    if (*line && *line != ';' && heads_section(editor->parser.heading, editor->setting->name))
        editor->section_end = ftell(editor->copy);
    return true;
}

/* At the end of the setting's section, which is made if there is none. */
static char *add_line(const Editor *editor, const char *text) {
    const char *name = editor->setting->name, *key = strchr(name, '.') + 1;
    const char *newline = strstr(text, "\r\n") ? "\r\n" : "\n";
    int at = editor->section_end ? (int)editor->section_end : (int)strlen(text);
    const char *closing = at && !strchr("\r\n", text[at - 1]) ? newline : "";
    if (editor->section_end)
        return alloc_printf("%.*s%s%s = %s%s%s", at, text, closing, key, editor->value, newline,
                            text + at);
    return alloc_printf("%s%s%s[%.*s]%s%s = %s%s", text, closing, at ? newline : "",
                        (int)(key - 1 - name), name, newline, key, editor->value, newline);
}

static bool edit(Bytes *text, const char *path, const Setting *setting, const char *value,
                 Error *error) {
    Settings parsed = {0};
    char *copy;
    size_t size;
    Editor editor = {.parser = {.settings = &parsed, .error = error},
                     setting,
                     value,
                     (const char *)text->data,
                     memory_stream_open(&copy, &size)};
    bool done = text_each_line(*text, path, edit_line, &editor, error);
    fclose(editor.copy);
    char *edited = editor.replaced ? alloc_printf("%s", copy) : add_line(&editor, copy);
    free(copy);
    file_free(text);
    *text = bytes_of_text(edited);
    return done;
}

static char *own_path(const Settings *settings) {
    return *settings->game ? settings_game_path(settings->game) : settings_path();
}

bool settings_save_one(Settings *settings, const char *name, const char *value, Error *error) {
    char *path = own_path(settings);
    Bytes text = {0};
    Setting setting;
    int lock = -1;
    bool done = settings_find(name, &setting, error) &&
                settings_store(settings, &setting, value, error) && file_lock(path, &lock, error) &&
                read_if_there(path, &text, error) && edit(&text, path, &setting, value, error) &&
                file_write(path, text, error);
    file_unlock(lock);
    file_free(&text);
    free(path);
    return done;
}

static bool is_changed(const Settings *before, const Settings *after, const Setting *setting) {
    return setting->tab && settings_get(before, setting) != settings_get(after, setting);
}

bool settings_save(const Settings *before, const Settings *after, Error *error) {
    bool has_changes = false;
    settings_each(setting) has_changes |= is_changed(before, after, setting);
    if (!has_changes)
        return true;
    char *path = own_path(after);
    Bytes text = {0};
    int lock;
    bool done = file_lock(path, &lock, error) && read_if_there(path, &text, error);
    settings_each(setting) {
        if (!done || !is_changed(before, after, setting))
            continue;
        char *value = settings_text(after, setting);
        done = edit(&text, path, setting, value, error);
        free(value);
    }
    done = done && file_write(path, text, error);
    file_unlock(lock);
    file_free(&text);
    free(path);
    return done;
}
