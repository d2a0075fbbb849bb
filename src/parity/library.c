#include "parity/library.h"

#include "base/file.h"
#include "base/scratch.h"
#include "parity/image.h"
#include "parity/observe.h"

#include <dirent.h>
#include <fts.h>
#include <unistd.h>

static const char ignore_all[] = "# Written by ferry. What is here holds parts of the game.\n*\n";

static bool is_own_folder(const char *folder) {
    char *path = alloc_printf("%s/.gitignore", folder);
    Bytes text = {0};
    bool is_own = file_read(path, sizeof ignore_all, &text, &(Error){0}) &&
                  !strcmp((const char *)text.data, ignore_all);
    file_free(&text);
    free(path);
    return is_own;
}

bool parity_make_own_folder(const char *path, Error *error) {
    if (is_own_folder(path))
        return true;
    if (!file_make_folder(path, error))
        return false;
    DIR *folder = opendir(path);
    if (!folder)
        return error_from_errno(error, path);
    size_t entries = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        entries += !scratch_is_name(entry->d_name);
    closedir(folder);
    if (entries > 2)
        return error_set(error, ERROR_USAGE,
                         "%s holds other files, which git would then ignore; name a new folder",
                         path);
    return file_write_in(path, ".gitignore", bytes_of_text(ignore_all), error);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

void parity_each_file(const char *path, void (*visit)(void *context, const char *path),
                      void *context) {
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL, by_name);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_F)
            visit(context, entry->fts_path);
        else if (entry->fts_info == FTS_D && entry->fts_level &&
                 (*entry->fts_name == '.' || is_own_folder(entry->fts_path)))
            fts_set(tree, entry, FTS_SKIP);
    }
    if (tree)
        fts_close(tree);
}

bool parity_library_is_there(const ParityManifest *manifest) {
    bool is_there = !access(manifest->library, F_OK) || errno != ENOENT;
    if (!is_there)
        printf("SKIPPED: there is no library of states at %s\n", manifest->library);
    return is_there;
}

static void add_file(void *context, const char *path) {
    ParityLibrary *library = context;
    LibraryFile file;
    Bytes bytes;
    if (!file_read(path, SNAPSHOT_LIMIT, &bytes, &(Error){0}))
        return;
    snapshot_fingerprint(bytes, file.fingerprint);
    file.path = alloc_printf("%s", path);
    array_push(&library->files, file);
    file_free(&bytes);
}

/* A file begins with its fingerprint. The first may be only the start of one. */
static int by_fingerprint(const void *start, const void *file) {
    return strncasecmp(start, file, strlen(start));
}

static char *path_in(const ParityManifest *manifest, const char *name) {
    return *name == '/' ? alloc_printf("%s", name) : alloc_printf("%s/%s", manifest->library, name);
}

/* NULL if the state names no file that is there. */
static char *named_path(const ParityManifest *manifest, const LibraryState *entry) {
    char *path = entry->file ? path_in(manifest, entry->file) : NULL;
    if (path && !access(path, F_OK))
        return path;
    free(path);
    return NULL;
}

ParityLibrary parity_library_open(const ParityManifest *manifest) {
    ParityLibrary library = {.manifest = manifest};
    bool needs_index = false;
    parts_each(const LibraryState, entry, manifest->states) {
        char *path = named_path(manifest, entry);
        needs_index |= !path && entry->fingerprint;
        free(path);
    }
    if (needs_index)
        parity_each_file(manifest->library, add_file, &library);
    if (library.files.count)
        qsort(library.files.items, library.files.count, sizeof(LibraryFile), by_fingerprint);
    return library;
}

void parity_library_close(ParityLibrary *library) {
    array_each(file, &library->files) free(file->path);
    free(library->files.items);
}

static char *find_state(const ParityLibrary *library, const LibraryState *entry) {
    char *path = named_path(library->manifest, entry);
    const LibraryFile *file = !path && entry->fingerprint && library->files.count
                                  ? bsearch(entry->fingerprint, library->files.items,
                                            library->files.count, sizeof *file, by_fingerprint)
                                  : NULL;
    return file ? alloc_printf("%s", file->path) : path;
}

static bool check_fingerprint(const Reference *reference, Error *error) {
    char actual[SNAPSHOT_FINGERPRINT_SIZE];
    const char *wanted = reference->entry->fingerprint;
    if (!wanted || !reference->entry->file)
        return true;
    snapshot_fingerprint(reference->snapshot.file, actual);
    return !by_fingerprint(wanted, actual) ||
           error_set(error, ERROR_DAMAGED, "%s has the fingerprint %.16s, not %.16s",
                     reference->path, actual, wanted);
}

static bool choose_original(const ParityManifest *manifest, Reference *reference, Error *error) {
    const char *console = snapshot_console_name(reference->snapshot.console);
    size_t count = 0;
    parts_each(const Original, original, manifest->originals) {
        if ((!reference->entry->original || reference->entry->original == original) &&
            (!original->console || !strcmp(original->console, console)))
            reference->original = original, count++;
    }
    return count == 1 ||
           error_set(error, ERROR_USAGE,
                     count ? "several originals may be for %s; give the state original = NAME"
                           : "the state is of the console %s, and no [original] for it is",
                     console);
}

bool parity_reference_open(const ParityLibrary *library, const LibraryState *entry,
                           Reference *reference, Error *error) {
    *reference = (Reference){entry, .path = find_state(library, entry)};
    if (!reference->path)
        return error_set(error, ERROR_SYSTEM, "the library has no file %s%s",
                         entry->file ? "" : "with the fingerprint ",
                         entry->file ? entry->file : entry->fingerprint);
    if (!snapshot_open(reference->path, &reference->snapshot, error) ||
        !check_fingerprint(reference, error) ||
        !choose_original(library->manifest, reference, error))
        return false;
    reference->values =
        parity_observe_state(library->manifest, reference->original, &reference->snapshot);
    reference->class = parity_classify(library->manifest, reference->values);
    return true;
}

void parity_reference_close(Reference *reference) {
    snapshot_close(&reference->snapshot);
    json_decref(reference->values);
    free(reference->path);
}

bool parity_reference_picture(const ParityLibrary *library, const Reference *reference,
                              Picture *picture, Error *error) {
    if (!reference->entry->picture)
        return snapshot_picture(&reference->snapshot, picture, error);
    char *path = path_in(library->manifest, reference->entry->picture);
    bool done = parity_image_read(path, picture, error);
    free(path);
    return done;
}
