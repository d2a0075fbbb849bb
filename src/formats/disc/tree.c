#include "formats/disc/tree.h"

#include "formats/disc/layout.h"
#include "formats/disc/names.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Scan {
    DiscTree *tree;
    const char *root;
    DiscRegion region;
    Error *error;
} Scan;

static bool is_inside(const char *root, const char *path) {
    char *resolved = realpath(path, NULL);
    size_t length = strlen(root);
    bool inside = resolved && strncmp(resolved, root, length) == 0 && resolved[length] == '/';
    free(resolved);
    return inside;
}

bool disc_tree_inspect(const char *root, const char *path, bool *is_folder, uint64_t *size,
                       Error *error) {
    const char *name = path + strlen(root) + 1;
    struct stat status;
    if (stat(path, &status) != 0)
        return error_from_errno(error, name);
    if (!is_inside(root, path))
        return error_set(error, ERROR_UNSUPPORTED,
                         "%s is a link that leads out of the disc's folder; copy it in", name);
    *is_folder = S_ISDIR(status.st_mode);
    *size = *is_folder ? 0 : (uint64_t)status.st_size;
    if (!*is_folder && !S_ISREG(status.st_mode))
        return error_set(error, ERROR_UNSUPPORTED, "%s is neither a file nor a folder", name);
    if (*size > UINT32_MAX)
        return error_set(error, ERROR_UNSUPPORTED,
                         "%s is too large: a disc's files are under 4 GiB", name);
    return true;
}

static int is_listed(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Pressed discs are in this order, in which an underscore follows the letters. */
static int by_upper_case(const struct dirent **left, const struct dirent **right) {
    const uint8_t *a = (const uint8_t *)(*left)->d_name, *b = (const uint8_t *)(*right)->d_name;
    while (*a && toupper(*a) == toupper(*b))
        a++, b++;
    int order = toupper(*a) - toupper(*b);
    return order ? order : strcmp((*left)->d_name, (*right)->d_name);
}

static bool add_children(const Scan *scan, uint32_t folder, unsigned depth);

static bool add_entry(const Scan *scan, uint32_t folder, const char *name, unsigned depth) {
    DiscTree *tree = scan->tree;
    DiscTreeEntry entry = {.path = alloc_printf("%s/%s", tree->entries.items[folder].path, name),
                           .name = disc_text_encode(scan->region, name),
                           .parent = folder};
    bool found =
        disc_tree_inspect(scan->root, entry.path, &entry.is_folder, &entry.size, scan->error);
    array_push(&tree->entries, entry);
    if (!found)
        return false;
    if (!entry.name)
        return error_set(scan->error, ERROR_UNSUPPORTED,
                         "the name '%s' has a character that discs of this region lack", name);
    tree->names_size += strlen(entry.name) + 1;
    if (tree->entries.count * FST_ENTRY_SIZE + tree->names_size > FST_SIZE_LIMIT)
        return error_set(scan->error, ERROR_UNSUPPORTED, "there are too many files for a disc");
    if (entry.is_folder && depth == FST_DEPTH_LIMIT)
        return error_set(scan->error, ERROR_UNSUPPORTED, "'%s' is nested more than %d deep", name,
                         FST_DEPTH_LIMIT);
    return !entry.is_folder || add_children(scan, tree->entries.count - 1, depth + 1);
}

static bool add_children(const Scan *scan, uint32_t folder, unsigned depth) {
    const char *path = scan->tree->entries.items[folder].path;
    struct dirent **children = NULL;
    int count = scandir(path, &children, is_listed, by_upper_case);
    /* Git and some archives drop `files` when it is empty. */
    bool done =
        count >= 0 || (depth == 0 && errno == ENOENT) || error_from_errno(scan->error, path);
    for (int i = 0; i < count; i++) {
        done = done && add_entry(scan, folder, children[i]->d_name, depth);
        free(children[i]);
    }
    free(children);
    return done;
}

bool disc_tree_scan(DiscTree *tree, const char *root, const char *below, DiscRegion region,
                    Error *error) {
    array_push(&tree->entries,
               (DiscTreeEntry){.path = alloc_printf("%s%s", root, below), .is_folder = true});
    return add_children(&(Scan){tree, root, region, error}, 0, 0);
}

void disc_tree_free(DiscTree *tree) {
    array_each(entry, &tree->entries) {
        free(entry->path);
        free(entry->name);
    }
    free(tree->entries.items);
}
