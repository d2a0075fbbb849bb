/* The first entry is a mark. Each folder is a chain of entries, and each file follows its own. */
#include "formats/archives/dragonfs.h"

#include "base/order.h"
#include "formats/format.h"
#include "formats/listing.h"
#include "formats/n64_rom.h"

enum { SECTOR = 256, ENTRY_WORDS = 12, NAME_SIZE = 244, SIZE_MASK = 0x0FFFFFFF, FOLDER = 1 << 28 };

/* Version 1 chains the sectors of a file, too, by a word at the start of each. */
enum { LINK_SIZE = 4, PAYLOAD = SECTOR - LINK_SIZE };

typedef struct Variant {
    const char *name, *mark;
    bool has_index;  /* Of all the paths, by hash, which the mark points at. */
    bool is_compact; /* An entry is only as long as its name, which comes last. */
} Variant;

enum { STABLE, INDEXED, COMPACT, CHAINED, VARIANTS };

static const Variant variants[VARIANTS] = {{"2.0", "DragonFS 2.0", false, false},
                                           {"2.0-indexed", "DragonFS 2.0", true, false},
                                           {"2.1", "DragonFS 2.1", true, true},
                                           {"1.0", "DragonFS 1.0", false, false}};

#define NO_INDEX 0xDEADBEEF

static void walk_entry(Layout *layout) {
    const Variant *variant = layout->style.context;
    layout_fields(layout,
                  variant->is_compact ? "u32 next kind_and_size offset" : "u32 next kind_and_size");
    size_t room = MIN(layout->input.size - layout->position, (size_t)NAME_SIZE);
    layout_data(layout, "name", layout_length(layout, "name", room), 1);
    layout_fields(layout, variant->is_compact ? "" : "u32 offset");
}

/* A path's word has its length above its offset. */
enum { PATH_BITS = 20 };

static void walk_index(Layout *layout) {
    size_t count = layout_count(layout, "files", 4);
    layout_fields(layout, "u32 paths");
    layout_records(layout, "files", "u32 hash path offset size", count);
}

static size_t alignment_of(const Variant *variant) {
    return variant->is_compact ? 2 : SECTOR;
}

static size_t entry_size(const Variant *variant, const char *name) {
    return round_up(ENTRY_WORDS + strlen(name) + 1, alignment_of(variant));
}

/* NULL if it does not start with a mark. */
static const Variant *variant_of(Bytes image) {
    if (image.size < 2 * (size_t)ENTRY_WORDS + 1 || load_be32(image.data + 4) != UINT32_MAX)
        return NULL;
    for (const Variant *variant = variants; variant < variants + VARIANTS; variant++)
        if (!strncmp((const char *)image.data + (variant->is_compact ? ENTRY_WORDS : 8),
                     variant->mark, ENTRY_WORDS + 1) &&
            variant->has_index == (load_be32(image.data) != NO_INDEX))
            return variant;
    return NULL;
}

static bool recognise(Bytes file) {
    return variant_of(file);
}

/* Code that reads it may hold a copy of the mark, but comes before it. */
const uint8_t *dragonfs_find(Bytes rom) {
    const uint8_t *found = NULL;
    for (size_t at = 0; at < rom.size; at += 2)
        if (variant_of((Bytes){rom.data + at, rom.size - at}))
            found = rom.data + at;
    return found;
}

static bool load_chain(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    const Bytes *image = listing->state;
    uint8_t *data = alloc_zeroed(member->bytes.size, 1);
    Reader reader = reader_at(*image, member->place);
    for (size_t at = 0; at < member->bytes.size; at += PAYLOAD) {
        uint32_t next = reader_be32(&reader);
        Bytes piece = reader_bytes(&reader, MIN(member->bytes.size - at, (size_t)PAYLOAD));
        if (!piece.data) {
            free(data);
            return error_set(error, ERROR_DAMAGED, "a file in it lies past its end");
        }
        memcpy(data + at, piece.data, piece.size);
        reader = reader_at(*image, next);
    }
    asset_adopt(asset, (Bytes){data, member->bytes.size});
    return true;
}

