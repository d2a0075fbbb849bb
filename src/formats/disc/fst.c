#include "formats/disc/fst.h"

#include "formats/disc/layout.h"

#include <string.h>

enum { NAME_MASK = 0xFFFFFF, IS_FOLDER = 1 << 24 };

static bool damaged(Error *error, uint32_t index, const char *how) {
    return error_set(error, ERROR_DAMAGED, "the file table is damaged: entry %u %s", index, how);
}

void disc_fst_locate(DiscContents *contents, bool is_wii) {
    unsigned shift = disc_shift(is_wii);
    contents->dol.offset = (uint64_t)load_be32(contents->header + HEADER_DOL) << shift;
    contents->fst.offset = (uint64_t)load_be32(contents->header + HEADER_FST) << shift;
    contents->fst.size = (uint64_t)load_be32(contents->header + HEADER_FST_SIZE) << shift;
}

bool disc_fst_parse(Bytes table, bool is_wii, DiscContents *contents, Error *error) {
    array_push(&contents->files, (DiscFile){.name = "", .is_folder = true});
    Reader reader = reader_at(table, FST_ENTRY_SIZE - 4);
    uint32_t count = reader_be32(&reader);
    if (count > table.size / FST_ENTRY_SIZE)
        return damaged(error, 0, "counts more entries than there are");
    struct {
        uint32_t index, end;
    } open[FST_DEPTH_LIMIT + 1] = {{0, count}}, *folder = open;
    for (uint32_t index = 1; index < count; index++) {
        while (index >= folder->end)
            folder--;
        uint32_t first = reader_be32(&reader), second = reader_be32(&reader);
        uint32_t third = reader_be32(&reader);
        size_t name = (size_t)count * FST_ENTRY_SIZE + (first & NAME_MASK);
        if (name >= table.size ||
            !memchr(table.data + name, 0, MIN(table.size - name, (size_t)FST_NAME_LIMIT + 1)))
            return damaged(error, index, "has a name with no end");
        DiscFile file = {.name = (const char *)table.data + name,
                         .parent = folder->index,
                         .is_folder = first > NAME_MASK};
        if (!file.is_folder) {
            file.extent = (DiscExtent){(uint64_t)second << disc_shift(is_wii), third};
        } else if (third <= index || third > folder->end) {
            return damaged(error, index, "is a folder that ends outside its parent");
        } else if (folder == open + FST_DEPTH_LIMIT) {
            return damaged(error, index, "is a folder nested too deeply");
        } else {
            folder++;
            folder->index = index;
            folder->end = third;
        }
        array_push(&contents->files, file);
    }
    return true;
}

/* A folder's entry has its parent, and the index after all that is in it. */
ByteBuffer disc_fst_build(const DiscFile *files, size_t count, bool is_wii) {
    ByteBuffer table = {0};
    buffer_extend(&table, count * FST_ENTRY_SIZE);
    for (size_t i = 0; i < count; i++) {
        const DiscFile *file = &files[i];
        uint8_t *entry = table.items + i * FST_ENTRY_SIZE;
        store_be32(entry,
                   (file->is_folder ? IS_FOLDER : 0) | (table.count - count * FST_ENTRY_SIZE));
        store_be32(entry + 4,
                   file->is_folder ? file->parent : file->extent.offset >> disc_shift(is_wii));
        store_be32(entry + 8, file->is_folder ? i + 1 : file->extent.size);
        for (size_t above = i; above;) {
            above = files[above].parent;
            store_be32(table.items + above * FST_ENTRY_SIZE + 8, i + 1);
        }
        if (i)
            buffer_append(&table, file->name, strlen(file->name) + 1);
    }
    buffer_align(&table, 4);
    return table;
}

const DiscFile *disc_find_file(const DiscContents *contents, const char *path) {
    const DiscFile *files = contents->files.items;
    size_t found = 0;
    for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/"), folder = found;
        do {
            if (++found == contents->files.count)
                return NULL;
        } while (files[found].parent != folder ||
                 strncasecmp(files[found].name, path, length) != 0 || files[found].name[length]);
        path += length;
    }
    return &files[found];
}
