/* The file has lines such as "on mod /path/to/it", "off switch Infinite lives", "on switch
 * Laps=0003" and "on disc /path/to/it". */
#include "launcher/choices.h"

#include "base/file.h"
#include "formats/asset.h"
#include "port/library.h"
#include "present/settings.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <xxhash.h>

#define ENDING ".mods"

/* Lines */

static char *line_for(bool on, ChoiceKind kind, const char *text) {
    return alloc_printf("%s %s %s", on ? "on" : "off",
                        kind == CHOICE_MOD    ? "mod"
                        : kind == CHOICE_DISC ? "disc"
                                              : "switch",
                        text);
}

/* What follows in a line that begins so, or NULL. */
static const char *after(const char *line, bool on, ChoiceKind kind, const char *text) {
    char *start = line_for(on, kind, text);
    const char *rest = strncmp(line, start, strlen(start)) ? NULL : line + strlen(start);
    free(start);
    return rest;
}

/* The index of its line, or the count. The choice becomes what that says, and borrows its value. */
static size_t find(const Lines *lines, GameChoice *choice) {
    ModOption *option = &choice->option;
    for (size_t i = 0; i < lines->count; i++) {
        const char *on = after(lines->items[i], true, choice->kind, option->name);
        const char *rest = on ? on : after(lines->items[i], false, choice->kind, option->name);
        if (rest && (!*rest || (*rest == '=' && mod_option_has_values(option)))) {
            option->on = on;
            option->value = *rest ? (char *)rest + 1 : option->value;
            return i;
        }
    }
    return lines->count;
}

/* Loading */

typedef struct Loading {
    Choices *choices;
    const Game *game;
    Bytes rom; /* Which codes a file has for a ROM depends on the ROM. */
} Loading;

/* Takes over the option, and returns whether it is on. */
static bool add(Choices *choices, ChoiceKind kind, ModOption option, const char *path) {
    GameChoice choice = {kind, option, alloc_printf("%s", path),
                         .is_untrusted = kind == CHOICE_PATCH && !library_is_chosen(path),
                         .is_absent = kind != CHOICE_OPTION && access(path, F_OK) != 0 &&
                                      !asset_host_length(path)};
    choice.is_chosen = find(&choices->lines, &choice) < choices->lines.count;
    choice.option.value = choice.option.value ? alloc_printf("%s", choice.option.value) : NULL;
    free(option.value);
    choice.option.on &= !choice.is_untrusted && (choice.option.value || !option.takes_number);
    array_push(&choices->all, choice);
    return choice.option.on;
}

static ModOption plain(const char *name, bool on) {
    return (ModOption){alloc_printf("%s", name), .on = on};
}

static bool list_options(Loading *loading, const Mod *mod, ModOptions *options, Error *error) {
    const Game *game = loading->game;
    *options = (ModOptions){0};
    return (loading->rom.data || strcmp(game->console, "n64") != 0 ||
            console_read_file(game->image, &loading->rom, error)) &&
           mods_list_options(mod, loading->rom, options, error);
}

/* What is wrong with a mod is said when it is played. */
static void add_mod(Loading *loading, ChoiceKind kind, Mod mod, bool on) {
    ModOptions options;
    if (!add(loading->choices, kind, plain(mod.name, on), mod.path))
        return;
    list_options(loading, &mod, &options, &(Error){0});
    array_each(option, &options) add(loading->choices, CHOICE_OPTION, *option, mod.path);
    free(options.items);
}

static bool add_parts(Loading *loading, Error *error) {
    Manifest manifest = {0};
    bool done = manifest_load(&manifest, loading->game->path, error);
    array_each(part, &manifest.parts) {
        if (done && part->kind == PART_PATCH)
            add(loading->choices, CHOICE_PATCH, plain(part->name, !part->is_off), part->path);
        else if (done && part->kind == PART_MOD)
            add_mod(loading, CHOICE_PORT_MOD,
                    (Mod){part->name, part->path, part->target, part->switches}, !part->is_off);
    }
    manifest_free(&manifest);
    return done;
}

static const char *path_in(const char *line, ChoiceKind kind) {
    return after(line, true, kind, "") ?: after(line, false, kind, "");
}

/* A game's discs share its file, so the one that is started may be among those listed. */
static void add_line(Loading *loading, const char *line) {
    const char *mod = path_in(line, CHOICE_MOD), *disc = path_in(line, CHOICE_DISC);
    if (mod)
        add_mod(loading, CHOICE_MOD, (Mod){.name = mod, .path = mod}, true);
    else if (disc && !file_is_within(disc, loading->game->image))
        add(loading->choices, CHOICE_DISC, plain(disc, true), disc);
}

static char *switch_name(const ModOption *option) {
    return option->on && option->value ? alloc_printf("%s=%s", option->name, option->value)
                                       : alloc_printf("%s", option->name);
}

/* A switch is no slip of the user's if a port's mod turns out to be for another of its games. An
 * option that is left at its default gets none, which would reach all that share its name. */
static void gather(Choices *choices) {
    array_each(choice, &choices->all) {
        const ModOption *option = &choice->option;
        if (choice->kind == CHOICE_OPTION && !option->is_code && !choice->is_chosen)
            continue;
        if (choice->kind != CHOICE_MOD && choice->kind != CHOICE_DISC)
            array_push(&choices->switches,
                       (ModSwitch){switch_name(option), option->on, .used = true});
        else if (option->on && !choice->is_absent)
            array_push(choice->kind == CHOICE_MOD ? &choices->mods : &choices->discs, choice->path);
    }
}

