#include "formats/disc/edit.h"

#include "base/map.h"
#include "formats/disc/fst.h"
#include "formats/disc/layout.h"
#include "formats/disc/names.h"
#include "formats/disc/pieces.h"

#include <ctype.h>
#include <xxhash.h>

enum { PLACES_SIZE = HEADER_FST_LARGEST_SIZE + 4 - HEADER_DOL };

struct DiscEdit {
    Disc *disc;
    DiscVolume *volume;
    DiscNode *root, *program;
    ARRAY(DiscNode *) nodes;
    Map by_name;  /* And by folder. Of two that differ only in letter case, it has the first. */
    uint64_t end; /* Of all that the volume holds. */
};

struct DiscChanges {
    uint64_t partition, start, end;
    uint8_t places[PLACES_SIZE]; /* The header's words for the program and the file table. */
    DiscPieces pieces;
};

/* Takes the name. */
static DiscNode *add_node(DiscEdit *edit, char *name, bool is_folder, DiscExtent extent) {
    DiscNode *node = alloc_zeroed(1, sizeof *node);
    node->name = name;
    node->is_folder = is_folder;
    node->extent = extent;
    edit->end = MAX(edit->end, extent.size ? extent.offset + extent.size : 0);
    array_push(&edit->nodes, node);
    return node;
}

