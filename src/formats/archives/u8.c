/* U8, the Wii's archive: nodes in depth-first order, as in a disc's file table. */
#include "formats/listing.h"

enum { NODES = 0x20, NODE_SIZE = 12, ALIGNMENT = 32 };

/* A folder's node holds its parent and the index after its last member. */
static void walk(Layout *layout) {
    layout_fields(layout, "u32 =0x55AA382D");
    LayoutSlot nodes = layout_slot(layout, 4), size = layout_slot(layout, 4);
    layout_fields(layout, "u32 data; pad 16");
    layout_follow(layout, nodes, 0, 1);
    size_t start = layout->position, count = 1;
    layout_each(layout, "nodes", count, i) {
        layout_fields(layout, "u32 kind_and_name offset size");
        count = i ? count : (size_t)layout_int(layout, "size");
    }
    layout_data(layout, "names", layout_length(layout, "names", layout_rest(layout, size, start)),
                1);
    layout_finish(layout, size, start, 1);
    layout_align(layout, ALIGNMENT, 0);
}

static bool list_nodes(const json_t *tree, size_t first, size_t end, Listing *listing,
                       uint32_t parent, Error *error) {
    for (size_t i = first; i < end; i++) {
        const json_t *node = tree_at(tree, "nodes", i);
        size_t name = tree_int(node, "kind_and_name") & 0xFFFFFF, size = tree_int(node, "size");
        Member member = {.is_folder = tree_int(node, "kind_and_name") >> 24};
        if (member.is_folder && (size <= i || size > end))
            return error_set(error, ERROR_DAMAGED, "a folder in it ends outside its parent");
        if (!member.is_folder &&
            !listing_slice(listing->asset->bytes, tree_int(node, "offset"), size, &member, error))
            return false;
        Reader letters = reader_at(tree_bytes(tree, "names"), name);
        bool is_dot = i == 1 && member.is_folder && reader_be16(&letters) == '.' << 8;
        if (is_dot) /* Many have all in a folder named ".", and games ask for it by that name. */
            listing->root = alloc_printf(".");
        uint32_t index = is_dot ? 0
                                : listing_add_stored(listing, parent, tree_bytes(tree, "names"),
                                                     name, member, error);
        if ((!index && !is_dot) ||
            (member.is_folder && !list_nodes(tree, i + 1, size, listing, index, error)))
            return false;
        i = member.is_folder ? size - 1 : i;
    }
    return true;
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    json_t *tree = asset_tree(asset, error);
    bool done = tree && list_nodes(tree, 1, tree_count(tree, "nodes"), listing, 0, error);
    json_decref(tree);
    return done;
}

typedef struct Builder {
    const Listing *listing;
    json_t *tree;
    ByteBuffer names;
    ARRAY(Bytes) files;
    int64_t data_size;
} Builder;

static json_t *add_node(Builder *builder, const char *name, bool is_folder, int64_t offset,
                        size_t size, Error *error) {
    json_t *node = json_pack("{sI sI sI}", "kind_and_name",
                             (json_int_t)(is_folder << 24 | builder->names.count), "offset",
                             (json_int_t)offset, "size", (json_int_t)size);
    tree_append(builder->tree, "nodes", node);
    if (builder->names.count < 1 << 24)
        return listing_store_name(name, &builder->names, error) ? node : NULL;
    error_format(error, ERROR_UNSUPPORTED, "the names are too many for a U8 archive");
    return NULL;
}

/* With `has_dot`, the members go into a further folder named ".". */
static bool add_folder(Builder *builder, uint32_t folder, const char *name, int64_t parent,
                       bool has_dot, Error *error) {
    int64_t number = (int64_t)tree_count(builder->tree, "nodes");
    json_t *node = add_node(builder, name, true, parent, 0, error);
    bool done = node && (!has_dot || add_folder(builder, folder, ".", number, false, error));
    listing_each_in(index, builder->listing, folder) {
        const Member *member = &builder->listing->members.items[index];
        if (!done || has_dot)
            break;
        if (member->is_folder) {
            done = add_folder(builder, index, member->name, number, false, error);
            continue;
        }
        done =
            add_node(builder, member->name, false, builder->data_size, member->bytes.size, error);
        builder->data_size += (int64_t)round_up(member->bytes.size, ALIGNMENT);
        array_push(&builder->files, member->bytes);
    }
    tree_set_int(node, "size", (int64_t)tree_count(builder->tree, "nodes"));
    return done;
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    json_t *tree = json_object();
    Builder builder = {.listing = listing, .tree = tree};
    bool done = add_folder(&builder, 0, "", 0, listing->root && !strcmp(listing->root, "."), error);
    int64_t data = (int64_t)round_up(
        NODES + NODE_SIZE * tree_count(tree, "nodes") + builder.names.count, ALIGNMENT);
    tree_each(node, tree, "nodes") {
        if (!(tree_int(node, "kind_and_name") >> 24))
            tree_set_int(node, "offset", tree_int(node, "offset") + data);
    }
    tree_set_int(tree, "data", data);
    json_object_set_new(tree, "names", tree_data(buffer_bytes(&builder.names)));
    done = done && layout_put(walk, json_incref(tree), target->stream, error);
    for (size_t i = 0; done && i < builder.files.count; i++)
        asset_put_aligned(target->stream, builder.files.items[i], ALIGNMENT);
    json_decref(tree);
    free(builder.names.items);
    free(builder.files.items);
    return done;
}

const AssetFormat asset_u8 = {"u8",           "a U8 archive", ".u8 .arc",   "\x55\xAA\x38\x2D",
                              .layout = walk, .cooks = true,  .list = list, .build = build};
