/* A cache file is its payload and then the payload's hash, as drivers trust what they are given. */
#include "base/file.h"
#include "base/log.h"
#include "render/renderer.h"

#include <string.h>
#include <xxhash.h>

enum { HASH_SIZE = 8 };

static char *path_of(const char *name) {
    char *relative = alloc_printf("shaders/%s", name);
    char *path = file_home_path(FILE_HOME_CACHE, relative);
    free(relative);
    return path;
}

Bytes render_cache_read(const char *name) {
    char *path = path_of(name);
    Bytes file = {0};
    Error error;
    bool read = file_read(path, RENDER_CACHE_LIMIT + HASH_SIZE, &file, &error);
    free(path);
    if (!read)
        return (Bytes){0};
    size_t size = file.size - HASH_SIZE;
    bool whole =
        file.size >= HASH_SIZE && load_be64(file.data + size) == XXH3_64bits(file.data, size);
    return (Bytes){file.data, whole ? size : 0};
}

void render_cache_write(const char *name, Bytes bytes) {
    size_t size = bytes.size <= RENDER_CACHE_LIMIT ? bytes.size : 0;
    uint8_t *file = alloc_resize(NULL, size + HASH_SIZE, 1);
    store_be64(mempcpy(file, bytes.data, size), XXH3_64bits(bytes.data, size));
    char *folder = path_of(""), *path = path_of(name);
    Error error;
    if (!file_make_folder(folder, &error) ||
        !file_write(path, (Bytes){file, size + HASH_SIZE}, &error))
        log_debug("Shaders are not kept: %s", error.message);
    free(folder);
    free(path);
    free(file);
}
