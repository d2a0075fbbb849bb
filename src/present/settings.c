#include "present/settings.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/text.h"

#include <assert.h>
#include <ini.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

enum { FILE_SIZE_LIMIT = 1 << 20 };

typedef enum SettingKind {
    SETTING_NUMBER,
    SETTING_CHOICE,
    SETTING_PATH,
    SETTING_KEYS,
    SETTING_PARTS
} SettingKind;

/* A list ends with no word. The first word for a value is the one that is shown. */
typedef struct Choice {
    const char *word;
    unsigned value;
} Choice;

typedef struct Setting {
    const char *name, *initial, *meaning;
    size_t offset;
    SettingKind kind;
    unsigned least, most;
    const Choice *choices;
} Setting;

static const Choice switches[] = {{"on", 1}, {"off", 0}, {"true", 1}, {"false", 0}, {"yes", 1},
                                  {"no", 0}, {"1", 1},   {"0", 0},    {0}};
static const Choice regions[] = {{"ntsc", SETTINGS_NTSC}, {"pal", SETTINGS_PAL}, {0}};
static const Choice languages[] = {{"auto", LANGUAGE_OF_GAME},    {"japanese", LANGUAGE_JAPANESE},
                                   {"english", LANGUAGE_ENGLISH}, {"german", LANGUAGE_GERMAN},
                                   {"french", LANGUAGE_FRENCH},   {"spanish", LANGUAGE_SPANISH},
                                   {"italian", LANGUAGE_ITALIAN}, {"dutch", LANGUAGE_DUTCH},
                                   {"korean", LANGUAGE_KOREAN},   {0}};
static const Choice extensions[] = {{"none", REMOTE_BARE},
                                    {"nunchuk", REMOTE_NUNCHUK},
                                    {"classic", REMOTE_CLASSIC},
                                    {"nunchuck", REMOTE_NUNCHUK},
                                    {0}};

#define NUMBER(field, low, high)                                                                   \
    offsetof(Settings, field), SETTING_NUMBER, .least = (low), .most = (high)
#define CHOICE(field, list) offsetof(Settings, field), SETTING_CHOICE, .choices = (list)
#define PATH(field) offsetof(Settings, field), .kind = SETTING_PATH

static const Setting table[] = {
    {"console.region", "ntsc", "the video standard, ntsc or pal, unless a disc names one",
     CHOICE(region, regions)},
    {"console.language", "auto", "the language for games that have several, such as german",
     CHOICE(language, languages)},
    {"console.widescreen", "off", "show the picture at 16:9, and set a Wii to that",
     CHOICE(widescreen, switches)},
    {"console.pal60", "on", "let PAL Wii games run at 60 Hz, not 50", CHOICE(pal_60, switches)},
    {"recompiler.cache_limit", "2048", "the most native code kept on disk, in MiB",
     NUMBER(cache_limit_mib, 1, 1 << 20)},
    {"recompiler.keep_c", "", "a folder that receives the C that is emitted", PATH(keep_c)},
    {"saves.folder", "", "where saves are kept; a headless run keeps none without it",
     PATH(saves_folder)},
    {"saves.import", "", "a .raw card, a .gci save or a folder of saves to copy in",
     PATH(import_path)},
    {"window.width", "960", "the window's first width", NUMBER(window_width, 160, 16384)},
    {"window.height", "720", "the window's first height", NUMBER(window_height, 120, 16384)},
    {"window.fullscreen", "off", "start on the whole screen", CHOICE(fullscreen, switches)},
    {"window.vsync", "on", "wait for the display, so that the picture does not tear",
     CHOICE(vsync, switches)},
    {"sound.volume", "100", "in percent; 0 opens no sound device", NUMBER(volume_percent, 0, 100)},
    {"sound.dsp_rom", "", "a console's dsp_rom.bin, in place of ferry's own", PATH(dsp_rom)},
    {"sound.dsp_coefficients", "", "a console's dsp_coef.bin, in place of ferry's own",
     PATH(dsp_coefficients)},
    {"gamepad.dead_zone", "12", "the percent of a stick's travel that counts as rest",
     NUMBER(all_ports.dead_zone_percent, 0, 90)},
    {"gamepad.trigger_dead_zone", "3", "the same for the triggers",
     NUMBER(all_ports.trigger_dead_zone_percent, 0, 90)},
    {"gamepad.rumble", "on", "let games shake the gamepad", CHOICE(all_ports.rumble, switches)},
    {"gamepad.gyro", "on", "a gamepad's motion sensors move the Wii Remote",
     CHOICE(all_ports.gyro, switches)},
    {"remote.enabled", "on", "play Wii games with a Wii Remote, not a GameCube pad",
     CHOICE(all_ports.remote, switches)},
    {"remote.extension", "nunchuk", "what is plugged into it: none, nunchuk or classic",
     CHOICE(all_ports.extension, extensions)},
    {"remote.sideways", "off", "hold it sideways, which leaves it with no extension at first",
     CHOICE(all_ports.sideways, switches)},
    {"remote.motion_plus", "off", "give it a MotionPlus", CHOICE(all_ports.motion_plus, switches)},
};

