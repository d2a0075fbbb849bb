/* Tells what kind each mod is, and applies them in order. */
#include "base/file.h"
#include "base/file_stamp.h"
#include "base/log.h"
#include "formats/delta.h"
#include "mods/internal.h"

#include <ctype.h>
#include <sys/stat.h>
#include <xxhash.h>

static const size_t file_limit = (size_t)2 << 30;

/* Switches */

/* Where `text` goes on after the name, or NULL if it does not start with it. */
static const char *after_name(const char *text, const char *name) {
    static const char ignored[] = " \t#;";
    for (;; text++, name++) {
        text += strspn(text, ignored);
        name += strspn(name, ignored);
        if (!*name)
            return text;
        if (tolower((unsigned char)*text) != tolower((unsigned char)*name))
            return NULL;
    }
}

bool mod_names_match(const char *a, const char *b) {
    const char *rest = after_name(a, b);
    return rest && !*rest;
}

const ModSwitch *mod_switch_find(const ModSwitches *switches, const char *name,
                                 const char **choice) {
    const ModSwitch *found = NULL;
    array_each(one, switches) {
        const char *rest = after_name(one->name, name);
        if (!rest || (*rest && (*rest != '=' || !choice)))
            continue;
        one->used = true;
        found = one;
        if (choice)
            *choice = *rest ? rest + 1 + strspn(rest + 1, " \t") : NULL;
    }
    return found;
}

bool mod_switches_check(const ModSwitches *switches, const char *place, Error *error) {
    array_each(one, switches) {
        if (!one->used)
            return error_set(error, ERROR_USAGE, "%s has nothing called '%s' to %s", place,
                             one->name, one->on ? "enable" : "disable");
    }
    return true;
}

const ModSwitch *applying_switch(const Applying *applying, const char *name, const char **choice) {
    const ModSwitch *own = mod_switch_find(&applying->mod->switches, name, choice);
    const ModSwitch *user = mod_switch_find(applying->switches, name, choice);
    return user ? user : own;
}

void mods_conflict(Mods *mods, const char *earlier, const char *later, const char *place) {
    uint64_t pair =
        XXH3_64bits_withSeed(later, strlen(later), XXH3_64bits(earlier, strlen(earlier)));
    if (!map_get(&mods->reported, pair))
        log_notice("conflict: '%s' and '%s' both change %s; '%s' comes later, and wins", earlier,
                   later, place, later);
    map_put(&mods->reported, pair, mods);
}

/* Applying */

/* In UTF-8 or UTF-16, and any letter case. */
static bool is_xml(Bytes file) {
    static const char root[] = "<wiidisc";
    size_t matched = 0;
    for (size_t i = 0; i < file.size && root[matched]; i++)
        if (file.data[i])
            matched = tolower(file.data[i]) == root[matched] ? matched + 1 : file.data[i] == '<';
    return !root[matched];
}

/* A patch to a disc's whole image comes before any change to its files. */
static bool is_for_disc_image(const Applying *applying, Bytes file) {
    return delta_recognise(file) && !applying->mod->target && !applying->game->program.data;
}

static bool apply_file(Applying *applying, Bytes file, Changes *changes) {
    const Mod *mod = applying->mod;
    if (!delta_recognise(file) && mod->target)
        return error_set(applying->error, ERROR_USAGE,
                         "%s is not an IPS, BPS or xdelta patch, so it has no target", mod->path);
    if (!delta_recognise(file))
        return (is_xml(file) ? riivolution_apply : code_list_apply)(applying, file);
    return is_for_disc_image(applying, file) ||
           (mod->target ? image_patch_file(applying, file)
                        : image_patch_program(applying, file, changes)) ||
           error_prefix(applying->error, mod->path);
}

/* Stands for the image as it is now. */
static uint64_t image_key(const char *image) {
    struct stat status = {0};
    stat(image, &status);
    return file_stamp(&status);
}

static bool read_all(Applying *applying, const Mod *list, size_t count, const char *image,
                     Bytes *files) {
    uint64_t key = image ? image_key(image) : 0;
    const char *earlier = NULL;
    for (size_t i = 0; i < count; i++) {
        const Mod *mod = applying->mod = &list[i];
        if (!file_is_folder(mod->path) &&
            !file_read(mod->path, file_limit, &files[i], applying->error))
            return false;
        if (!is_for_disc_image(applying, files[i]))
            continue;
        if (!image_patch_disc(applying, files[i], &key))
            return error_prefix(applying->error, mod->path);
        if (earlier)
            mods_conflict(applying->mods, earlier, mod->name, "the disc's image");
        earlier = mod->name;
    }
    return true;
}

