/* A cache file is its payload and then the payload's hash, as drivers trust what they are given. */
#include "base/cache_home.h"
#include "base/file.h"
#include "base/log.h"
#include "render/renderer.h"
#include "render/shaders.h"

#include <string.h>
#include <xxhash.h>

enum { HASH_SIZE = 8 };

static const char *imported;

static char *path_of(const char *name) {
    char *relative = alloc_printf("shaders/%s", name);
    char *path = cache_home_path(relative);
    free(relative);
    return path;
}

/* Frees the path. */
static Bytes read_file(char *path) {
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

Bytes render_cache_read(const char *name) {
    return read_file(path_of(name));
}

void render_import_shaders(const char *folder) {
    imported = folder;
}

Bytes render_cache_read_imported(const char *name) {
    return imported ? read_file(alloc_printf("%s/%s", imported, name)) : (Bytes){0};
}

static Bytes seal(Bytes bytes) {
    size_t size = bytes.size <= RENDER_CACHE_LIMIT ? bytes.size : 0;
    uint8_t *file = alloc_resize(NULL, size + HASH_SIZE, 1);
    store_be64(mempcpy(file, bytes.data, size), XXH3_64bits(bytes.data, size));
    return (Bytes){file, size + HASH_SIZE};
}

bool render_cache_export(const Stage *stage, const char *folder, const char *name, Bytes bytes,
                         Error *error) {
    if (!bytes.size)
        return true;
    Bytes file = seal(bytes);
    char *path = alloc_printf("%s/%s", folder, name);
    bool done = stage_write(stage, path, file, error);
    free(path);
    file_free(&file);
    return done;
}

void render_cache_write(const char *name, Bytes bytes) {
    Bytes file = seal(bytes);
    char *folder = path_of(""), *path = path_of(name);
    Error error;
    if (!file_make_folder(folder, &error) || !file_write(path, file, &error))
        log_debug("Shaders are not kept: %s", error.message);
    free(folder);
    free(path);
    file_free(&file);
}