static const char *choice_word(const Choice *choice, unsigned value) {
    while (choice->word && choice->value != value)
        choice++;
    return choice->word;
}

static bool store_choice(const Setting *setting, const char *text, unsigned *field, Error *error) {
    for (const Choice *choice = setting->choices; choice->word; choice++) {
        if (strcasecmp(text, choice->word) == 0) {
            *field = choice->value;
            return true;
        }
    }
    char words[256] = "";
    const char *word;
    for (unsigned value = 0; (word = choice_word(setting->choices, value)); value++)
        snprintf(words + strlen(words), sizeof words - strlen(words), value ? " or %s" : "%s",
                 word);
    return error_set(error, ERROR_USAGE, "%s is %s, not '%s'", setting->name, words, text);
}

static bool store_number(const Setting *setting, const char *text, unsigned *field, Error *error) {
    uint64_t number;
    if (!text_to_unsigned(text, &number) || number < setting->least || number > setting->most)
        return error_set(error, ERROR_USAGE, "%s is a whole number from %u to %u, not '%s'",
                         setting->name, setting->least, setting->most, text);
    *field = (unsigned)number;
    return true;
}

/* No shell expands `~` in a file, or after "key=". */
static bool store_path(const Setting *setting, const char *text, char *field, Error *error) {
    const char *home = strncmp(text, "~/", 2) == 0 ? getenv("HOME") : NULL;
    if (snprintf(field, PATH_MAX, "%s%s", home ? home : "", home ? text + 1 : text) >= PATH_MAX)
        return error_set(error, ERROR_USAGE, "%s is too long for a path", setting->name);
    return true;
}

static bool store(Settings *settings, const Setting *setting, const char *text, Error *error) {
    void *field = (char *)settings + setting->offset;
    if (setting->kind == SETTING_KEYS || setting->kind == SETTING_PARTS)
        return controls_parse(setting->kind == SETTING_KEYS ? CONTROL_KEYBOARD : CONTROL_GAMEPAD,
                              text, field, error) ||
               error_prefix(error, setting->name);
    return setting->kind == SETTING_PATH     ? store_path(setting, text, field, error)
           : setting->kind == SETTING_CHOICE ? store_choice(setting, text, field, error)
                                             : store_number(setting, text, field, error);
}

static const char *key_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool in_section(const char *name, const char *section) {
    return key_of(name) == name + strlen(section) &&
           strncasecmp(name, section, strlen(section)) == 0;
}

static bool find_plain(const char *name, Setting *found) {
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        if (strcasecmp(name, setting->name) == 0) {
            *found = *setting;
            return true;
        }
    }
    int control = controls_find(key_of(name));
    bool key = in_section(name, "keyboard."), part = in_section(name, "gamepad.");
    size_t first = key ? offsetof(Settings, keys) : offsetof(Settings, all_ports.bindings);
    *found = (Setting){.kind = key ? SETTING_KEYS : SETTING_PARTS,
                       .offset = first + control * sizeof(Binding)};
    return control >= 0 && (key || part);
}

/* A section's name may end in a port's number. */
static bool find_for_port(const char *name, Setting *found) {
    size_t digit = strcspn(name, "1234");
    if (!name[digit] || name[digit + 1] != '.')
        return false;
    char *plain = alloc_printf("%.*s%s", (int)digit, name, name + digit + 1);
    bool known = find_plain(plain, found);
    free(plain);
    size_t within = found->offset - offsetof(Settings, all_ports);
    found->offset = offsetof(Settings, ports) + (name[digit] - '1') * sizeof(PortSettings) + within;
    return known && within < sizeof(PortSettings);
}

