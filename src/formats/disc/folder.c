/* Serves an extracted folder as a disc. While its files are the ones that sys/fst.bin lists, they
 * lie where they did on the disc, so that a game sees no difference; otherwise they are packed. */
#include "formats/disc/folder.h"

#include "base/file.h"
#include "formats/disc/fst.h"
#include "formats/disc/layout.h"
#include "formats/disc/names.h"
#include "formats/disc/tree.h"
#include "formats/dol.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

enum { PROGRAM_ALIGNMENT = 0x100, FILE_ALIGNMENT = 0x20 };

static const struct {
    const char *name;
    size_t least, most;
} parts[DISC_PARTS] = {
    [DISC_PART_HEADER] = {"sys/boot.bin", DISC_HEADER_SIZE, DISC_HEADER_SIZE},
    [DISC_PART_BI2] = {"sys/bi2.bin", DISC_BI2_SIZE, DISC_BI2_SIZE},
    [DISC_PART_APPLOADER] = {"sys/apploader.img", DISC_APPLOADER_HEADER_SIZE, 16 << 20},
    [DISC_PART_DOL] = {"sys/main.dol", 0, 96 << 20},
    [DISC_PART_FST] = {"sys/fst.bin", 0, FST_SIZE_LIMIT},
    [DISC_PART_WII_HEADER] = {"disc/header.bin", WII_HEADER_SIZE, WII_HEADER_SIZE},
    [DISC_PART_WII_REGION] = {"disc/region.bin", WII_REGION_SIZE, WII_REGION_SIZE},
    [DISC_PART_TICKET] = {"ticket.bin", TICKET_SIZE, TICKET_SIZE},
    [DISC_PART_TMD] = {"tmd.bin", 0, PARTITION_SIGNED_LIMIT},
    [DISC_PART_CERTIFICATES] = {"cert.bin", 0, PARTITION_SIGNED_LIMIT},
};

const char *disc_part_name(DiscPart part) {
    return parts[part].name;
}

/* Dolphin puts the game's partition of a Wii disc in DATA, and wit a GameCube disc in P-GAME. */
static char *find_root(const char *path) {
    char *escaped = alloc_zeroed(2 * strlen(path) + 1, 1), *root = NULL;
    for (size_t i = 0; path[i]; i++) {
        escaped[2 * i] = path[i] == '/' ? '/' : '\\';
        escaped[2 * i + 1] = path[i];
    }
    char *pattern = alloc_printf("%s{,/DATA,/P-????}/%s", escaped, parts[DISC_PART_HEADER].name);
    glob_t found;
    if (path[0] && glob(pattern, GLOB_BRACE, NULL, &found) == 0) {
        char *first = found.gl_pathv[0];
        first[strlen(first) - strlen(parts[DISC_PART_HEADER].name)] = 0;
        root = realpath(first, NULL);
        globfree(&found);
    }
    free(pattern);
    free(escaped);
    return root;
}

bool disc_folder_recognise(const char *path) {
    char *root = find_root(path);
    bool found = root != NULL;
    free(root);
    return found;
}

static bool read_part(DiscFolder *folder, DiscPart part, Error *error) {
    char *path = alloc_printf("%s/%s", folder->root, parts[part].name);
    bool is_folder, done = true;
    uint64_t size;
    Bytes *bytes = &folder->parts[part];
    if (part < DISC_PART_FST || access(path, F_OK) == 0)
        done = disc_tree_inspect(folder->root, path, &is_folder, &size, error) &&
               file_read(path, parts[part].most, bytes, error) &&
               (bytes->size >= parts[part].least ||
                error_set(error, ERROR_DAMAGED, "%s is cut off: it has %zu bytes and needs %zu",
                          parts[part].name, bytes->size, parts[part].least));
    free(path);
    return done;
}

