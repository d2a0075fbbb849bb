#include "console/host_folder.h"

#include "base/file.h"
#include "base/file_stamp.h"
#include "base/scratch.h"
#include "base/spare.h"
#include "console/save_alerts.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static uint64_t key_of(const char *path) {
    return XXH3_64bits(path, strlen(path));
}

typedef struct HostFile {
    uint64_t stamp; /* Of the version that this run listed or wrote; 0 if there is none. */
    char *original; /* With `keeps_first`, where the listed one went. */
} HostFile;

static HostFile *file_at(HostFolder *folder, const char *path) {
    HostFile *file = map_get(&folder->files, key_of(path));
    if (!file)
        map_put(&folder->files, key_of(path), file = alloc_zeroed(1, sizeof *file));
    return file;
}

static void free_file(void *file) {
    free(((HostFile *)file)->original);
    free(file);
}

void host_entries_free(HostEntries *entries) {
    array_each(entry, entries) free(entry->path);
    free(entries->items);
    *entries = (HostEntries){0};
}

/* Listing */

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_dots(const char *name, size_t length) {
    return length <= 2 && strspn(name, ".") >= length;
}

static void list_entry(HostFolder *folder, const char *parent, const char *name) {
    HostEntry entry = {.path = alloc_printf("%s%s%s", parent, *parent ? "/" : "", name)};
    char *full = alloc_printf("%s/%s", folder->root, entry.path);
    struct stat status;
    if (lstat(full, &status) == 0 && (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) {
        entry.is_folder = S_ISDIR(status.st_mode);
        entry.size = entry.is_folder ? 0 : status.st_size;
        array_push(&folder->entries, entry);
        if (!entry.is_folder)
            file_at(folder, entry.path)->stamp = file_stamp(&status);
    } else {
        free(entry.path);
    }
    free(full);
}

static bool list(HostFolder *folder, const char *parent, HostFilter *filter, Error *error) {
    unsigned depth = *parent != 0;
    for (const char *at = parent; *at; at++)
        depth += *at == '/';
    char *full = alloc_printf("%s%s%s", folder->root, *parent ? "/" : "", parent);
    struct dirent **names = NULL;
    int count = scandir(full, &names, NULL, by_name);
    bool done = count >= 0 || error_from_errno(error, full) || access(full, F_OK) != 0;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        if (!is_dots(name, strlen(name)) && !scratch_is_name(name) && filter(name, depth))
            list_entry(folder, parent, name);
        free(names[i]);
    }
    free((void *)names);
    free(full);
    return done;
}

bool host_folder_open(HostFolder *folder, const char *root, const char *previous,
                      HostFilter *filter, size_t limit, Error *error) {
    *folder =
        (HostFolder){.root = alloc_printf("%s", root), .previous = alloc_printf("%s", previous)};
    bool done = list(folder, "", filter, error);
    for (size_t i = 0; done && i < folder->entries.count; i++) {
        if (folder->entries.count > limit)
            return error_set(error, ERROR_UNSUPPORTED, "%s: more than the limit of %zu files", root,
                             limit);
        if (folder->entries.items[i].is_folder)
            done = list(folder, folder->entries.items[i].path, filter, error);
    }
    return done;
}

void host_folder_close(HostFolder *folder) {
    free(folder->root);
    free(folder->previous);
    host_entries_free(&folder->entries);
    map_clear(&folder->files, free_file);
}

char *host_folder_original(const HostFolder *folder, const char *path) {
    const HostFile *file = map_get(&folder->files, key_of(path));
    return file && file->original ? alloc_printf("%s", file->original)
                                  : alloc_printf("%s/%s", folder->root, path);
}

/* Changing */

static void store_and_tell(HostFolder *folder, HostStore *store, void *context) {
    Error error;
    bool done = store(context, &error);
    if (done || error.kind != ERROR_DAMAGED || folder->is_ending)
        save_alert_outcome(&folder->is_failing, done ? NULL : &error);
}

void host_folder_tick(HostFolder *folder, uint64_t changes, HostStore *store, void *context) {
    enum { QUIET_FRAMES = 30, RETRY_FRAMES = 300, MOST_FRAMES = 1800 };
    folder->quiet_frames = changes == folder->changes ? folder->quiet_frames + 1 : 0;
    folder->changes = changes;
    if (folder->quiet_frames == QUIET_FRAMES ||
        ++folder->frames >= (folder->is_failing ? RETRY_FRAMES : MOST_FRAMES)) {
        folder->frames = 0;
        store_and_tell(folder, store, context);
    }
}

void host_folder_finish(HostFolder *folder, HostStore *store, void *context) {
    folder->is_ending = true;
    store_and_tell(folder, store, context);
}

static bool check_plain(const char *path, Error *error) {
    struct stat status;
    return lstat(path, &status) != 0 || S_ISDIR(status.st_mode) || S_ISREG(status.st_mode) ||
           error_set(error, ERROR_SYSTEM, "%s: a link or a device, which ferry leaves alone", path);
}

/* The full path, with the folders above it made; NULL unless it leads straight down from `root`. */
static char *reach(const char *root, const char *path, Error *error) {
    char *full = alloc_printf("%s/%s", root, path), *name = full + strlen(root) + 1;
    bool done = file_make_folder(root, error);
    for (char ending = '/'; done && ending; name++) {
        size_t length = strcspn(name, "/");
        if (is_dots(name, length))
            done = error_set(error, ERROR_SYSTEM, "%s: not a name for a file", full);
        name += length;
        ending = *name;
        *name = 0;
        done = done && check_plain(full, error) && (!ending || file_make_folder(full, error));
        *name = ending;
    }
    if (done)
        return full;
    free(full);
    return NULL;
}