/* `found` has the name that was given, so that must outlive it. */
static bool find(const char *name, Setting *found, Error *error) {
    if (find_plain(name, found) || find_for_port(name, found)) {
        found->name = name;
        return true;
    }
    const Setting *near = NULL;
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++)
        if (strcasecmp(key_of(name), key_of(setting->name)) == 0)
            near = setting;
    if (near)
        error_format(error, ERROR_USAGE, "there is no setting '%s'; did you mean %s?", name,
                     near->name);
    else
        error_format(error, ERROR_USAGE, "there is no setting '%s'; 'ferry play --help' lists them",
                     name);
    return false;
}

void settings_reset(Settings *settings) {
    *settings = (Settings){0};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Error error;
        bool valid = store(settings, &table[i], table[i].initial, &error);
        assert(valid);
    }
    controls_reset(CONTROL_KEYBOARD, settings->keys);
    controls_reset(CONTROL_GAMEPAD, settings->all_ports.bindings);
    memset(settings->ports, 0xFF, sizeof settings->ports);
}

/* What was not set for a port is all ones. */
PortSettings settings_of_port(const Settings *settings, unsigned port) {
    PortSettings merged = settings->ports[port];
    unsigned *words = (unsigned *)&merged;
    for (size_t i = 0; i < sizeof merged / sizeof(unsigned); i++)
        if (words[i] == UINT_MAX)
            words[i] = ((const unsigned *)&settings->all_ports)[i];
    return merged;
}

bool settings_assign(Settings *settings, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return error_set(error, ERROR_USAGE, "a setting is given as KEY=VALUE, not '%s'",
                         assignment);
    char *name = alloc_printf("%.*s", (int)(equals - assignment), assignment);
    Setting setting;
    bool done = find(name, &setting, error) && store(settings, &setting, equals + 1, error);
    free(name);
    return done;
}

/* The file */

typedef struct Parser {
    Settings *settings;
    char heading[INI_MAX_LINE];
    bool seen[sizeof(Settings) / sizeof(unsigned)]; /* By where a setting is kept. */
    Error *error;
    bool refused;
} Parser;

static char *copy_unquoted(const char *value) {
    int length = (int)strlen(value);
    int quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
    return alloc_printf("%.*s", length - 2 * quoted, value + quoted);
}

static bool apply_once(Parser *parser, const Setting *setting, const char *value) {
    Settings before = *parser->settings;
    if (!store(parser->settings, setting, value, parser->error))
        return false;
    bool *seen = &parser->seen[setting->offset / sizeof(unsigned)];
    if (*seen && memcmp(&before, parser->settings, sizeof before) != 0)
        return error_set(parser->error, ERROR_USAGE, "%s was given another value above; keep one",
                         setting->name);
    *seen = true;
    return true;
}

static int handle_pair(void *context, const char *section, const char *key, const char *value) {
    Parser *parser = context;
    section += strspn(section, " \t");
    int length = strchr(key, '.') ? 0 : (int)strcspn(section, " \t");
    char *name = alloc_printf("%.*s%s%s", length, section, length ? "." : "", key);
    char *unquoted = copy_unquoted(value);
    Setting setting;
    parser->refused =
        !find(name, &setting, parser->error) || !apply_once(parser, &setting, unquoted);
    free(unquoted);
    free(name);
    return !parser->refused;
}

/* inih gets each line by itself, under its heading, so that a message can name the line and an
 * indented line does not continue the one above. */
static bool handle_line(void *context, char *line, Error *error) {
    Parser *parser = context;
    enum { LONGEST = INI_MAX_LINE - 3 };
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

bool settings_load(Settings *settings, Error *error) {
    settings_reset(settings);
    char *path = settings_path();
    Bytes text = {0};
    bool done = access(path, F_OK) != 0 || (file_read(path, FILE_SIZE_LIMIT, &text, error) &&
                                            settings_parse(settings, text, path, error));
    file_free(&text);
    free(path);
    return done;
}

void settings_print(const Settings *settings, FILE *stream) {
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        const void *field = (const char *)settings + setting->offset;
        const unsigned *number = field;
        char *pair = setting->kind == SETTING_NUMBER
                         ? alloc_printf("%s=%u", setting->name, *number)
                         : alloc_printf("%s=%s", setting->name,
                                        setting->choices ? choice_word(setting->choices, *number)
                                                         : (const char *)field);
        fprintf(stream, "  %-28s %s\n", pair, setting->meaning);
        free(pair);
    }
    fprintf(stream, "  %-28s %s\n  %-28s %s\n", "keyboard.CONTROL=KEY,...",
            "remap a control, as in keyboard.a=Space; see docs/controllers.md",
            "gamepad.CONTROL=PART,...",
            "the same; gamepad2.* and remote2.* are for player 2 alone");
}
