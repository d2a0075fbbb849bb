#include "base/stage.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

bool stage_is_plain_name(const char *name) {
    return name[0] && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !strchr(name, '/');
}

bool stage_begin(Stage *stage, const char *folder, Error *error) {
    *stage = (Stage){alloc_printf("%s", folder), .made_folder = access(folder, F_OK) != 0};
    return file_make_folder(folder, error) &&
           ((stage->hidden = scratch_folder(folder)) || error_from_errno(error, folder));
}

/* Nothing can be renamed to a path that ends in "." or "..". */
static bool can_appear(const char *folder) {
    char *copy = alloc_printf("%s", folder);
    bool can = stage_is_plain_name(basename(copy)) && lstat(folder, &(struct stat){0}) != 0;
    free(copy);
    return can;
}

bool stage_begin_whole(Stage *stage, const char *folder, Error *error) {
    if (!can_appear(folder))
        return stage_begin(stage, folder, error);
    *stage = (Stage){.folder = alloc_printf("%s", folder)};
    char *copy = alloc_printf("%s", folder), *parent = dirname(copy);
    bool done = file_make_folder(parent, error) &&
                ((stage->beside = scratch_folder(parent)) || error_from_errno(error, folder));
    free(copy);
    stage->hidden = done ? alloc_printf("%s/new", stage->beside) : NULL;
    return done && (mkdir(stage->hidden, 0777) == 0 || error_from_errno(error, folder));
}

void stage_end(Stage *stage) {
    scratch_end(stage->beside ? stage->beside : stage->hidden);
    free(stage->beside ? stage->hidden : NULL);
    if (stage->made_folder)
        rmdir(stage->folder);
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
static bool check_place(const Stage *stage, const char *from, const char *to, bool replace,
                        Error *error) {
    struct stat old, new;
    if (lstat(to, &old) != 0 || (stage->replaces_folders && file_is_folder(from)))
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

typedef struct Move {
    char *from, *to;
    bool was_vacant;
} Move;

typedef ARRAY(Move) Moves;

static bool list_moves(const Stage *stage, Moves *moves, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(stage->hidden, &entries, is_entry, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        Move move = {alloc_printf("%s/%s", stage->hidden, name),
                     .to = alloc_printf("%s/%s", stage->folder, name)};
        array_push(moves, move);
        if (stage->first && strcmp(name, stage->first) == 0) {
            moves->items[i] = moves->items[0];
            moves->items[0] = move;
        }
        free(entries[i]);
    }
    free((void *)entries);
    return count >= 0 || error_from_errno(error, stage->folder);
}

/* A second ferry may have taken a name since it was checked. Some file systems know neither flag.
 */
static bool make_move(const Move *move) {
    bool exchanges = !move->was_vacant && file_is_folder(move->from);
    unsigned flags = exchanges ? RENAME_EXCHANGE : move->was_vacant ? RENAME_NOREPLACE : 0;
    if (renameat2(AT_FDCWD, move->from, AT_FDCWD, move->to, flags) == 0)
        return true;
    if (errno != EINVAL)
        return false;
    if (exchanges)
        file_remove_tree(move->to);
    return rename(move->from, move->to) == 0;
}

/* A new name may need room that the disk lacks, and a name that is taken does not. So those that
 * can be undone go first. */
static bool make_moves(const Moves *moves, Error *error) {
    bool done = true;
    for (int replacing = 0; replacing < 2; replacing++)
        array_each(move, moves) {
            if (done && move->was_vacant != replacing)
                done = make_move(move) || error_from_errno(error, move->to);
        }
    array_each(move, moves) {
        if (!done && move->was_vacant && access(move->from, F_OK) != 0)
            rename(move->to, move->from);
    }
    return done;
}

bool stage_commit(Stage *stage, bool replace, Error *error) {
    if (stage->beside && rename(stage->hidden, stage->folder) == 0)
        return true;
    if (stage->beside && errno != ENOTEMPTY && errno != EEXIST)
        return error_from_errno(error, stage->folder);
    Moves moves = {0};
    bool done = list_moves(stage, &moves, error);
    array_each(move, &moves) {
        move->was_vacant = access(move->to, F_OK) != 0;
        done = done && check_place(stage, move->from, move->to, replace, error);
    }
    done = done && make_moves(&moves, error);
    array_each(move, &moves) {
        free(move->from);
        free(move->to);
    }
    free(moves.items);
    stage->made_folder &= !done;
    return done;
}
