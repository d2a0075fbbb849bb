/* RARC, JSystem's archive: a table of folders, each with a run of entries, and then the data. */
#include "formats/disc/names.h"
#include "formats/listing.h"

#include <ctype.h>

enum { BASE = 0x20, ALIGNMENT = 32, NO_NUMBER = 0xFFFF };
enum { FILE_FLAG = 1, FOLDER = 2, PACKED = 4, IN_RAM = 0x10, IN_ARAM = 0x20, PACKED_YAZ0 = 0x80 };

static void walk(Layout *layout) {
    layout_fields(layout, "tag =RARC; u32 size =0x20");
    LayoutSlot data = layout_slot(layout, 4);
    layout_fields(layout, "u32 data_size ram_size aram_size =0");
    size_t folder_count = layout_count(layout, "folders", 4);
    LayoutSlot folders = layout_slot(layout, 4);
    size_t entry_count = layout_count(layout, "entries", 4);
    LayoutSlot entries = layout_slot(layout, 4);
    size_t names_size = layout_count(layout, "names", 4);
    LayoutSlot names = layout_slot(layout, 4);
    layout_fields(layout, "u16 next_number; u8 numbers_are_indices; pad 5");
    layout_follow(layout, folders, BASE, ALIGNMENT);
    layout_records(layout, "folders", "tag kind; u32 name; u16 hash count; u32 first",
                   folder_count);
    layout_follow(layout, entries, BASE, ALIGNMENT);
    layout_records(layout, "entries", "u16 number hash; u32 flags_and_name offset size =0",
                   entry_count);
    layout_follow(layout, names, BASE, ALIGNMENT);
    layout_data(layout, "names", names_size, 1);
    layout_follow(layout, data, BASE, ALIGNMENT);
    layout_set(layout, "data", json_integer((json_int_t)layout->position));
}

static bool is_dots(Bytes names, size_t offset) {
    Reader reader = reader_at(names, offset);
    unsigned first = reader_u8(&reader), second = reader_u8(&reader);
    return first == '.' && (!second || (second == '.' && !reader_u8(&reader)));
}

/* Each entry is taken out as it is used, so that one reached twice is noticed. */
static bool list_folder(json_t *tree, size_t number, Listing *listing, uint32_t parent,
                        Error *error) {
    const json_t *folder = tree_at(tree, "folders", number);
    if (!folder)
        return error_set(error, ERROR_DAMAGED, "it names a folder that it does not have");
    for (int64_t i = 0; i < tree_int(folder, "count"); i++) {
        json_t *entry = tree_at(tree, "entries", tree_int(folder, "first") + i);
        if (json_object_del(entry, "hash") != 0)
            return error_set(error, ERROR_DAMAGED, "its folders overlap, or lack their entries");
        uint32_t word = tree_int(entry, "flags_and_name"), name = word & 0xFFFFFF;
        Member member = {.is_folder = word >> 24 & FOLDER,
                         .has_number = true,
                         .number = tree_int(entry, "number"),
                         .flags = word >> 24};
        if (member.is_folder && is_dots(tree_bytes(tree, "names"), name))
            continue;
        if (!member.is_folder && !listing_slice(listing->asset->bytes,
                                                tree_int(tree, "data") + tree_int(entry, "offset"),
                                                tree_int(entry, "size"), &member, error))
            return false;
        uint32_t index =
            listing_add_stored(listing, parent, tree_bytes(tree, "names"), name, member, error);
        if (!index || (member.is_folder &&
                       !list_folder(tree, tree_int(entry, "offset"), listing, index, error)))
            return false;
    }
    return true;
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    json_t *tree = asset_tree(asset, error);
    bool done = tree && list_folder(tree, 0, listing, 0, error);
    size_t root = tree_int(tree_at(tree, "folders", 0), "name");
    if (done && root < tree_bytes(tree, "names").size)
        listing->root = disc_text_decode(DISC_REGION_JAPAN, tree_text(tree, "names") + root);
    json_decref(tree);
    return done;
}

typedef struct Place {
    uint32_t name, folder, offset;
} Place;

typedef struct Builder {
    const Listing *listing;
    Place *places; /* For each member. */
    ByteBuffer names;
    ARRAY(uint32_t) folders, files; /* In the file's order. */
    json_t *tree;
    uint32_t next_number;
    bool keeps_numbers, numbers_are_indices;
} Builder;

static int hash_name(const Builder *builder, uint32_t name) {
    uint16_t hash = 0;
    for (const uint8_t *at = builder->names.items + name; *at; at++)
        hash = hash * 3 + *at;
    return hash;
}

static unsigned flags_of(const Member *member) {
    const AssetFormat *formats[] = {&asset_yaz0, &asset_yay0};
    unsigned flags =
        member->has_number ? member->flags & ~(PACKED | PACKED_YAZ0) : FILE_FLAG | IN_RAM;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (member->bytes.size >= 4 && !memcmp(member->bytes.data, formats[i]->tag, 4))
            flags |= formats[i] == &asset_yaz0 ? PACKED | PACKED_YAZ0 : PACKED;
    return flags;
}

