/* ECMA-119, sections 7.5, 9.1 and 9.4. */
#include "content/images/iso_tree.h"

#include "base/little.h"
#include "content/images/files.h"
#include "formats/cd_sector.h"
#include "formats/charset.h"

enum { LONGEST_JOLIET = 103, LONGEST_PLAIN = 30, LONGEST_KEPT = 200, MOST_FOLDERS = 0xFFFF };
enum { RECORD_NAME = 33, RECORD_FOLDER = 2, XA_SIZE = 14 };
enum { XA_FILE = 0x0D55, XA_STREAM = 0x3D55, XA_FOLDER = 0x8D55 };

void iso_store_both(uint8_t *at, uint32_t value, unsigned width) {
    for (unsigned i = 0; i < width; i++)
        at[i] = at[2 * width - 1 - i] = value >> 8 * i;
}

/* False if its folder has that name already. */
static bool claim_name(IsoNode *node, const char *name, json_t *taken) {
    bool lacks_dot = !node->member->is_folder && !strchr(name, '.');
    char *whole = alloc_printf("%s%s", name, lacks_dot ? "." : "");
    char *key = alloc_printf("%u/%s", node->member->parent, whole);
    if (lacks_dot || key[strlen(key) - 1] == '.')
        key[strlen(key) - 1] = 0;
    bool is_free = !json_object_get(taken, key);
    if (is_free) {
        json_object_set_new_nocheck(taken, key, json_true());
        buffer_append(&node->in[ISO_PLAIN].name, whole, strlen(whole));
    }
    free(key);
    free(whole);
    return is_free;
}

/* A kept file is known by its block, and the folders above it by the file. */
static void inherit_names(IsoTree *tree, const Listing *plain, json_t *taken) {
    Map by_block = {0};
    array_each(old, &plain->members) {
        if (old->bytes.size)
            map_put(&by_block, old->place, (void *)old);
    }
    for (size_t i = 1; i < tree->count; i++) {
        IsoNode *node = &tree->nodes[i];
        if (!(node->member->flags & FILES_KEPT))
            continue;
        const Member *old = listing_find(plain, node->member->path);
        if (!old && node->member->bytes.size)
            old = map_get(&by_block, node->member->place);
        while (old && old->depth == node->member->depth && old->depth &&
               !node->in[ISO_PLAIN].name.count && strlen(old->name) <= LONGEST_KEPT &&
               claim_name(node, old->name, taken)) {
            old = &plain->members.items[old->parent];
            node = &tree->nodes[node->member->parent];
        }
    }
    map_clear(&by_block, NULL);
}

/* `serial` tells apart the names that come out alike. */
static void invent_name(IsoNode *node, bool is_short, json_t *taken, unsigned *serial) {
    char *stem = alloc_printf("%s", node->member->name);
    char *dot = node->member->is_folder ? NULL : strrchr(stem, '.');
    for (char *letter = stem; *letter; letter++)
        *letter = letter == dot ? 0 : files_fold(*letter);
    const char *ending = dot ? dot + 1 : "";
    int ending_length = (int)MIN(strlen(ending), is_short ? 3U : 16U);
    int room = is_short ? 8 : LONGEST_PLAIN - ending_length;
    char number[16] = "", name[LONGEST_PLAIN + sizeof number];
    do {
        snprintf(name, sizeof name, "%.*s%s%s%.*s", room - (int)strlen(number), stem, number,
                 dot ? "." : "", ending_length, ending);
    } while (!claim_name(node, name, taken) && snprintf(number, sizeof number, "_%u", ++*serial));
    free(stem);
}

static bool name_for_joliet(IsoNode *node, Error *error) {
    const char *name = node->member->name;
    ByteBuffer *wide = &node->in[ISO_JOLIET].name;
    return (charset_convert("UTF-16BE", "UTF-8", bytes_of_text(name), wide) &&
            wide->count / 2 <= LONGEST_JOLIET && !strpbrk(name, "*:;?\\")) ||
           error_set(error, ERROR_UNSUPPORTED,
                     "%s: a name on a CD is up to %d characters of UTF-8, and none of * : ; ? \\",
                     node->member->path, LONGEST_JOLIET);
}

typedef struct Sorting {
    const IsoNode *nodes;
    IsoNames names;
} Sorting;

static int by_name(const void *left, const void *right, void *context) {
    const Sorting *sorting = context;
    const ByteBuffer *a = &sorting->nodes[*(const uint32_t *)left].in[sorting->names].name,
                     *b = &sorting->nodes[*(const uint32_t *)right].in[sorting->names].name;
    int order = memcmp(a->items, b->items, MIN(a->count, b->count));
    return order ? order : (int)a->count - (int)b->count;
}

/* Returns how many folders there are. */
static size_t put_in_order(IsoTree *tree, const Listing *files, IsoNames names) {
    uint32_t *order = tree->order[names] = alloc_zeroed(tree->count, sizeof *order);
    size_t end = 1, folders = 0;
    for (size_t i = 0; i < end; i++) {
        IsoNode *node = &tree->nodes[order[i]];
        size_t first = node->in[names].first = end;
        listing_each_in(child, files, order[i]) order[end++] = child;
        node->in[names].count = end - first;
        node->in[names].path_number = folders += node->member->is_folder;
        qsort_r(order + first, end - first, sizeof *order, by_name, &(Sorting){tree->nodes, names});
    }
    return folders;
}

