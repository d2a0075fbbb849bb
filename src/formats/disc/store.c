#include "formats/disc/image.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool add_part(DiscStore *store, const char *path, Error *error) {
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

bool disc_store_open(DiscStore *store, const char *path, Error *error) {
    *store = (DiscStore){0};
    bool ok = add_part(store, path, error);
    /* game.wbfs goes on in game.wbf1, game.wbf2 and so on. */
    const char *ending = strrchr(path, '.');
    if (!ending || strcasecmp(ending, ".wbfs") != 0)
        return ok;
    for (bool more = true; ok && more;) {
        char *next = alloc_printf("%.*s%zu", (int)strlen(path) - 1, path, store->parts.count);
        more = access(next, F_OK) == 0;
        ok = !more || add_part(store, next, error) || error_prefix(error, next);
        free(next);
    }
    return ok;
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