static void make_parts(DiscFolder *folder, DiscLabel label) {
    uint8_t *header = alloc_zeroed(DISC_HEADER_SIZE, 1), *bi2 = alloc_zeroed(DISC_BI2_SIZE, 1);
    disc_label_write(label, header, bi2);
    folder->parts[DISC_PART_HEADER] = (Bytes){header, DISC_HEADER_SIZE};
    folder->parts[DISC_PART_BI2] = (Bytes){bi2, DISC_BI2_SIZE};
    folder->parts[DISC_PART_APPLOADER] =
        (Bytes){alloc_zeroed(DISC_APPLOADER_HEADER_SIZE, 1), DISC_APPLOADER_HEADER_SIZE};
}

static bool read_parts(DiscFolder *folder, Error *error) {
    for (DiscPart part = 0; part < DISC_PARTS && !folder->is_bare; part++)
        if (!read_part(folder, part, error))
            return false;
    Bytes dol = folder->parts[DISC_PART_DOL], apploader = folder->parts[DISC_PART_APPLOADER];
    if (dol.size && dol_file_size(dol) > round_up(dol.size, FILE_ALIGNMENT))
        return error_set(error, ERROR_DAMAGED, "sys/main.dol is cut off, or is not a DOL");
    if (disc_apploader_size(apploader.data) > round_up(apploader.size, FILE_ALIGNMENT))
        return error_set(error, ERROR_DAMAGED, "sys/apploader.img is cut off");
    folder->is_wii =
        load_be32(folder->parts[DISC_PART_HEADER].data + HEADER_WII_MAGIC) == DISC_WII_MAGIC;
    folder->region = folder->is_wii ? disc_folder_wii_region(folder)
                                    : load_be32(folder->parts[DISC_PART_BI2].data + BI2_REGION);
    return true;
}

static uint8_t *add_part(const DiscFolder *folder, DiscPart part, uint64_t offset) {
    Bytes bytes = folder->parts[part];
    if (bytes.size == 0)
        return NULL;
    return memcpy(disc_pieces_add_bytes(folder->pieces, offset, bytes.size), bytes.data,
                  bytes.size);
}

/* Returns the header. */
static uint8_t *add_system_parts(const DiscFolder *folder, uint64_t dol_offset) {
    add_part(folder, DISC_PART_BI2, DISC_BI2);
    add_part(folder, DISC_PART_APPLOADER, DISC_APPLOADER);
    add_part(folder, DISC_PART_DOL, dol_offset);
    return add_part(folder, DISC_PART_HEADER, 0);
}

static bool add_listed_file(const DiscFolder *folder, const DiscContents *contents, size_t index,
                            const char *files) {
    const DiscFile *file = &contents->files.items[index];
    Error ignored;
    char *path = disc_file_path(contents, folder->region, index, files, &ignored);
    bool is_folder;
    uint64_t size;
    bool same = path && disc_tree_inspect(folder->root, path, &is_folder, &size, &ignored) &&
                is_folder == file->is_folder && size == file->extent.size;
    if (same)
        disc_pieces_add_file(folder->pieces, file->extent.offset, size, path);
    free(path);
    return same;
}

static bool lay_out_as_listed(const DiscFolder *folder, const DiscTree *tree) {
    Bytes table = folder->parts[DISC_PART_FST];
    DiscContents contents = {0};
    memcpy(contents.header, folder->parts[DISC_PART_HEADER].data, DISC_HEADER_SIZE);
    disc_fst_locate(&contents, folder->is_wii);
    Error ignored;
    bool same = table.size && table.size == contents.fst.size &&
                disc_fst_parse(table, folder->is_wii, &contents, &ignored) &&
                contents.files.count == tree->entries.count;
    for (size_t i = 1; same && i < contents.files.count; i++)
        same = add_listed_file(folder, &contents, i, tree->entries.items[0].path);
    free(contents.files.items);
    add_system_parts(folder, contents.dol.offset);
    add_part(folder, DISC_PART_FST, contents.fst.offset);
    return same && disc_pieces_sort(folder->pieces);
}