Mods *mods_apply(const Mod *list, size_t count, const ModSwitches *switches, const char *image,
                 bool cannot_wait, ConsoleGame *game, Error *error) {
    Mods *mods = alloc_zeroed(1, sizeof *mods);
    Applying applying = {mods, .switches = switches, .game = game, .cannot_wait = cannot_wait,
                         .error = error};
    Bytes *files = alloc_zeroed(count + 1, sizeof *files);
    Changes changes = {0};
    bool done = (!count || !game->playback ||
                 error_set(error, ERROR_USAGE, "mods are for games, not for recorded frames")) &&
                read_all(&applying, list, count, image, files);
    for (size_t i = 0; i < count; i++) {
        applying.mod = &list[i];
        done = done &&
               (files[i].data ? apply_file(&applying, files[i], &changes)
                              : files_apply_folder(&applying)) &&
               mod_switches_check(&list[i].switches, list[i].path, error);
        file_free(&files[i]);
    }
    done = done && (!applying.edit || disc_edit_commit(applying.edit, error)) &&
           gecko_lay_out(mods, error);
    disc_edit_end(applying.edit);
    free((void *)changes.names.items);
    free(changes.owners.items);
    free(files);
    if (!done)
        mods_destroy(mods);
    return done ? mods : NULL;
}

void mods_destroy(Mods *mods) {
    if (!mods)
        return;
    array_each(code, &mods->codes) {
        free(code->name);
        free(code->lines.items);
    }
    array_each(poke, &mods->pokes) {
        free(poke->value.items);
        free(poke->original.items);
        free(poke->owner);
    }
    free(mods->saves.name);
    free(mods->saves.owner);
    free(mods->codes.items);
    free(mods->pokes.items);
    map_clear(&mods->writers, NULL);
    map_clear(&mods->reported, NULL);
    free(mods);
}

/* Listing */

/* Only a patch to an image is large, and that has no options. */
bool mods_list_options(const Mod *mod, Bytes rom, ModOptions *options, Error *error) {
    struct stat status;
    if (stat(mod->path, &status) != 0)
        return error_from_errno(error, mod->path);
    if (!S_ISREG(status.st_mode) || status.st_size > MODS_TEXT_LIMIT)
        return true;
    Applying applying = {.mod = mod,
                         .switches = &(ModSwitches){0},
                         .game = &(ConsoleGame){.program = rom},
                         .error = error};
    Bytes file = {0};
    bool done = file_read(mod->path, MODS_TEXT_LIMIT, &file, error) &&
                (delta_recognise(file) ||
                 (is_xml(file) ? riivolution_list : code_list_list)(&applying, file, options));
    file_free(&file);
    return done;
}

void mod_option_free(ModOption *option) {
    array_each(value, &option->values) {
        free(value->label);
        free(value->word);
    }
    free(option->values.items);
    free(option->name);
    free(option->value);
}

/* Running */

void mods_start(Mods *mods, Machine *machine) {
    mods->machine = machine;
    mods->watches = true;
    array_each(poke, &mods->pokes) poke_apply(mods, poke);
}

/* The Nintendo 64's boot code checks the program after loading it, from outside RAM or below the
 * program. */
static bool is_booting(Machine *machine) {
    enum { PROGRAM_START = 0x400 };
    const Cpu *cpu = machine_cpu(machine);
    uint32_t pc = *cpu->pc, physical = pc & 0x1FFFFFFF;
    return cpu->model == &mips_model && pc >> 30 == 2 &&
           (physical < PROGRAM_START || physical >= cpu->ram_size);
}

void mods_frame(Mods *mods, Machine *machine, const Pad *first) {
    enum { BUTTON = PAD_L | PAD_R | PAD_Z };
    enum { WATCH_INTERVAL = 64 }; /* Looking for conflicts costs more than the codes do. */
    if (!mods->codes.count || (!mods->has_booted && is_booting(machine)))
        return;
    mods->machine = machine;
    mods->button = (first->buttons & BUTTON) == BUTTON;
    mods->watches = mods->frames++ % WATCH_INTERVAL == 0;
    array_each(code, &mods->codes) {
        if (code->kind != CODE_GECKO)
            cheat_run(mods, code, !mods->has_booted);
    }
    gecko_run(mods);
    mods->has_booted = true;
    map_clear(&mods->writers, NULL);
}