static bool list_folder(Bytes image, uint32_t at, Listing *listing, uint32_t parent, Error *error) {
    LayoutStyle style = {.context = variant_of(image)};
    bool done = true;
    while (done && at) {
        if (listing->members.count > image.size / entry_size(style.context, "a") ||
            at >= image.size)
            return error_set(error, ERROR_DAMAGED,
                             "its folders lead past its end, or round in a circle");
        json_t *entry =
            layout_read(walk_entry, (Bytes){image.data + at, image.size - at}, style, error);
        size_t size = tree_int(entry, "kind_and_size") & SIZE_MASK;
        Member member = {.is_folder = tree_int(entry, "kind_and_size") & FOLDER,
                         .place = tree_int(entry, "offset")};
        done = entry && (member.is_folder || listing_slice(image, listing->load ? 0 : member.place,
                                                           size, &member, error));
        if (listing->load)
            member.bytes.data = NULL;
        uint32_t index =
            done ? listing_add(listing, parent, tree_text(entry, "name"), member, error) : 0;
        done =
            index && (!member.is_folder || list_folder(image, member.place, listing, index, error));
        at = tree_int(entry, "next");
        json_decref(entry);
    }
    return done;
}

/* Programs open files by the index, and some images have files that no folder leads to. */
static bool list_index(Bytes image, Listing *listing, Error *error) {
    json_t *mark =
        layout_read(walk_entry, image, (LayoutStyle){.context = variant_of(image)}, error);
    Reader reader = reader_at(image, tree_int(mark, "offset"));
    Bytes stored = reader_bytes(&reader, tree_int(mark, "next"));
    json_t *index = mark ? layout_read(walk_index, stored, (LayoutStyle){0}, error) : NULL;
    bool done = index;
    for (size_t i = 0; done && i < tree_count(index, "files"); i++) {
        const json_t *file = tree_at(index, "files", i);
        reader =
            reader_at(image, tree_int(index, "paths") + tree_int(file, "path") % (1 << PATH_BITS));
        Bytes letters = reader_bytes(&reader, tree_int(file, "path") >> PATH_BITS);
        char *path =
            alloc_printf("%.*s", (int)letters.size, letters.size ? (const char *)letters.data : "");
        Member member = {0};
        done =
            listing_find(listing, path) || (listing_slice(image, tree_int(file, "offset"),
                                                          tree_int(file, "size"), &member, error) &&
                                            listing_add_path(listing, path, member, error));
        free(path);
    }
    json_decref(index);
    json_decref(mark);
    return done;
}

static bool list_image(Bytes image, Listing *listing, Error *error) {
    const Variant *variant = variant_of(image);
    if (!variant)
        return error_set(error, ERROR_DAMAGED, "it does not start as DragonFS does");
    listing->root = alloc_printf("%s", variant->name);
    if (variant == &variants[CHAINED]) {
        listing->state = memcpy(alloc_zeroed(1, sizeof image), &image, sizeof image);
        listing->close = free;
        listing->load = load_chain;
    }
    return list_folder(image, entry_size(variant, variant->mark), listing, 0, error) &&
           (!variant->has_index || list_index(image, listing, error));
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    return list_image(asset->bytes, listing, error);
}

static bool list_rom(const Asset *asset, Listing *listing, Error *error) {
    N64Rom rom;
    if (!n64_rom_parse(asset->bytes, &rom, error))
        return false;
    const uint8_t *start = dragonfs_find(rom.bytes);
    ByteBuffer image = {0};
    if (start)
        buffer_append(&image, start, rom.bytes.data + rom.bytes.size - start);
    array_push(&listing->blocks, image.items);
    n64_rom_free(&rom);
    if (!image.count)
        return error_set(error, ERROR_FOREIGN, "the ROM has no DragonFS, and so no files to list");
    return list_image(buffer_bytes(&image), listing, error);
}

typedef struct Indexed {
    uint32_t hash, offset;
    const Member *member;
} Indexed;

typedef struct Builder {
    const Listing *listing;
    const Variant *variant;
    FILE *stream;
    ARRAY(Indexed) files;
    Error *error;
} Builder;

static bool put_entry(const Builder *builder, const char *name, uint64_t next,
                      uint32_t kind_and_size, uint64_t offset) {
    uint8_t stored[NAME_SIZE] = {0};
    if (strlen(name) >= NAME_SIZE)
        return error_set(builder->error, ERROR_UNSUPPORTED,
                         "'%s' is longer than DragonFS's %d bytes", name, NAME_SIZE - 1);
    memcpy(stored, name, strlen(name) + 1);
    json_t *tree = json_pack(
        "{sI sI so sI}", "next", (json_int_t)next, "kind_and_size", (json_int_t)kind_and_size,
        "name", tree_data((Bytes){stored, entry_size(builder->variant, name) - ENTRY_WORDS}),
        "offset", (json_int_t)offset);
    Bytes entry;
    bool done = layout_write(walk_entry, tree, (LayoutStyle){.context = builder->variant}, &entry,
                             builder->error);
    asset_put(builder->stream, entry);
    free((void *)entry.data);
    json_decref(tree);
    return done;
}