bool iso_tree_create(IsoTree *tree, const Listing *files, const Listing *plain, bool are_short,
                     Error *error) {
    tree->count = files->members.count;
    tree->nodes = alloc_zeroed(tree->count, sizeof *tree->nodes);
    for (size_t i = 0; i < tree->count; i++)
        tree->nodes[i].member = &files->members.items[i];
    json_t *taken = json_object();
    if (plain)
        inherit_names(tree, plain, taken);
    bool done = true;
    for (unsigned i = 1, serial = 0; done && i < tree->count; i++) {
        if (!tree->nodes[i].in[ISO_PLAIN].name.count)
            invent_name(&tree->nodes[i], are_short, taken, &serial);
        done = name_for_joliet(&tree->nodes[i], error);
    }
    json_decref(taken);
    for (IsoNames names = 0; done && names < ISO_HIERARCHIES; names++)
        done = put_in_order(tree, files, names) <= MOST_FOLDERS ||
               error_set(error, ERROR_UNSUPPORTED, "a CD has at most %d folders", MOST_FOLDERS);
    return done;
}

void iso_tree_free(IsoTree *tree) {
    for (IsoNames names = 0; names < ISO_HIERARCHIES; names++) {
        for (size_t i = 0; i < tree->count; i++)
            free(tree->nodes[i].in[names].name.items);
        free(tree->order[names]);
    }
    free(tree->nodes);
}

/* The date is the first day of 2000, so that the same files make the same image. */
static void fill_record(uint8_t *record, size_t size, const IsoNode *node, IsoNames names) {
    record[0] = size;
    iso_store_both(record + 2, node->in[names].block, 4);
    iso_store_both(record + 10, node->in[names].size, 4);
    memcpy(record + 18, (uint8_t[]){100, 1, 1}, 3);
    record[25] = node->member->is_folder ? RECORD_FOLDER : 0;
    iso_store_both(record + 28, 1, 2);
    record[RECORD_NAME - 1] = 1;
}

void iso_tree_put_root(const IsoTree *tree, IsoNames names, uint8_t *record) {
    memset(record, 0, ISO_ROOT_RECORD_SIZE);
    fill_record(record, ISO_ROOT_RECORD_SIZE, tree->nodes, names);
}

/* No record crosses into the next sector. */
static void put_record(const IsoTree *tree, const IsoNode *node, IsoNames names, Bytes name,
                       ByteBuffer *out) {
    bool is_folder = node->member->is_folder, has_version = !is_folder && names == ISO_PLAIN;
    size_t length = name.size + (has_version ? 2 : 0), end = round_up(RECORD_NAME + length, 2);
    size_t size = end + (tree->is_xa ? XA_SIZE : 0);
    if (out->count % CD_DATA_SIZE + size > CD_DATA_SIZE)
        buffer_align(out, CD_DATA_SIZE);
    uint8_t *record = buffer_extend(out, size);
    fill_record(record, size, node, names);
    record[RECORD_NAME - 1] = length;
    memcpy(mempcpy(record + RECORD_NAME, name.data, name.size), ";1", length - name.size);
    if (tree->is_xa) {
        store_be16(record + end + 4, is_folder                 ? XA_FOLDER
                                     : node->has_whole_sectors ? XA_STREAM
                                                               : XA_FILE);
        memcpy(record + end + 6, (uint8_t[]){'X', 'A', node->has_whole_sectors}, 3);
    }
}

void iso_tree_put_folder(const IsoTree *tree, IsoNames names, uint32_t index, ByteBuffer *out) {
    const IsoNode *folder = &tree->nodes[index];
    put_record(tree, folder, names, (Bytes){(uint8_t[]){0}, 1}, out);
    put_record(tree, &tree->nodes[folder->member->parent], names, (Bytes){(uint8_t[]){1}, 1}, out);
    for (size_t i = 0; i < folder->in[names].count; i++) {
        const IsoNode *node = &tree->nodes[tree->order[names][folder->in[names].first + i]];
        put_record(tree, node, names, buffer_bytes(&node->in[names].name), out);
    }
    buffer_align(out, CD_DATA_SIZE);
}

void iso_tree_put_paths(const IsoTree *tree, IsoNames names, bool is_big, ByteBuffer *out) {
    for (size_t i = 0; i < tree->count; i++) {
        const IsoNode *node = &tree->nodes[tree->order[names][i]];
        if (!node->member->is_folder)
            continue;
        Bytes name = i ? buffer_bytes(&node->in[names].name) : (Bytes){(const uint8_t *)"", 1};
        uint32_t block = node->in[names].block;
        uint16_t parent = tree->nodes[node->member->parent].in[names].path_number;
        buffer_le(out, 2, name.size);
        buffer_le(out, 4, is_big ? __builtin_bswap32(block) : block);
        buffer_le(out, 2, is_big ? __builtin_bswap16(parent) : parent);
        buffer_append(out, name.data, name.size);
        buffer_align(out, 2);
    }
}
