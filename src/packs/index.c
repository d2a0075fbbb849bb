#include "packs/index.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/log.h"

#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { ID_LENGTH = 6, REGIONLESS_LENGTH = 3, HASH_DIGITS = 16, ENDING_LENGTH = 4 };

typedef struct Search {
    const char *id;
    char regionless[REGIONLESS_LENGTH + 1]; /* Empty unless the id is a disc's. */
    PackIndex index;
} Search;

static bool has_ending(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length > ENDING_LENGTH && !strcasecmp(name + length - ENDING_LENGTH, ending);
}

/* A Mac leaves a hidden twin beside each file that it copies. */
static bool is_picture(const char *name) {
    return *name != '.' && (has_ending(name, ".png") || has_ending(name, ".dds"));
}

static bool is_stem(const char *name, const char *stem) {
    return *stem && strlen(name) == strlen(stem) + ENDING_LENGTH &&
           !strncmp(name, stem, strlen(stem));
}

static bool is_marker(const Search *search, const char *name) {
    return has_ending(name, ".txt") &&
           (is_stem(name, search->id) || is_stem(name, search->regionless) || is_stem(name, "all"));
}

static uint64_t hash_name(const char *name) {
    return XXH3_64bits(name, strlen(name));
}

static void free_file(void *value) {
    PackFile *file = value;
    free(file->name);
    free(file->path);
    free(file);
}

/* Of two files for one texture, the first stays. */
static void add_file(PackIndex *index, const FTSENT *entry) {
    PackFile *file = alloc_zeroed(1, sizeof *file);
    *file = (PackFile){alloc_printf("%.*s", entry->fts_namelen - ENDING_LENGTH, entry->fts_name),
                       alloc_printf("%s", entry->fts_path)};
    char *mark = strstr(file->name, "_arb");
    if (mark)
        memmove(mark, mark + strlen("_arb"), strlen(mark) - strlen("_arb") + 1);
    if (map_get(&index->files, hash_name(file->name)))
        free_file(file);
    else
        map_put(&index->files, hash_name(file->name), file);
}

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

/* Links are followed, and a loop of them is passed over. */
static FTS *open_tree(const char *path) {
    return fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
}

static void add_folder(Search *search, const char *path) {
    FTS *tree = open_tree(path);
    for (const FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_F && is_picture(entry->fts_name))
            add_file(&search->index, entry);
        else if (entry->fts_info == FTS_DNR)
            log_once(LOG_NOTICE, "%s: %s; its textures are skipped", entry->fts_path,
                     strerror(entry->fts_errno));
    }
    if (tree)
        fts_close(tree);
}

static bool is_folder(const char *root, const char *name) {
    char *path = alloc_printf("%s/%s", root, name);
    bool found = *name && file_is_folder(path);
    free(path);
    return found;
}

/* Whether the root is itself the game's pack, and not a folder of packs. */
static bool is_pack(const Search *search, const char *root) {
    char *resolved = realpath(root, NULL);
    const char *name = resolved ? basename(resolved) : "";
    bool found = *name && (!strcmp(name, search->id) || !strcmp(name, search->regionless));
    free(resolved);
    FTS *tree = open_tree(root);
    if (!tree)
        return false;
    fts_read(tree);
    for (const FTSENT *entry = fts_children(tree, FTS_NAMEONLY); entry; entry = entry->fts_link)
        found |= is_marker(search, entry->fts_name) ||
                 (is_picture(entry->fts_name) && strchr(entry->fts_name, '_'));
    fts_close(tree);
    return found;
}

static void add_packs(Search *search, const char *root) {
    const char *own = is_folder(root, search->id) ? search->id : search->regionless;
    FTS *tree = open_tree(root);
    bool wanted = false;
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_level == 1 && entry->fts_info == FTS_D)
            wanted = !strcmp(entry->fts_name, own);
        wanted |= entry->fts_info == FTS_F && is_marker(search, entry->fts_name);
        if (wanted && entry->fts_info == FTS_D)
            fts_set(tree, entry, FTS_SKIP);
        if (wanted && entry->fts_level == 1 && entry->fts_info == FTS_DP)
            add_folder(search, entry->fts_path);
    }
    if (tree)
        fts_close(tree);
}

PackIndex pack_index_build(const char *root, const char *id) {
    Search search = {.id = id};
    if (strlen(id) == ID_LENGTH)
        memcpy(search.regionless, id, REGIONLESS_LENGTH);
    add_packs(&search, root);
    if (!search.index.files.count && is_pack(&search, root))
        add_folder(&search, root);
    return search.index;
}

void pack_index_free(PackIndex *index) {
    map_clear(&index->files, free_file);
}

/* Frees the name. */
static const PackFile *find(const PackIndex *index, char *name) {
    const PackFile *file = map_get(&index->files, hash_name(name));
    free(name);
    return file;
}

/* A name is a prefix, the texels' hash, perhaps the palette's, and the format, with `_` between. */
const PackFile *pack_index_find(const PackIndex *index, const char *name) {
    const PackFile *file = map_get(&index->files, hash_name(name));
    const char *hash = strchr(name, '_'), *format = strrchr(name, '_');
    while (hash && strspn(hash + 1, "0123456789abcdef") != HASH_DIGITS)
        hash = strchr(hash + 1, '_');
    if (file || !hash)
        return file;
    const char *rest = hash + 1 + HASH_DIGITS;
    file = find(index, alloc_printf("%.*s_$%s", (int)(rest - name), name, format));
    return file ? file : find(index, alloc_printf("%.*s_$%s", (int)(hash - name), name, rest));
}

const PackFile *pack_index_level(const PackIndex *index, const PackFile *first, unsigned level) {
    return find(index, alloc_printf("%s_mip%u", first->name, level));
}
