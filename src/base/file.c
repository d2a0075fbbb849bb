#include "base/file.h"

#include "base/alloc.h"
#include "base/scratch.h"
#include "base/seconds.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(Error *error, const char *path, size_t limit) {
    return error_set(error, ERROR_UNSUPPORTED, "%s: larger than the limit of %zu bytes", path,
                     limit);
}

static bool read_all(int file, const char *path, size_t limit, Bytes *bytes, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return error_from_errno(error, path);
    if ((size_t)status.st_size > limit)
        return too_large(error, path, limit);
    ARRAY(uint8_t) data = {0};
    array_reserve(&data, (size_t)status.st_size + 2);
    ssize_t got = 0;
    do {
        data.count += got;
        array_reserve(&data, 2);
        got = TEMP_FAILURE_RETRY(read(file, data.items + data.count, data.capacity - data.count));
    } while (got > 0 && data.count <= limit);
    if (got < 0 || data.count > limit) {
        free(data.items);
        return got < 0 ? error_from_errno(error, path) : too_large(error, path, limit);
    }
    data.items[data.count] = 0;
    *bytes = (Bytes){data.items, data.count};
    return true;
}

bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return error_from_errno(error, path);
    bool done = read_all(file, path, limit, bytes, error);
    close(file);
    return done;
}

void file_free(Bytes *bytes) {
    free((void *)bytes->data);
    *bytes = (Bytes){0};
}

/* Closes the stream, which may be NULL. */
static bool write_stream(FILE *file, Bytes bytes, bool durable) {
    if (!file)
        return false;
    bool done = (!bytes.size || fwrite(bytes.data, bytes.size, 1, file) == 1) &&
                fflush(file) == 0 && (!durable || fdatasync(fileno(file)) == 0);
    return fclose(file) == 0 && done;
}

/* A path such as /dev/stdout may lead to a file that holds other output too. */
static FILE *find_standard_stream(const struct stat *wanted) {
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        struct stat status;
        if (!fstat(fileno(streams[i]), &status) && status.st_dev == wanted->st_dev &&
            status.st_ino == wanted->st_ino)
            return streams[i];
    }
    return NULL;
}

static bool write_file(const char *path, Bytes bytes, bool syncs_if_new, Error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    FILE *stream = exists ? find_standard_stream(&status) : NULL;
    if (stream)
        return (fwrite(bytes.data, 1, bytes.size, stream) == bytes.size && !fflush(stream)) ||
               error_from_errno(error, path);
    if (exists && !S_ISREG(status.st_mode))
        return write_stream(fopen(path, "we"), bytes, false) || error_from_errno(error, path);
    char *resolved = realpath(path, NULL); /* A link stays a link. */
    const char *target = resolved ? resolved : path;
    int file;
    char *partial = scratch_file(target, &file);
    if (partial && exists)
        fchmod(file, status.st_mode & ACCESSPERMS);
    bool done = (partial && write_stream(fdopen(file, "w"), bytes, exists || syncs_if_new) &&
                 scratch_place(partial, target)) ||
                error_from_errno(error, path);
    scratch_end(partial);
    free(resolved);
    return done;
}

bool file_write(const char *path, Bytes bytes, Error *error) {
    return write_file(path, bytes, true, error);
}

bool file_write_among_many(const char *path, Bytes bytes, Error *error) {
    return write_file(path, bytes, false, error);
}

bool file_sync_all(const char *folder, Error *error) {
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    bool done = (file >= 0 && syncfs(file) == 0) || error_from_errno(error, folder);
    if (file >= 0)
        close(file);
    return done;
}

bool file_write_in(const char *folder, const char *name, Bytes bytes, Error *error) {
    char *path = alloc_printf("%s/%s", folder, name);
    char *parent = alloc_printf("%.*s", (int)(strrchr(path, '/') - path), path);
    bool done = file_make_folder(parent, error) && file_write(path, bytes, error);
    free(parent);
    free(path);
    return done;
}

bool file_write_keeping(const char *path, Bytes bytes, Error *error) {
    Bytes old = {0};
    char *backup = alloc_printf("%s.bak", path);
    bool done = access(path, F_OK) != 0 ||
                (file_read(path, SIZE_MAX, &old, error) && file_write(backup, old, error));
    free(backup);
    file_free(&old);
    return done && file_write(path, bytes, error);
}

bool file_make_folder(const char *path, Error *error) {
    char *prefix = alloc_printf("%s/", path);
    bool done = true;
    for (char *slash = strchr(prefix + 1, '/'); slash && done; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        done = mkdir(prefix, 0777) == 0 || errno == EEXIST || error_from_errno(error, prefix);
        *slash = '/';
    }
    struct stat status; /* With its last slash, the path must be a folder's. */
    done = done && (stat(prefix, &status) == 0 || error_from_errno(error, path));
    free(prefix);
    return done;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_in(const char *folder, const char *name) {
    char *path = alloc_printf("%s/%s", folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

bool file_can_write_in(const char *folder) {
    char *copy = alloc_printf("%s", folder), *nearest = copy;
    struct stat status;
    bool is_there;
    while (!(is_there = stat(nearest, &status) == 0) && errno == ENOENT &&
           strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    bool can_write = is_there && S_ISDIR(status.st_mode) && access(nearest, W_OK | X_OK) == 0;
    free(copy);
    return can_write;
}

/* A file system that has no locks does without. The holder may have been stopped, for ever. */
bool file_lock(const char *path, int *lock, Error *error) {
    static const double patience = 10, pause = 0.002;
    char *copy = alloc_printf("%s", path), *folder = dirname(copy);
    bool done = file_make_folder(folder, error);
    *lock = done ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    free(copy);
    for (double limit = seconds_now() + patience;
         *lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         seconds_sleep_until(seconds_now() + pause))
        if (seconds_now() > limit)
            return error_set(error, ERROR_SYSTEM, "%s: another program keeps its folder locked",
                             path);
    return done;
}

void file_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

char *file_path_within(const char *path, const char *outer) {
    char *inside = realpath(path, NULL), *outside = realpath(outer, NULL), *rest = NULL;
    size_t length = outside ? strlen(outside) : 0;
    if (inside && outside && strncmp(inside, outside, length) == 0 &&
        (!inside[length] || inside[length] == '/' || length == 1))
        rest = alloc_printf("%s", inside + length + (inside[length] == '/'));
    free(inside);
    free(outside);
    return rest;
}

bool file_is_within(const char *path, const char *outer) {
    char *rest = file_path_within(path, outer);
    bool is_within = rest;
    free(rest);
    return is_within;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

char *file_home_path(FileHome home, const char *name) {
    static const struct {
        const char *variable, *fallback;
    } homes[] = {
        [FILE_HOME_CACHE] = {"XDG_CACHE_HOME", ".cache"},
        [FILE_HOME_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [FILE_HOME_DATA] = {"XDG_DATA_HOME", ".local/share"},
    };
    const char *folder = getenv(homes[home].variable);
    if (folder && folder[0] == '/') /* The specification ignores relative paths. */
        return alloc_printf("%s/ferry/%s", folder, name);
    folder = getenv("HOME");
    if (!folder || !*folder) {
        const struct passwd *user = getpwuid(getuid());
        folder = user ? user->pw_dir : "";
    }
    return alloc_printf("%s/%s/ferry/%s", folder, homes[home].fallback, name);
}