static uint64_t key_of(const DiscNode *folder, const char *name) {
    char *folded = alloc_printf("%s", name);
    for (char *letter = folded; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    uint64_t key = XXH3_64bits_withSeed(folded, strlen(folded), (uintptr_t)folder);
    free(folded);
    return key;
}

static void adopt(DiscEdit *edit, DiscNode *folder, DiscNode *node) {
    array_push(&folder->children, node);
    uint64_t key = key_of(folder, node->name);
    if (!map_get(&edit->by_name, key))
        map_put(&edit->by_name, key, node);
}

DiscEdit *disc_edit_begin(Disc *disc, Error *error) {
    DiscVolume *volume = disc_open_game(disc, error);
    if (!volume)
        return NULL;
    const DiscContents *contents = disc_volume_contents(volume);
    DiscEdit *edit = alloc_zeroed(1, sizeof *edit);
    *edit = (DiscEdit){disc, volume,
                       .end = MAX(contents->fst.offset + contents->fst.size,
                                  contents->apploader.offset + contents->apploader.size)};
    array_each(file, &contents->files) {
        DiscNode *node =
            add_node(edit, alloc_printf("%s", file->name), file->is_folder, file->extent);
        if (edit->root)
            adopt(edit, edit->nodes.items[file->parent], node);
        else
            edit->root = node;
    }
    edit->program = add_node(edit, alloc_printf("main.dol"), false, contents->dol);
    return edit;
}

static void forget_contents(DiscNode *node) {
    free(node->path);
    free(node->bytes);
    node->path = NULL;
    node->bytes = NULL;
}

void disc_edit_end(DiscEdit *edit) {
    if (!edit)
        return;
    array_each(node, &edit->nodes) {
        forget_contents(*node);
        free((*node)->name);
        free((void *)(*node)->children.items);
        free(*node);
    }
    free((void *)edit->nodes.items);
    map_clear(&edit->by_name, NULL);
    disc_volume_close(edit->volume);
    free(edit);
}

DiscNode *disc_edit_program(DiscEdit *edit) {
    return edit->program;
}

static DiscNode *add_child(DiscEdit *edit, DiscNode *folder, const char *name, bool is_folder) {
    DiscNode *node = add_node(edit, alloc_printf("%s", name), is_folder, (DiscExtent){0});
    adopt(edit, folder, node);
    DiscNode **at = folder->children.items + folder->children.count - 1;
    for (; at > folder->children.items && strcasecmp(at[-1]->name, name) > 0; at--)
        at[0] = at[-1];
    return *at = node;
}

static DiscNode *walk(DiscEdit *edit, const char *path, bool creates) {
    char *encoded = disc_text_encode(edit->disc->info.region, path), *rest;
    DiscNode *node = encoded ? edit->root : NULL;
    unsigned depth = 0;
    for (char *name = encoded ? strtok_r(encoded, "/", &rest) : NULL, *next; node && name;
         name = next) {
        next = strtok_r(NULL, "/", &rest);
        DiscNode *child = map_get(&edit->by_name, key_of(node, name));
        bool fits = ++depth < FST_DEPTH_LIMIT && strlen(name) <= FST_NAME_LIMIT;
        node = !child && creates && fits && node->is_folder ? add_child(edit, node, name, next)
                                                            : child;
    }
    free(encoded);
    return node;
}

DiscNode *disc_edit_find(DiscEdit *edit, const char *path) {
    return walk(edit, path, false);
}

DiscNode *disc_edit_find_name(DiscEdit *edit, const char *name) {
    char *encoded = disc_text_encode(edit->disc->info.region, name);
    DiscNode *found = NULL;
    array_each(node, &edit->nodes) {
        if (encoded && !found && !(*node)->is_folder && !strcasecmp((*node)->name, encoded))
            found = *node;
    }
    free(encoded);
    return found;
}

DiscNode *disc_edit_create(DiscEdit *edit, const char *path, Error *error) {
    DiscNode *node = walk(edit, path, true);
    if (node && !node->is_folder)
        return node;
    error_format(error, ERROR_UNSUPPORTED, "this disc cannot have a file called %s", path);
    return NULL;
}

bool disc_edit_read(DiscEdit *edit, const DiscNode *file, ByteBuffer *to, Error *error) {
    size_t size = file->extent.size;
    if (file->bytes) {
        buffer_append(to, file->bytes, size);
        return true;
    }
    if (!file->path)
        return disc_volume_read(edit->volume, file->extent.offset, buffer_extend(to, size), size,
                                error);
    DiscStore store = {0};
    bool done = disc_store_add(&store, file->path, error) &&
                disc_store_read(&store, 0, buffer_extend(to, size), size, error);
    disc_store_close(&store);
    return done;
}

void disc_edit_set_path(DiscNode *file, const char *path, uint32_t size) {
    forget_contents(file);
    file->path = alloc_printf("%s", path);
    file->extent.size = size;
}

void disc_edit_set_bytes(DiscNode *file, ByteBuffer bytes) {
    forget_contents(file);
    array_reserve(&bytes, 1);
    file->bytes = bytes.items;
    file->extent.size = bytes.count;
}

typedef struct Layout {
    DiscChanges *changes;
    ARRAY(DiscFile) files;
} Layout;

/* Streamed audio must start on a sector, and any file of that size could be some. */
static uint64_t take_room(DiscChanges *changes, uint64_t size) {
    uint64_t offset = round_up(changes->end, size >= SECTOR_SIZE ? SECTOR_SIZE : 0x100);
    changes->end = offset + size;
    return offset;
}

static uint64_t place(Layout *layout, const DiscNode *file) {
    DiscPieces *pieces = &layout->changes->pieces;
    uint64_t size = file->extent.size;
    uint64_t offset =
        file->path || file->bytes ? take_room(layout->changes, size) : file->extent.offset;
    if (file->path)
        disc_pieces_add_file(pieces, offset, size, file->path);
    else if (file->bytes && size)
        memcpy(disc_pieces_add_bytes(pieces, offset, size), file->bytes, size);
    return offset;
}

static void list_node(Layout *layout, const DiscNode *node, uint32_t parent) {
    uint32_t index = layout->files.count;
    array_push(
        &layout->files,
        (DiscFile){node->name, parent, node->is_folder, {place(layout, node), node->extent.size}});
    array_each(child, &node->children) list_node(layout, *child, index);
}

bool disc_edit_commit(DiscEdit *edit, Error *error) {
    const DiscContents *contents = disc_volume_contents(edit->volume);
    Disc *disc = edit->disc;
    DiscChanges *changes = disc->changes = alloc_zeroed(1, sizeof *changes);
    changes->partition = contents->partition_offset;
    changes->start = changes->end = round_up(edit->end, SECTOR_SIZE);
    Layout layout = {.changes = changes};
    list_node(&layout, edit->root, 0);
    ByteBuffer entries = disc_fst_build(layout.files.items, layout.files.count, disc->info.is_wii);
    DiscNode table = {.extent.size = entries.count, .bytes = entries.items};
    unsigned shift = disc_shift(disc->info.is_wii);
    uint32_t size = table.extent.size >> shift;
    store_be32(changes->places, place(&layout, edit->program) >> shift);
    store_be32(changes->places + 4, place(&layout, &table) >> shift);
    store_be32(changes->places + 8, size);
    store_be32(changes->places + 12,
               MAX(size, load_be32(contents->header + HEADER_FST_LARGEST_SIZE)));
    free(entries.items);
    free(layout.files.items);
    changes->end = disc_pieces_end(&changes->pieces);
    if (changes->end >> shift > UINT32_MAX || table.extent.size > FST_SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "the files do not fit on a disc");
    disc->info.capacity = MAX(disc->info.capacity, changes->partition + changes->end);
    if (!disc->info.is_wii)
        disc_changes_show(changes, 0, &disc->image);
    return true;
}

typedef struct View {
    DiscImage inner;
    DiscChanges *changes;
} View;

static bool read_view(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const View *view = source;
    DiscChanges *changes = view->changes;
    size_t old = offset < changes->start ? MIN(size, changes->start - offset) : 0;
    if (!disc_image_read(&view->inner, offset, to, old, error))
        return false;
    for (uint64_t at = HEADER_DOL; at < HEADER_DOL + PLACES_SIZE; at++)
        if (at - offset < size)
            to[at - offset] = changes->places[at - HEADER_DOL];
    return disc_pieces_read(&changes->pieces, offset + old, to + old, size - old, error);
}

static uint64_t view_block_end(const void *source, uint64_t offset) {
    const View *view = source;
    return view->inner.block_end && offset < MIN(view->changes->start, view->inner.size)
               ? view->inner.block_end(view->inner.source, offset)
               : offset + 1;
}

static void close_view(void *source) {
    View *view = source;
    if (view->inner.close)
        view->inner.close(view->inner.source);
    free(view);
}

void disc_changes_show(DiscChanges *changes, uint64_t partition, DiscImage *volume) {
    if (!changes || changes->partition != partition)
        return;
    View *view = alloc_zeroed(1, sizeof *view);
    *view = (View){*volume, changes};
    *volume = (DiscImage){view->inner.container,      changes->end, view, read_view, close_view,
                          .block_end = view_block_end};
}

void disc_changes_free(DiscChanges *changes) {
    if (changes)
        disc_pieces_clear(&changes->pieces);
    free(changes);
}