/* What goes to main memory comes first, then what goes to ARAM, then what stays on the disc. */
static uint64_t place_data(Builder *builder) {
    uint64_t ends[3], end = 0;
    for (unsigned group = 0; group < 3; ends[group++] = end)
        for (uint32_t i = 1; i < builder->listing->members.count; i++) {
            const Member *member = &builder->listing->members.items[i];
            unsigned flags = flags_of(member);
            if (member->is_folder || group != (flags & IN_RAM ? 0U : flags & IN_ARAM ? 1U : 2U))
                continue;
            builder->places[i].offset = end;
            end += round_up(member->bytes.size, ALIGNMENT);
            array_push(&builder->files, i);
        }
    tree_set_int(builder->tree, "ram_size", (int64_t)ends[0]);
    tree_set_int(builder->tree, "aram_size", (int64_t)(ends[1] - ends[0]));
    tree_set_int(builder->tree, "data_size", (int64_t)end);
    return end;
}

static void add_entry(Builder *builder, int number, unsigned flags, uint32_t name, uint32_t offset,
                      size_t size) {
    tree_append(builder->tree, "entries",
                json_pack("{si si sI sI sI}", "number", number, "hash", hash_name(builder, name),
                          "flags_and_name", (json_int_t)flags << 24 | name, "offset",
                          (json_int_t)offset, "size", (json_int_t)size));
}

static void add_member(Builder *builder, uint32_t index) {
    const Member *member = &builder->listing->members.items[index];
    const Place *place = &builder->places[index];
    if (member->is_folder) {
        add_entry(builder, NO_NUMBER, FOLDER, place->name, place->folder, 16);
        return;
    }
    uint32_t position = tree_count(builder->tree, "entries");
    uint32_t number = member->has_number       ? member->number
                      : builder->keeps_numbers ? builder->next_number++
                                               : position;
    builder->numbers_are_indices &= number == position;
    add_entry(builder, (int)number, flags_of(member), place->name, place->offset,
              member->bytes.size);
}

static void add_folder(Builder *builder, uint32_t index) {
    const Place *place = &builder->places[index];
    size_t first = tree_count(builder->tree, "entries");
    listing_each_in(child, builder->listing, index) add_member(builder, child);
    add_entry(builder, NO_NUMBER, FOLDER, 0, place->folder, 16);
    add_entry(builder, NO_NUMBER, FOLDER, sizeof ".",
              index ? builder->places[builder->listing->members.items[index].parent].folder : ~0U,
              16);
    char kind[] = "ROOT";
    const uint8_t *name = builder->names.items + place->name;
    for (size_t i = 0; index && i < 4; i++, name += !!*name)
        kind[i] = (char)(*name && *name < 0x80 ? toupper(*name) : ' ');
    tree_append(builder->tree, "folders",
                json_pack("{ss si si sI sI}", "kind", kind, "name", place->name, "hash",
                          hash_name(builder, place->name), "count",
                          (json_int_t)(tree_count(builder->tree, "entries") - first), "first",
                          (json_int_t)first));
}

static bool name_members(Builder *builder, const char *root, Error *error) {
    buffer_append(&builder->names, ".\0..", sizeof ".\0..");
    builder->places[0].name = builder->names.count;
    array_push(&builder->folders, 0);
    bool done = listing_store_name(root, &builder->names, error);
    for (uint32_t i = 1; done && i < builder->listing->members.count; i++) {
        const Member *member = &builder->listing->members.items[i];
        builder->places[i] = (Place){builder->names.count, builder->folders.count, 0};
        done = listing_store_name(member->name, &builder->names, error);
        if (member->is_folder)
            array_push(&builder->folders, i);
        else if (member->has_number)
            builder->next_number = MAX(builder->next_number, member->number + 1U);
    }
    builder->keeps_numbers = builder->next_number;
    buffer_align(&builder->names, ALIGNMENT);
    return done && (builder->names.count < 1 << 24 ||
                    error_set(error, ERROR_UNSUPPORTED, "the names are too many for a RARC"));
}

static bool put_archive(Builder *builder, FILE *stream, Error *error) {
    json_t *tree = builder->tree;
    uint64_t size = place_data(builder);
    array_each(folder, &builder->folders) add_folder(builder, *folder);
    size_t count = tree_count(tree, "entries");
    size += 2 * BASE + round_up(16 * builder->folders.count, ALIGNMENT) +
            round_up(20 * count, ALIGNMENT) + builder->names.count;
    if (count >= NO_NUMBER || size > UINT32_MAX)
        return error_set(error, ERROR_UNSUPPORTED, "a RARC holds at most 65,534 entries and 4 GiB");
    tree_set_int(tree, "size", (int64_t)size);
    tree_set_int(tree, "numbers_are_indices", builder->numbers_are_indices);
    tree_set_int(tree, "next_number",
                 builder->numbers_are_indices ? (int64_t)count : builder->next_number);
    json_object_set_new(tree, "names", tree_data(buffer_bytes(&builder->names)));
    if (!layout_put(walk, json_incref(tree), stream, error))
        return false;
    array_each(file, &builder->files) {
        asset_put_aligned(stream, builder->listing->members.items[*file].bytes, ALIGNMENT);
    }
    return true;
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    Builder builder = {.listing = listing,
                       .places = alloc_zeroed(listing->members.count + 1, sizeof(Place)),
                       .tree = json_object(),
                       .numbers_are_indices = true};
    const char *root = listing->root  ? listing->root
                       : target->stem ? asset_name(target->stem)
                                      : "root";
    bool done = name_members(&builder, root, error) && put_archive(&builder, target->stream, error);
    json_decref(builder.tree);
    free(builder.places);
    free(builder.names.items);
    free(builder.folders.items);
    free(builder.files.items);
    return done;
}

const AssetFormat asset_rarc = {"rarc",         "a RARC archive", ".rarc .arc", "RARC",
                                .layout = walk, .cooks = true,    .list = list, .build = build};
