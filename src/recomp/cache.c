#include "recomp/cache.h"

#include "base/cache_home.h"
#include "base/file.h"
#include "base/log.h"
#include "base/order.h"
#include "base/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

extern const char recomp_makers[];

enum { LARGEST_UNIT = 1 << 28, ABANDONED_SECONDS = 3600 };

uint64_t cache_maker(void) {
    return XXH3_64bits(recomp_makers, strlen(recomp_makers));
}

uint64_t cache_key(Bytes image) {
    return XXH3_64bits(image.data, image.size);
}

char *cache_unit_path(const char *folder, uint64_t name) {
    return alloc_printf("%s/%016" PRIx64 ".so", folder, name);
}

char *cache_folder(Bytes image, const char *flags, bool strict) {
    uint64_t maker = XXH3_64bits_withSeed(flags, strlen(flags), cache_maker() + strict);
    char name[64];
    snprintf(name, sizeof name, "code/%016" PRIx64 "-%016" PRIx64, cache_key(image), maker);
    return cache_home_path(name);
}

/* The path that a unit with this file's contents should have, or null. */
static char *proper_path(const char *folder, const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, LARGEST_UNIT, &bytes, error))
        return NULL;
    char *proper = cache_unit_path(folder, XXH3_64bits(bytes.data, bytes.size));
    file_free(&bytes);
    return proper;
}

typedef struct Entry {
    char *path;
    struct stat status;
} Entry;

typedef ARRAY(Entry) Entries;

static int compare_ages(const void *left, const void *right) {
    struct timespec a = ((const Entry *)left)->status.st_mtim,
                    b = ((const Entry *)right)->status.st_mtim;
    return ORDER(a.tv_sec, b.tv_sec) ?: ORDER(a.tv_nsec, b.tv_nsec);
}

/* What is in a folder, oldest first. */
static Entries list(const char *folder) {
    Entries entries = {0};
    DIR *directory = opendir(folder);
    for (struct dirent *item; directory && (item = readdir(directory));) {
        Entry entry;
        entry.path = alloc_printf("%s/%s", folder, item->d_name);
        if ((item->d_name[0] != '.' || scratch_is_name(item->d_name)) &&
            !lstat(entry.path, &entry.status))
            array_push(&entries, entry);
        else
            free(entry.path);
    }
    if (directory)
        closedir(directory);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(Entry), compare_ages);
    return entries;
}

static void free_entries(Entries *entries) {
    array_each(entry, entries) free(entry->path);
    free(entries->items);
}

unsigned cache_load_units(const char *folder, CacheLoader *load, void *context) {
    unsigned loaded = 0;
    Entries entries = list(folder);
    array_each(entry, &entries) {
        Error error;
        if (strcmp(entry->path + strlen(entry->path) - 3, ".so") != 0)
            continue;
        char *proper =
            S_ISREG(entry->status.st_mode) ? proper_path(folder, entry->path, &error) : NULL;
        if (proper && !strcmp(proper, entry->path) && load(context, proper, &error))
            loaded++;
        else
            file_remove_tree(entry->path);
        free(proper);
    }
    free_entries(&entries);
    utimensat(AT_FDCWD, folder, NULL, 0);
    return loaded;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

CachePaths cache_list(const char *folder, const char *ending) {
    CachePaths paths = {0};
    Entries entries = list(folder);
    array_each(entry, &entries) {
        const char *dot = strrchr(entry->path, '.');
        if (dot && !strcmp(dot, ending))
            array_push(&paths, alloc_printf("%s", entry->path));
    }
    free_entries(&entries);
    if (paths.count)
        qsort((void *)paths.items, paths.count, sizeof(char *), compare_paths);
    return paths;
}

void cache_free_paths(CachePaths *paths) {
    array_each(path, paths) free(*path);
    free((void *)paths->items);
}

unsigned cache_load_package(const char *package, Bytes image, CacheLoader *load, void *context) {
    char *folder = alloc_printf("%s/%016" PRIx64, package, cache_key(image));
    CachePaths paths = cache_list(folder, ".so");
    unsigned loaded = 0;
    array_each(path, &paths) {
        Error error;
        char *proper = proper_path(folder, *path, &error);
        if (proper && !strcmp(proper, *path) && load(context, proper, &error))
            loaded++;
        else
            log_once(LOG_NOTICE, "the game will be slow, because %s is damaged", *path);
        free(proper);
    }
    cache_free_paths(&paths);
    free(folder);
    return loaded;
}

char *cache_add_unit(const char *folder, const char *built, uint64_t name, Error *error) {
    char *proper = name ? cache_unit_path(folder, name) : proper_path(folder, built, error);
    if (proper && rename(built, proper)) {
        error_from_errno(error, proper);
        free(proper);
        return NULL;
    }
    return proper;
}

/* Keeps the newest files that fit in `*room`. A folder here is a build, maybe an interrupted one.
 */
static void trim_program(const char *folder, uint64_t *room) {
    Entries entries = list(folder);
    for (size_t i = entries.count; i--;) {
        const Entry *entry = &entries.items[i];
        uint64_t size = entry->status.st_size;
        if (S_ISDIR(entry->status.st_mode)) {
            if (time(NULL) - entry->status.st_mtime > ABANDONED_SECONDS)
                file_remove_tree(entry->path);
        } else if (size > *room) {
            unlink(entry->path);
            *room = 0;
        } else {
            *room -= size;
        }
    }
    free_entries(&entries);
    if (!*room)
        rmdir(folder);
}

void cache_trim(const char *folder, uint64_t limit) {
    char *parent = alloc_printf("%.*s", (int)(strrchr(folder, '/') - folder), folder);
    Entries programs = list(parent);
    for (size_t i = programs.count; i--;)
        if (S_ISDIR(programs.items[i].status.st_mode))
            trim_program(programs.items[i].path, &limit);
    free_entries(&programs);
    free(parent);
}
