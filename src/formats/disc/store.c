#include "formats/disc/image.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool disc_store_add(DiscStore *store, const char *path, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_set(error, ERROR_SYSTEM, "%s", strerror(errno));
    off_t size = lseek(descriptor, 0, SEEK_END);
    array_push(&store->parts, (DiscStorePart){descriptor, (uint64_t)MAX(size, 0)});
    if (size < 0)
        return error_set(error, ERROR_UNSUPPORTED, "a disc image must be a file, and not a pipe");
    store->size += (uint64_t)size;
    return true;
}

/* game.wbfs goes on in game.wbf1, and game.iso in game.iso.1. */
static char *name_part(const char *path, size_t number) {
    const char *ending = strrchr(path, '.');
    if (ending && strcasecmp(ending, ".wbfs") == 0)
        return alloc_printf("%.*s%zu", (int)strlen(path) - 1, path, number);
    return alloc_printf("%s.%zu", path, number);
}

/* Some programs give that name to a second copy, which starts as the first does. */
static void drop_copy(DiscStore *store) {
    DiscStorePart *parts = store->parts.items;
    uint64_t starts[2] = {0, 1};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (pread(parts[i].descriptor, &starts[i], sizeof *starts, 0) < 0)
            return;
    while (starts[0] == starts[1] && store->parts.count > 1) {
        store->size -= parts[--store->parts.count].size;
        close(parts[store->parts.count].descriptor);
    }
}

bool disc_store_open(DiscStore *store, const char *path, Error *error) {
    *store = (DiscStore){0};
    bool done = disc_store_add(store, path, error);
    for (bool more = true; done && more;) {
        char *next = name_part(path, store->parts.count);
        struct stat status;
        more = stat(next, &status) == 0 && S_ISREG(status.st_mode);
        done = !more || disc_store_add(store, next, error) || error_prefix(error, next);
        free(next);
    }
    if (done && store->parts.count > 1)
        drop_copy(store);
    return done;
}

void disc_store_close(DiscStore *store) {
    array_each(part, &store->parts) close(part->descriptor);
    free(store->parts.items);
    *store = (DiscStore){0};
}

bool disc_store_holds(const DiscStore *store, uint64_t offset, uint64_t size, Error *error) {
    if (offset <= store->size && size <= store->size - offset)
        return true;
    return error_set(error, ERROR_DAMAGED,
                     "the file is cut off: it has %" PRIu64 " bytes and needs at least %" PRIu64
                     "; copy it again",
                     store->size, MAX(offset, offset + size));
}

bool disc_store_read(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const DiscStore *store = source;
    if (!disc_store_holds(store, offset, size, error))
        return false;
    for (const DiscStorePart *part = store->parts.items; size > 0;) {
        if (offset >= part->size) {
            offset -= part++->size;
            continue;
        }
        ssize_t got = pread(part->descriptor, to, MIN(size, part->size - offset), (off_t)offset);
        if (got <= 0)
            return error_set(error, ERROR_SYSTEM, "%s",
                             got < 0 ? strerror(errno) : "the file has shrunk since it was opened");
        offset += (size_t)got, to += got, size -= (size_t)got;
    }
    return true;
}
