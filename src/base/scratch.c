#include "base/scratch.h"

#include "base/alloc.h"
#include "base/file.h"

#include <fcntl.h>
#include <libgen.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only the holder of an entry's lock deletes or renames it. */
typedef struct Held {
    char *path;
    int lock;
} Held;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static ARRAY(Held) held;

bool scratch_is_name(const char *name) {
    return strncmp(name, SCRATCH_PREFIX, strlen(SCRATCH_PREFIX)) == 0;
}

/* Once the entry has gone, its name may be another's. */
static bool is_in_place(Held entry) {
    struct stat named, opened;
    return !lstat(entry.path, &named) && !fstat(entry.lock, &opened) &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

static int open_entry(const char *path, int flags) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | flags);
}

/* Deletes an entry of this user's that nobody holds. False if there is no entry. */
static bool sweep(char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    Held entry = {path, status.st_uid == geteuid() ? open_entry(path, 0) : -1};
    if (entry.lock < 0)
        return true;
    if (!flock(entry.lock, LOCK_EX | LOCK_NB) && is_in_place(entry))
        file_remove_tree(path);
    close(entry.lock);
    return true;
}

/* Yields its lock, or -1. EEXIST means that another has the name, or took the entry for litter
 * before it was locked. Where the file system has no locks, nothing is taken for that. */
static int create(char *path, bool is_folder) {
    if (is_folder && mkdir(path, 0700) != 0)
        return -1;
    Held entry = {path, is_folder ? open_entry(path, O_DIRECTORY)
                                  : open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (entry.lock < 0) {
        errno = is_folder && (errno == ENOENT || errno == ENOTDIR) ? EEXIST : errno;
        return -1;
    }
    if ((!flock(entry.lock, LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK) && is_in_place(entry))
        return entry.lock;
    close(entry.lock);
    errno = EEXIST;
    return -1;
}

static Held take(const char *parent, const char *prefix, bool is_folder) {
    enum { MOST_NAMES = 1 << 16 };
    Held taken = {NULL, -1};
    bool goes_on = true;
    for (unsigned number = 0; goes_on && number < MOST_NAMES; number++) {
        char *path = alloc_printf("%s/%s%u", parent, prefix, number);
        goes_on = sweep(path);
        if (!taken.path) {
            taken.lock = create(path, is_folder);
            taken.path = taken.lock < 0 ? NULL : path;
            goes_on = taken.path || errno == EEXIST;
        }
        if (path != taken.path)
            free(path);
    }
    if (taken.path) {
        pthread_mutex_lock(&mutex);
        array_push(&held, taken);
        pthread_mutex_unlock(&mutex);
    }
    return taken;
}

char *scratch_named_folder(const char *parent, const char *prefix) {
    return take(parent, prefix, true).path;
}

char *scratch_folder(const char *parent) {
    return scratch_named_folder(parent, SCRATCH_PREFIX);
}

char *scratch_file(const char *neighbour, int *descriptor) {
    char *copy = alloc_printf("%s", neighbour);
    Held file = take(dirname(copy), SCRATCH_PREFIX, false);
    free(copy);
    *descriptor = file.path ? fcntl(file.lock, F_DUPFD_CLOEXEC, 0) : -1;
    if (*descriptor >= 0)
        return file.path;
    scratch_end(file.path);
    return NULL;
}

static Held find(const char *scratch, bool forgets) {
    Held found = {NULL, -1};
    pthread_mutex_lock(&mutex);
    for (size_t i = 0; !found.path && i < held.count; i++) {
        if (held.items[i].path != scratch)
            continue;
        found = held.items[i];
        if (forgets)
            held.items[i] = held.items[--held.count];
    }
    pthread_mutex_unlock(&mutex);
    return found;
}

bool scratch_place(const char *scratch, const char *target) {
    Held entry = find(scratch, false);
    if (entry.path && is_in_place(entry))
        return rename(scratch, target) == 0;
    errno = ENOENT;
    return false;
}

void scratch_end(char *scratch) {
    int cause = errno;
    Held entry = find(scratch, true);
    if (entry.path) {
        if (is_in_place(entry))
            file_remove_tree(entry.path);
        close(entry.lock);
    }
    free(scratch);
    errno = cause;
}

void scratch_abandon(void) {
    pthread_mutex_lock(&mutex);
    array_each(entry, &held) {
        if (is_in_place(*entry))
            file_remove_tree(entry->path);
    }
    pthread_mutex_unlock(&mutex);
}