/* Copies the file that is about to be replaced or removed. */
static bool keep(HostFolder *folder, const char *path, const char *full, Error *error) {
    HostFile *file = file_at(folder, path);
    struct stat status;
    if (lstat(full, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    bool is_foreign = file_stamp(&status) != file->stamp;
    if (file->original && !is_foreign)
        return true;
    char *name =
        is_foreign ? alloc_printf("%s.%08x", path, arc4random()) : alloc_printf("%s", path);
    char *target =
        check_plain(folder->previous, error) ? reach(folder->previous, name, error) : NULL;
    Bytes bytes = {0};
    bool done =
        target && file_read(full, UINT32_MAX, &bytes, error) && file_write(target, bytes, error);
    if (done && is_foreign)
        save_alert_conflict("%s was changed by something else; that version is kept as %s", full,
                            target);
    if (done)
        file->stamp = file_stamp(&status);
    if (done && folder->keeps_first && !file->original)
        file->original = alloc_printf("%s", target);
    file_free(&bytes);
    free(target);
    free(name);
    return done;
}

/* Writes the file, or with NULL removes it. */
static bool replace(HostFolder *folder, const char *path, const Bytes *bytes, Error *error) {
    char *full = reach(folder->root, path, error);
    int lock = -1;
    struct stat status;
    bool done = full && file_lock(full, &lock, error) && keep(folder, path, full, error) &&
                (bytes ? file_write(full, *bytes, error)
                       : remove(full) == 0 || errno == ENOENT || error_from_errno(error, full));
    if (done)
        file_at(folder, path)->stamp = lstat(full, &status) == 0 ? file_stamp(&status) : 0;
    file_unlock(lock);
    free(full);
    return done;
}

/* A folder stays if it holds something that the guest never saw. */
static bool remove_entry(HostFolder *folder, const HostEntry *entry, Error *error) {
    return replace(folder, entry->path, NULL, entry->is_folder ? &(Error){0} : error) ||
           entry->is_folder;
}

typedef struct Update {
    HostFolder *folder;
    HostFetch *fetch;
    void *context;
    Map known, wanted; /* From paths to entries. */
} Update;

static bool write_file(const Update *update, const HostEntry *entry, Error *error) {
    uint8_t *data = alloc_zeroed(entry->size + 1, 1);
    Bytes bytes = {data, entry->size};
    bool is_fetched = update->fetch(update->context, entry, data, error);
    bool done = is_fetched && replace(update->folder, entry->path, &bytes, error);
    if (is_fetched && !done && update->folder->is_ending) {
        char *full = alloc_printf("%s/%s", update->folder->root, entry->path);
        spare_rescue(full, bytes);
        free(full);
    }
    free(data);
    return done;
}

static bool write_entry(const Update *update, const HostEntry *entry, Error *error) {
    if (!entry->is_folder)
        return write_file(update, entry, error);
    char *full = reach(update->folder->root, entry->path, error);
    bool done = full && file_make_folder(full, error);
    free(full);
    return done;
}

static const HostEntry *find(const Map *map, const HostEntry *entry) {
    return map_get(map, key_of(entry->path));
}

/* Removes what is not wanted at all or, if `in_the_way`, what is wanted as another kind of thing.
 */
static bool remove_entries(const Update *update, bool in_the_way, Error *error) {
    const HostEntries *known = &update->folder->entries;
    bool done = true;
    for (size_t i = known->count; i--;) {
        const HostEntry *entry = &known->items[i], *wanted = find(&update->wanted, entry);
        if (in_the_way ? wanted && !wanted->leave && wanted->is_folder != entry->is_folder
                       : !wanted)
            done &= remove_entry(update->folder, entry, error);
    }
    return done;
}

/* Leaves in `entry` what the host has, or no path if that is nothing. */
static bool update_entry(const Update *update, HostEntry *entry, Error *error) {
    const HostEntry *known = find(&update->known, entry);
    bool same = known && known->is_folder == entry->is_folder &&
                (entry->is_folder || known->version == entry->version);
    if (same || (!entry->leave && write_entry(update, entry, error)))
        return true;
    if (known) {
        entry->is_folder = known->is_folder;
        entry->version = known->version;
    } else {
        free(entry->path);
        entry->path = NULL;
    }
    return entry->leave;
}

bool host_folder_update(HostFolder *folder, HostEntries *wanted, HostFetch *fetch, void *context,
                        Error *error) {
    Update update = {.folder = folder, .fetch = fetch, .context = context};
    array_each(entry, &folder->entries) map_put(&update.known, key_of(entry->path), entry);
    array_each(entry, wanted) map_put(&update.wanted, key_of(entry->path), entry);
    bool done = remove_entries(&update, true, error);
    HostEntries held = {0};
    array_each(entry, wanted) {
        done &= update_entry(&update, entry, error);
        if (entry->path)
            array_push(&held, *entry);
    }
    /* A file that could not be written may be one of these under a new name. */
    done = done && remove_entries(&update, false, error);
    array_each(entry, &folder->entries) {
        if (!done && !find(&update.wanted, entry)) {
            array_push(&held, *entry);
            entry->path = NULL;
        }
    }
    host_entries_free(&folder->entries);
    folder->entries = held;
    free(wanted->items);
    *wanted = (HostEntries){0};
    map_clear(&update.known, NULL);
    map_clear(&update.wanted, NULL);
    return done;
}