/* Of a member with all that is in it. Zero for a folder with no file, which cannot be stored. */
static uint64_t measure(const Builder *builder, uint32_t index) {
    const Member *member = &builder->listing->members.items[index];
    uint64_t size = round_up(member->bytes.size, alignment_of(builder->variant));
    listing_each_in(child, builder->listing, index) size += measure(builder, child);
    return size || !member->is_folder
               ? entry_size(builder->variant, index ? member->name : builder->variant->mark) + size
               : 0;
}

static bool put_folder(Builder *builder, uint32_t folder, uint64_t at, uint64_t end) {
    listing_each_in(index, builder->listing, folder) {
        const Member *member = &builder->listing->members.items[index];
        uint64_t next = at + measure(builder, index),
                 data = at + entry_size(builder->variant, member->name);
        if (next == at)
            continue;
        if (!put_entry(builder, member->name, next < end ? next : 0,
                       member->is_folder ? FOLDER : member->bytes.size, data) ||
            (member->is_folder && !put_folder(builder, index, data, next)))
            return false;
        asset_put_aligned(builder->stream, member->bytes, alignment_of(builder->variant));
        uint32_t hash = 0;
        for (const char *letter = member->path; *letter; letter++)
            hash = hash * 31 + (int8_t)*letter;
        if (!member->is_folder)
            array_push(&builder->files, (Indexed){hash, data, member});
        at = next;
    }
    return true;
}

static bool put_index(Builder *builder, uint64_t paths_offset) {
    ByteBuffer paths = {0};
    json_t *tree = json_pack("{sI}", "paths", (json_int_t)paths_offset);
    qsort(builder->files.items, builder->files.count, sizeof(Indexed), order_by_u32);
    array_each(file, &builder->files) {
        size_t length = strlen(file->member->path) + 1;
        tree_append(tree, "files",
                    json_pack("{sI sI sI sI}", "hash", (json_int_t)file->hash, "path",
                              (json_int_t)(length << PATH_BITS | paths.count), "offset",
                              (json_int_t)file->offset, "size",
                              (json_int_t)file->member->bytes.size));
        buffer_append(&paths, file->member->path, length);
        buffer_align(&paths, 2);
    }
    bool done =
        layout_put(walk_index, tree, builder->stream, builder->error) &&
        (paths.count >> PATH_BITS == 0 || error_set(builder->error, ERROR_UNSUPPORTED,
                                                    "its paths are too many for DragonFS's index"));
    asset_put(builder->stream, buffer_bytes(&paths));
    free(paths.items);
    return done;
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    const char *name = target->options.encoding ? target->options.encoding
                       : listing->root          ? listing->root
                                                : variants->name;
    Builder builder = {listing, variants, target->stream, .error = error};
    while (builder.variant < &variants[CHAINED] && strcmp(builder.variant->name, name) != 0)
        builder.variant++;
    if (builder.variant == &variants[CHAINED])
        return error_set(error, ERROR_USAGE,
                         "DragonFS is written with --encoding 2.0, 2.0-indexed or 2.1");
    uint64_t size = listing->members.count ? measure(&builder, 0) : 0, index_size = 8;
    if (!size || size > SIZE_MASK)
        return error_set(error, ERROR_UNSUPPORTED,
                         "DragonFS holds at least one file, and at most 256 MiB");
    array_each(member, &listing->members) index_size += member->is_folder ? 0 : 16;
    bool has_index = builder.variant->has_index;
    bool done = put_entry(&builder, builder.variant->mark, has_index ? index_size : NO_INDEX,
                          UINT32_MAX, has_index ? size : 0) &&
                put_folder(&builder, 0, entry_size(builder.variant, builder.variant->mark), size) &&
                (!has_index || put_index(&builder, size + index_size));
    free(builder.files.items);
    return done;
}

static bool recognise_rom(Bytes file) {
    return format_identify(file) == FORMAT_N64_ROM;
}

const AssetFormat asset_dragonfs = {
    "dragonfs", "a DragonFS image", ".dfs", .recognise = recognise, .list = list, .build = build};
const AssetFormat asset_n64_rom = {"n64-rom", "a Nintendo 64 ROM", .recognise = recognise_rom,
                                   .list = list_rom};
