#include "cli/inputs.h"

#include "base/file.h"
#include "base/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

/* A link, alone in a folder, to a file in memory. */
typedef struct Copy {
    char *typed, *folder, *link;
} Copy;

static ARRAY(Copy) copies;

const char *inputs_path_of(const Asset *asset, Error *error) {
    if (asset->is_on_host)
        return asset->path;
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : P_tmpdir;
    char *folder = scratch_folder(temporary);
    if (!folder) {
        error_from_errno(error, temporary);
        return NULL;
    }
    char *link =
        alloc_printf("%s/%s", folder, *asset_name(asset->path) ? asset_name(asset->path) : "file");
    array_push(&copies, (Copy){alloc_printf("%s", asset->path), folder, link});
    int descriptor = asset_descriptor(asset, error);
    char *target = alloc_printf("/proc/self/fd/%d", descriptor);
    bool done = descriptor >= 0 && (symlink(target, link) == 0 || error_from_errno(error, link));
    free(target);
    return done ? link : NULL;
}

/* The command cannot see that such an output would replace what its input lies in. */
static bool check_container(const Command *command, const Arguments *arguments, const char *path,
                            Error *error) {
    char *container = alloc_printf("%.*s", (int)asset_host_length(path), path);
    bool is_safe = true;
    array_each(given, &arguments->options) {
        is_safe &= command->inputs >> given->option & 1 ||
                   !file_is_within(container, given->value) ||
                   !file_is_within(given->value, container);
    }
    if (!is_safe)
        error_format(error, ERROR_USAGE, "%s: an output would replace this input", container);
    free(container);
    return is_safe;
}

bool inputs_resolve_path(const Command *command, const Arguments *arguments, const char **path,
                         Error *error) {
    if (!*path || !asset_host_length(*path))
        return true;
    Asset asset = {0};
    bool done =
        check_container(command, arguments, *path, error) && asset_open(*path, &asset, error);
    asset.is_on_host = false; /* Its path does not outlive it. */
    done = done && (*path = inputs_path_of(&asset, error));
    asset_close(&asset);
    return done;
}

bool inputs_resolve(const Command *command, Arguments *arguments, Error *error) {
    bool done =
        command->descends || inputs_resolve_path(command, arguments, &arguments->operand, error);
    array_each(given, &arguments->options) {
        if (done && command->inputs >> given->option & 1)
            done = inputs_resolve_path(command, arguments, &given->value, error);
    }
    return done;
}

bool inputs_open(const char *path, Asset *asset, const char **file, Error *error) {
    struct stat status;
    *asset = (Asset){0};
    *file = path;
    if (!asset_host_length(path) && (stat(path, &status) != 0 || !S_ISREG(status.st_mode)))
        return true;
    if (!asset_open(path, asset, error))
        return false;
    *file = NULL;
    if (asset->format && asset->format != &asset_disc && asset->format != &asset_n64_rom)
        return true;
    return (*file = inputs_path_of(asset, error));
}

void inputs_finish(Error *error) {
    array_each(copy, &copies) {
        const char *at = error->kind ? strstr(error->message, copy->link) : NULL;
        if (at) {
            Error old = *error;
            int length = (int)(at - error->message);
            error_format(error, old.kind, "%.*s%s%s", length, old.message, copy->typed,
                         old.message + length + strlen(copy->link));
        }
        scratch_end(copy->folder);
        free(copy->typed);
        free(copy->link);
    }
    free(copies.items);
    copies = (__typeof__(copies)){0};
}
