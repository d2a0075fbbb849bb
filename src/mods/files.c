/* Folders of files for a disc. */
#include "base/file.h"
#include "mods/internal.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEPTH_LIMIT = 32 };

bool files_begin(Applying *applying) {
    if (!applying->game->disc_count)
        return error_set(applying->error, ERROR_USAGE,
                         "%s changes a disc's files, and this game is not a disc",
                         applying->mod->path);
    if (!applying->edit)
        applying->edit = disc_edit_begin(applying->game->discs[0], applying->error);
    return applying->edit;
}

void files_claim(const Applying *applying, DiscNode *file) {
    if (file->editor && file->editor != applying->mod->name)
        mods_conflict(applying->mods, file->editor, applying->mod->name, file->name);
    file->editor = applying->mod->name;
}

bool files_measure(const char *path, const char *folder, uint32_t *size, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_from_errno(error, path);
    if (!file_is_within(path, folder))
        return error_set(error, ERROR_UNSUPPORTED, "%s leads out of the mod's folder; copy it in",
                         path);
    *size = status.st_size;
    return (S_ISREG(status.st_mode) && status.st_size <= UINT32_MAX) ||
           error_set(error, ERROR_UNSUPPORTED, "%s is not a file of under 4 GiB", path);
}

typedef struct Walk {
    size_t root_length;
    FileVisitor *visit;
    void *context;
    Error *error;
} Walk;

/* Hidden files are the host's own, as are the ones that Windows leaves. */
static int is_listed(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcasecmp(entry->d_name, "Thumbs.db") != 0 &&
           strcasecmp(entry->d_name, "desktop.ini") != 0;
}

/* A link to a folder is visited as a file, and so refused. */
static bool walk_folder(const Walk *walk, const char *folder, unsigned depth_left) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_listed, alphasort);
    bool done = count >= 0 || error_from_errno(walk->error, folder);
    for (int i = 0; i < count; i++) {
        char *path = alloc_printf("%s/%s", folder, entries[i]->d_name);
        struct stat status;
        if (done && !lstat(path, &status) && S_ISDIR(status.st_mode))
            done = !depth_left || walk_folder(walk, path, depth_left - 1);
        else if (done)
            done = walk->visit(walk->context, path, path + walk->root_length + 1);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return done;
}

bool files_each(const char *folder, bool recursive, FileVisitor *visit, void *context,
                Error *error) {
    return walk_folder(&(Walk){strlen(folder), visit, context, error}, folder,
                       recursive ? DEPTH_LIMIT : 0);
}

static bool replace(Applying *applying, DiscNode *file, const char *path) {
    uint32_t size;
    if (!file || !files_measure(path, applying->mod->path, &size, applying->error))
        return false;
    files_claim(applying, file);
    disc_edit_set_path(file, path, size);
    return true;
}

static bool visit_file(void *context, const char *path, const char *name) {
    Applying *applying = context;
    return replace(applying, disc_edit_create(applying->edit, name, applying->error), path);
}

/* It is laid out as an extracted disc is, or else it stands for the disc's `files`. */
bool files_apply_folder(Applying *applying) {
    const char *root = applying->mod->path;
    char *files = alloc_printf("%s/files", root), *dol = alloc_printf("%s/sys/main.dol", root);
    bool has_files = !access(files, F_OK), has_dol = !access(dol, F_OK);
    bool done = files_begin(applying) &&
                (!has_dol || replace(applying, disc_edit_program(applying->edit), dol)) &&
                ((has_dol && !has_files) ||
                 files_each(has_files ? files : root, true, visit_file, applying, applying->error));
    free(files);
    free(dol);
    return done;
}
