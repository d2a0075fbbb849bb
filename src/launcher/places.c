#include "launcher/places.h"

#include "base/file.h"
#include "base/text.h"

#include <unistd.h>

#define FILE_NAME "folders.txt"

static const char *const usual[] = {
    "# Where the launcher looks for games: a folder or a file on each line.",
    "~/Games",
    "~/games",
    "~/ROMs",
    "~/roms",
    "~/Emulation/roms",
    "/run/media",
    "/media"};

static bool read_lines(Lines *lines, Error *error) {
    char *path = file_home_path(FILE_HOME_CONFIG, FILE_NAME);
    bool done = lines_read(lines, path, error), is_absent = access(path, F_OK) != 0;
    for (size_t i = 0; is_absent && i < COUNT_OF(usual); i++)
        array_push(lines, alloc_printf("%s", usual[i]));
    free(path);
    return done;
}

/* NULL for a line that names nothing. */
static char *path_of(const char *line) {
    if (!*line || *line == '#')
        return NULL;
    char *bare = text_unquoted(line);
    const char *home = *bare == '~' && (!bare[1] || bare[1] == '/') ? getenv("HOME") : NULL;
    char *path = alloc_printf("%s%s", home ? home : "", bare + (home != NULL));
    free(bare);
    return path;
}

bool places_list(Lines *paths, Error *error) {
    Lines lines;
    bool done = read_lines(&lines, error);
    *paths = (Lines){0};
    array_each(line, &lines) {
        char *path = path_of(*line);
        if (path)
            array_push(paths, path);
    }
    lines_free(&lines);
    return done;
}

static bool edit(const char *path, bool adds, Error *error) {
    char *file = file_home_path(FILE_HOME_CONFIG, FILE_NAME);
    Lines lines = {0};
    int lock;
    bool done = file_lock(file, &lock, error) && read_lines(&lines, error);
    for (size_t i = lines.count; i--;) {
        char *other = path_of(lines.items[i]);
        if (other && !strcmp(other, path))
            lines_remove(&lines, i);
        free(other);
    }
    if (adds)
        array_push(&lines, alloc_printf("%s", path));
    done = done && lines_write(&lines, file, error);
    file_unlock(lock);
    free(file);
    lines_free(&lines);
    return done;
}

bool places_add(const char *path, Error *error) {
    return edit(path, true, error);
}

bool places_remove(const char *path, Error *error) {
    return edit(path, false, error);
}
