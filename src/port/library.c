#include "port/library.h"

#include "base/file.h"
#include "base/log.h"
#include "console/game.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>
#include <xxhash.h>

enum { MOST_LOOKS = 20000 };

bool library_identify(const char *path, ConsoleInfo *info, Error *error) {
    ConsoleGame game;
    GameProgram program = {0};
    bool done = console_open(path, &game, error) &&
                (game_open_program(game, &program, error) || error_prefix(error, path)) &&
                (!game.playback || error_set(error, ERROR_FOREIGN, "%s is not a game", path));
    *info = program.info;
    game_close_program(&program);
    console_close(&game);
    return done;
}

/* A note is a file that holds a path. */
static char *note_path(const char *shelf, uint64_t key) {
    char *name = alloc_printf("%s/%016" PRIx64, shelf, key);
    char *path = file_home_path(FILE_HOME_DATA, name);
    free(name);
    return path;
}

static char *read_note(const char *shelf, uint64_t key) {
    char *path = note_path(shelf, key);
    Bytes text = {0};
    Error ignored;
    bool read = file_read(path, PATH_MAX, &text, &ignored);
    free(path);
    return read ? (char *)text.data : NULL;
}

static bool write_note(const char *shelf, uint64_t key, const char *text, Error *error) {
    char *folder = file_home_path(FILE_HOME_DATA, shelf), *path = note_path(shelf, key);
    char *old = read_note(shelf, key);
    bool done = (old && !strcmp(old, text)) ||
                (file_make_folder(folder, error) && file_write(path, bytes_of_text(text), error));
    free(folder);
    free(path);
    free(old);
    return done;
}

void library_remember_image(const ConsoleInfo *info, const char *path) {
    char *real = realpath(path, NULL);
    Error error;
    if (real && !write_note("images", info->program_hash, real, &error))
        log_notice("the image's place is not remembered: %s", error.message);
    free(real);
}

const ManifestPart *library_check_image(const Manifest *manifest, const char *path, Error *error) {
    ConsoleInfo info;
    if (!library_identify(path, &info, error))
        return NULL;
    const ManifestPart *game = manifest_find_game(manifest, &info, error);
    if (game)
        library_remember_image(&info, path);
    else
        error_prefix(error, path);
    return game;
}

bool library_is_image_name(const char *name) {
    static const char *const endings[] = {".iso", ".gcm", ".rvz", ".wia", ".ciso", ".gcz", ".wbfs",
                                          ".wdf", ".dol", ".elf", ".z64", ".v64",  ".n64"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(endings); i++)
        if (!strcasecmp(dot, endings[i]))
            return true;
    return false;
}

static char *search(const Manifest *manifest, const char *folder, unsigned depth, int *looks) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    char *found = NULL;
    for (int i = 0; i < count; i++) {
        const struct dirent *entry = entries[i];
        char *path = alloc_printf("%s/%s", folder, entry->d_name);
        Error ignored;
        bool looks_on = !found && entry->d_name[0] != '.' && --*looks > 0;
        if (looks_on && entry->d_type != DT_FIFO && library_is_image_name(entry->d_name))
            found = library_check_image(manifest, path, &ignored) ? alloc_printf("%s", path) : NULL;
        else if (looks_on && depth && (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN))
            found = search(manifest, path, depth - 1, looks);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return found;
}

char *library_find_image(const Manifest *manifest) {
    array_each(part, &manifest->parts) {
        char *path = part->hash ? read_note("images", strtoull(part->hash, NULL, 16)) : NULL;
        Error ignored;
        if (path && library_check_image(manifest, path, &ignored))
            return path;
        free(path);
    }
    char *above = alloc_printf("%s/..", manifest->folder), *found = NULL;
    const struct {
        const char *folder;
        unsigned depth;
    } places[] = {{manifest->folder, 1}, {above, 0},    {".", 0},
                  {"/run/media", 5},     {"/media", 5}, {"/mnt", 3}};
    for (size_t i = 0; i < COUNT_OF(places) && !found; i++)
        found = search(manifest, places[i].folder, places[i].depth, &(int){MOST_LOOKS});
    free(above);
    return found;
}

bool library_choose_patch(const char *path, Error *error) {
    char *real = realpath(path, NULL);
    bool done = real ? write_note("chosen-patches", XXH3_64bits(real, strlen(real)), real, error)
                     : error_from_errno(error, path);
    free(real);
    return done;
}

bool library_is_chosen(const char *path) {
    char *real = realpath(path, NULL);
    char *noted = real ? read_note("chosen-patches", XXH3_64bits(real, strlen(real))) : NULL;
    bool chosen = noted && !strcmp(noted, real);
    free(real);
    free(noted);
    return chosen;
}
