#include "base/stage.h"

#include "base/alloc.h"
#include "base/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

bool stage_is_plain_name(const char *name) {
    return name[0] && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !strchr(name, '/');
}

bool stage_begin(Stage *stage, const char *folder, Error *error) {
    *stage = (Stage){alloc_printf("%s", folder), NULL, access(folder, F_OK) != 0};
    char *hidden = alloc_printf("%s/" STAGE_PREFIX "XXXXXX", folder);
    if (file_make_folder(folder, error) && (mkdtemp(hidden) || error_from_errno(error, folder)))
        stage->hidden = hidden;
    else
        free(hidden);
    return stage->hidden;
}

void stage_end(Stage *stage) {
    if (stage->hidden)
        file_remove_tree(stage->hidden);
    if (stage->made_folder)
        rmdir(stage->folder);
    free(stage->hidden);
    free(stage->folder);
    *stage = (Stage){0};
}

bool stage_is_inside(const char *name) {
    char *copy = alloc_printf("%s", name), *rest = copy;
    bool is_inside = true;
    while (rest && is_inside)
        is_inside = stage_is_plain_name(strsep(&rest, "/"));
    free(copy);
    return is_inside;
}

static bool check_name(const char *name, Error *error) {
    return stage_is_inside(name) ||
           error_set(error, ERROR_DAMAGED, "'%s' leads out of the folder", name);
}

bool stage_make_folder(const Stage *stage, const char *name, Error *error) {
    char *path = stage->hidden ? alloc_printf("%s/%s", stage->hidden, name) : NULL;
    bool done = check_name(name, error) && (!path || file_make_folder(path, error));
    free(path);
    return done;
}

FILE *stage_open(const Stage *stage, const char *name, Error *error) {
    if (!check_name(name, error))
        return NULL;
    char *path = stage->hidden ? alloc_printf("%s/%s", stage->hidden, name) : NULL;
    FILE *stream = path ? fopen(path, "wxe") : fopen("/dev/null", "we");
    if (!stream && path && errno == ENOENT) {
        char *copy = alloc_printf("%s", path);
        stream = file_make_folder(dirname(copy), error) ? fopen(path, "wxe") : NULL;
        free(copy);
    }
    if (!stream)
        error_from_errno(error, name);
    free(path);
    return stream;
}

void stage_remove(const Stage *stage, const char *name) {
    char *path =
        stage->hidden && stage_is_inside(name) ? alloc_printf("%s/%s", stage->hidden, name) : NULL;
    if (path)
        unlink(path);
    free(path);
}

bool stage_close(FILE *stream, const char *name, bool done, Error *error) {
    if (!stream)
        return false;
    bool is_whole = !ferror(stream);
    is_whole &= fclose(stream) == 0;
    return done && (is_whole || error_from_errno(error, name));
}

bool stage_write(const Stage *stage, const char *name, Bytes bytes, Error *error) {
    FILE *stream = stage_open(stage, name, error);
    if (stream && bytes.size)
        fwrite(bytes.data, 1, bytes.size, stream);
    return stage_close(stream, name, true, error);
}

/* What replaces a file must be on the disk before the old one goes. */
static bool check_place(const char *from, const char *to, bool replace, Error *error) {
    struct stat old, new;
    if (lstat(to, &old) != 0)
        return true;
    if (!replace || !S_ISREG(old.st_mode) || stat(from, &new) != 0 || !S_ISREG(new.st_mode))
        return error_set(error, ERROR_SYSTEM, "%s is already there, and was left as it is", to);
    int file = open(from, O_RDONLY | O_CLOEXEC);
    bool done = (file >= 0 && fdatasync(file) == 0) || error_from_errno(error, to);
    if (file >= 0)
        close(file);
    return done;
}

static int is_entry(const struct dirent *entry) {
    return stage_is_plain_name(entry->d_name);
}

bool stage_commit(Stage *stage, bool replace, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(stage->hidden, &entries, is_entry, alphasort);
    bool done = count >= 0 || error_from_errno(error, stage->folder);
    for (int moving = 0; moving < 2; moving++)
        for (int i = 0; done && i < count; i++) {
            char *from = alloc_printf("%s/%s", stage->hidden, entries[i]->d_name);
            char *to = alloc_printf("%s/%s", stage->folder, entries[i]->d_name);
            done = moving ? rename(from, to) == 0 || error_from_errno(error, to)
                          : check_place(from, to, replace, error);
            free(from);
            free(to);
        }
    while (count > 0)
        free(entries[--count]);
    free(entries);
    stage->made_folder &= !done;
    return done;
}
