#include "cli/outputs.h"

#include "base/alloc.h"
#include "base/scratch.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The one name of the file at a path, which need not exist yet. The caller frees it. */
static char *resolve(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    const char *slash = strrchr(path, '/');
    char *copy = alloc_printf("%s", path);
    char *folder = realpath(dirname(copy), NULL);
    resolved = alloc_printf("%s/%s", folder ? folder : "", folder && slash ? slash + 1 : path);
    free(folder);
    free(copy);
    return resolved;
}

/* Devices and pipes are written in place, so any number of outputs may share one. */
static bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* 0, or the errno that says why not. A file is replaced by way of a new one beside it. */
static int try_writing(const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return errno;
    if (exists ? S_ISDIR(status.st_mode) : path[strlen(path) - 1] == '/')
        return EISDIR;
    if (exists && access(path, W_OK) != 0)
        return errno;
    if (is_stream(path))
        return 0;
    char *resolved = realpath(path, NULL);
    int file;
    char *probe = scratch_file(resolved ? resolved : path, &file);
    int cause = probe ? 0 : errno;
    if (probe)
        close(file);
    scratch_end(probe);
    free(resolved);
    return cause;
}

static bool is_among(const char *path, const char *const *others, size_t count) {
    char *resolved = resolve(path);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        char *other = others[i] ? resolve(others[i]) : NULL;
        found = other && strcmp(resolved, other) == 0;
        free(other);
    }
    free(resolved);
    return found && !is_stream(path);
}

bool outputs_check(const char *const *outputs, size_t output_count, const char *const *inputs,
                   size_t input_count, Error *error) {
    for (size_t i = 0; i < output_count; i++) {
        const char *path = outputs[i];
        if (!path)
            continue;
        if (is_among(path, inputs, input_count))
            return error_set(error, ERROR_USAGE, "%s: an output would replace this input", path);
        if (is_among(path, outputs, i))
            return error_set(error, ERROR_USAGE, "%s: named for two outputs", path);
        int cause = try_writing(path);
        if (cause)
            return error_set(error, ERROR_SYSTEM, "%s: cannot be written: %s", path,
                             strerror(cause));
    }
    return true;
}