static char *file_named(const char *id) {
    char *name = alloc_printf(SETTINGS_GAMES_FOLDER "/%s" ENDING, id);
    char *path = file_home_path(FILE_HOME_CONFIG, name);
    free(name);
    return path;
}

static char *file_of_port(const char *folder) {
    char id[32];
    snprintf(id, sizeof id, "port-%016" PRIx64, XXH3_64bits(folder, strlen(folder)));
    return file_named(id);
}

/* A port has a file of its own, beside that of its bare game. One that is named for a link to the
 * port is renamed, so that every path finds it. */
static char *file_of(const Game *game) {
    char *real = game->is_port ? realpath(game->path, NULL) : NULL;
    if (!real)
        return file_named(game_settings_id(game));
    char *path = file_of_port(real), *linked = file_of_port(game->path);
    if (access(path, F_OK) != 0)
        rename(linked, path);
    free(linked);
    free(real);
    return path;
}

bool choices_load(Choices *choices, const Game *game, Error *error) {
    *choices = (Choices){.path = file_of(game)};
    Loading loading = {choices, .game = game};
    bool done = lines_read(&choices->lines, choices->path, error) &&
                (!game->is_port || add_parts(&loading, error));
    for (size_t i = 0; done && i < choices->lines.count; i++)
        add_line(&loading, choices->lines.items[i]);
    gather(choices);
    file_free(&loading.rom);
    return done;
}

void choices_free(Choices *choices) {
    array_each(choice, &choices->all) {
        mod_option_free(&choice->option);
        free(choice->path);
    }
    array_each(one, &choices->switches) free((char *)one->name);
    free(choices->all.items);
    free(choices->switches.items);
    free((void *)choices->mods.items);
    free((void *)choices->discs.items);
    lines_free(&choices->lines);
    free(choices->path);
    *choices = (Choices){0};
}

bool choices_check_mods(const Choices *choices, Error *error) {
    array_each(choice, &choices->all) {
        if (choice->kind == CHOICE_MOD && choice->option.on && choice->is_absent)
            return error_set(error, ERROR_SYSTEM,
                             "the mod %s is not found; put it back, or switch it off on the "
                             "launcher's Mods page",
                             choice->path);
    }
    return true;
}

bool choices_exist(void) {
    char *path = file_home_path(FILE_HOME_CONFIG, SETTINGS_GAMES_FOLDER);
    DIR *folder = opendir(path);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));)
        found = strstr(entry->d_name, ENDING);
    if (folder)
        closedir(folder);
    free(path);
    return found;
}

void choices_request(const Choices *choices, PortRequest *request) {
    request->mods = choices->mods;
    request->discs = choices->discs;
    request->switches = choices->switches;
}

/* Changing */

/* In its old place, since mods apply in their order. */
static void put(Lines *lines, GameChoice choice) {
    char *text = switch_name(&choice.option), *line = line_for(choice.option.on, choice.kind, text);
    size_t index = find(lines, &choice);
    if (index == lines->count)
        array_push(lines, NULL);
    free(lines->items[index]);
    lines->items[index] = line;
    free(text);
}

static void drop_what_is_off(Lines *lines, GameChoice choice) {
    for (size_t i = lines->count; i--;)
        if (after(lines->items[i], false, choice.kind, ""))
            lines_remove(lines, i);
}

/* The file is read afresh, since another launcher may have changed it. */
static bool edit(const Choices *choices, void (*change)(Lines *, GameChoice), GameChoice choice,
                 Error *error) {
    Lines lines = {0};
    int lock;
    bool done = file_lock(choices->path, &lock, error) && lines_read(&lines, choices->path, error);
    if (done)
        change(&lines, choice);
    done = done && lines_write(&lines, choices->path, error);
    file_unlock(lock);
    lines_free(&lines);
    return done;
}

bool choices_switch(Choices *choices, const GameChoice *choice, bool on, const char *value,
                    Error *error) {
    GameChoice changed = *choice;
    changed.option.on = on;
    changed.option.value = (char *)value;
    return (!on || !choice->is_untrusted || library_choose_patch(choice->path, error)) &&
           edit(choices, put, changed, error);
}

static bool check_mod(const Game *game, const char *path, Error *error) {
    Loading loading = {.game = game};
    ModOptions options;
    bool done = list_options(&loading, &(Mod){.name = path, .path = path}, &options, error);
    array_each(option, &options) mod_option_free(option);
    free(options.items);
    file_free(&loading.rom);
    return done;
}

static bool check_disc(const Game *game, const char *path, Error *error) {
    ConsoleGame other = {0};
    bool done = console_add_disc(path, &other, error);
    console_close(&other);
    return done && (!file_is_within(path, game->image) ||
                    error_set(error, ERROR_USAGE, "%s is in the drive already", basename(path)));
}

bool choices_add(Choices *choices, const Game *game, ChoiceKind kind, const char *path,
                 Error *error) {
    return (kind == CHOICE_MOD ? check_mod : check_disc)(game, path, error) &&
           edit(choices, put, (GameChoice){kind, .option = {(char *)path, .on = true}}, error);
}

bool choices_forget_what_is_off(Choices *choices, ChoiceKind kind, Error *error) {
    return edit(choices, drop_what_is_off, (GameChoice){.kind = kind}, error);
}