/* Returns their table. */
static ByteBuffer lay_out_files(const DiscFolder *folder, const DiscTree *tree, uint64_t offset) {
    ARRAY(DiscFile) files = {0};
    array_each(entry, &tree->entries) {
        /* Streamed audio must start on a sector, and any file of that size could be some. */
        offset = round_up(offset, entry->size >= SECTOR_SIZE ? SECTOR_SIZE : FILE_ALIGNMENT);
        array_push(&files,
                   (DiscFile){entry->name, entry->parent, entry->is_folder, {offset, entry->size}});
        disc_pieces_add_file(folder->pieces, offset, entry->size, entry->path);
        offset += entry->size;
    }
    ByteBuffer table = disc_fst_build(files.items, files.count, folder->is_wii);
    free(files.items);
    return table;
}

static void lay_out_afresh(const DiscFolder *folder, const DiscTree *tree) {
    unsigned shift = disc_shift(folder->is_wii);
    size_t dol_size = folder->parts[DISC_PART_DOL].size;
    uint64_t dol =
        round_up(DISC_APPLOADER + folder->parts[DISC_PART_APPLOADER].size, PROGRAM_ALIGNMENT);
    uint64_t fst = round_up(dol + dol_size, PROGRAM_ALIGNMENT);
    size_t fst_size = round_up(tree->entries.count * FST_ENTRY_SIZE + tree->names_size, 4);
    uint8_t *header = add_system_parts(folder, dol);
    /* A game on several discs keeps room for the largest table among them. */
    uint32_t largest = load_be32(header + HEADER_FST_LARGEST_SIZE);
    store_be32(header + HEADER_DOL, dol_size ? dol >> shift : 0);
    store_be32(header + HEADER_FST, fst >> shift);
    store_be32(header + HEADER_FST_SIZE, fst_size >> shift);
    store_be32(header + HEADER_FST_LARGEST_SIZE, MAX(largest, fst_size >> shift));
    ByteBuffer table = lay_out_files(folder, tree, round_up(fst + fst_size, SECTOR_SIZE));
    memcpy(disc_pieces_add_bytes(folder->pieces, fst, table.count), table.items, table.count);
    free(table.items);
}

static bool lay_out(const DiscFolder *folder, Error *error) {
    DiscTree tree = {0};
    bool done =
        disc_tree_scan(&tree, folder->root, folder->is_bare ? "" : "/files", folder->region, error);
    if (done && !lay_out_as_listed(folder, &tree)) {
        disc_pieces_clear(folder->pieces);
        lay_out_afresh(folder, &tree);
    }
    disc_tree_free(&tree);
    if (!done)
        return false;
    if (disc_pieces_end(folder->pieces) > (folder->is_wii ? DISC_DUAL_LAYER_CAPACITY : UINT32_MAX))
        return error_set(error, ERROR_UNSUPPORTED, "the files do not fit on a disc");
    if (folder->is_wii)
        disc_folder_wrap_partition(folder);
    disc_pieces_sort(folder->pieces);
    return true;
}

static void close_pieces(void *source) {
    disc_pieces_clear(source);
    free(source);
}

bool disc_folder_open(const char *path, const DiscLabel *label, DiscImage *image, Error *error) {
    DiscFolder folder = {.root = find_root(path)};
    folder.is_bare = !folder.root && label && (folder.root = realpath(path, NULL));
    if (folder.is_bare)
        make_parts(&folder, *label);
    if (!folder.root)
        return error_set(error, ERROR_FOREIGN,
                         "this folder is not an extracted disc: it has no sys/boot.bin");
    folder.pieces = alloc_zeroed(1, sizeof *folder.pieces);
    bool done = read_parts(&folder, error) && lay_out(&folder, error);
    *image = (DiscImage){.container = "folder",
                         .size = disc_pieces_end(folder.pieces),
                         .source = folder.pieces,
                         .read = disc_pieces_read,
                         .close = close_pieces};
    for (DiscPart part = 0; part < DISC_PARTS; part++)
        file_free(&folder.parts[part]);
    free(folder.root);
    return done;
}
