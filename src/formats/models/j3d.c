/* A J3D file is blocks, each of some fields and the offsets of its tables. Few tables state their
 * length, so one runs up to the next. Display lists and texels are for the GPU, and stay as bytes.
 */
#include "formats/models/j3d.h"

#include "formats/textures/texture.h"

enum { ALIGNMENT = 32, MOST_TABLES = 32 };

typedef enum Shape {
    FIELDS, /* Not a table: they lie among the offsets. */
    RECORDS,
    NUMBERS,
    BYTES,
    NAMES,
    VERTICES,
    TEXTURES,
    PACKETS, /* Records, and then the bytes that they point at. */
} Shape;

typedef struct Table {
    Shape shape;
    const char *key, *fields;
    const char *count; /* The field that states its length, if one does. */
} Table;

#define HEAD(fields) {FIELDS, "", fields, NULL}
#define RECORDS(key, ...) {RECORDS, key, .fields = __VA_ARGS__}
#define NUMBERS(key, ...) {NUMBERS, key, .fields = __VA_ARGS__}
#define PLAIN(shape, name) {shape, .key = (name)}
#define COUNT HEAD("u16 count; fill 2")
#define REMAP NUMBERS("remap", "u16", "count"), PLAIN(NAMES, "names")
#define BOUNDS "f32 radius least[3] most[3]"
#define COLOR "u8 color[4]"
#define GENERATOR "u8 type source matrix; fill 1"
#define TEXTURE_MATRIX                                                                             \
    "u8 projection mode; fill 2; f32 centre[3] scale[2]; s16 rotation; fill 2;"                    \
    "f32 translation[2] effect[16]"
#define COLOR_TRACKS "u16 red[3] green[3] blue[3] alpha[3];"
#define TRANSFORM_HEAD                                                                             \
    HEAD("u8 loop_mode rotation_shift; u16 duration count scale_count rotation_count "             \
         "translation_count")
#define TRANSFORM_VALUES(prefix)                                                                   \
    NUMBERS(prefix "scales", "f32", prefix "scale_count"),                                         \
        NUMBERS(prefix "rotations", "s16", prefix "rotation_count"),                               \
        NUMBERS(prefix "translations", "f32", prefix "translation_count")
#define TEXTURE_TRACKS(prefix)                                                                     \
    RECORDS(prefix "tracks", "u16 scale[3] rotation[3] translation[3]", prefix "count"),           \
        NUMBERS(prefix "remap", "u16"), PLAIN(NAMES, prefix "names"),                              \
        NUMBERS(prefix "matrices", "u8"), NUMBERS(prefix "centres", "f32", prefix "count"),        \
        TRANSFORM_VALUES(prefix)
#define COLOR_VALUES(prefix)                                                                       \
    NUMBERS(prefix "reds", "s16"), NUMBERS(prefix "greens", "s16"),                                \
        NUMBERS(prefix "blues", "s16"), NUMBERS(prefix "alphas", "s16")

static const struct {
    const char *kind;
    Table tables[MOST_TABLES];
} blocks[] = {
    {"INF1",
     {HEAD("u16 flags; fill 2; u32 packet_count vertex_count"),
      RECORDS("hierarchy", "u16 type index")}},
    {"VTX1",
     {RECORDS("formats", "u32 attribute components type; u8 shift; fill 3"),
      PLAIN(VERTICES, "positions"), PLAIN(VERTICES, "normals"), PLAIN(VERTICES, "nbts"),
      PLAIN(BYTES, "colors0"), PLAIN(BYTES, "colors1"), PLAIN(VERTICES, "coordinates0"),
      PLAIN(VERTICES, "coordinates1"), PLAIN(VERTICES, "coordinates2"),
      PLAIN(VERTICES, "coordinates3"), PLAIN(VERTICES, "coordinates4"),
      PLAIN(VERTICES, "coordinates5"), PLAIN(VERTICES, "coordinates6"),
      PLAIN(VERTICES, "coordinates7")}},
    {"EVP1",
     {COUNT, NUMBERS("sizes", "u8", "count"), NUMBERS("joints", "u16"), NUMBERS("weights", "f32"),
      RECORDS("inverse_binds", "f32 rows[12]")}},
    {"DRW1", {COUNT, NUMBERS("is_weighted", "u8", "count"), NUMBERS("indices", "u16", "count")}},
    {"JNT1",
     {COUNT,
      RECORDS("joints", "u16 type; u8 ignores_scale; fill 1; f32 scale[3]; s16 rotation[3]; fill 2;"
                        "f32 translation[3];" BOUNDS),
      REMAP}},
    {"SHP1",
     {COUNT,
      RECORDS("shapes", "u8 type; fill 1; u16 packet_count attributes first_matrices first_packet; "
                        "fill 2;" BOUNDS),
      REMAP, RECORDS("attributes", "u32 attribute type"), NUMBERS("matrix_table", "u16"),
      PLAIN(BYTES, "lists"), RECORDS("matrices", "u16 matrix count; u32 first"),
      RECORDS("packets", "u32 size offset")}},
    {"MAT3",
     {COUNT,
      RECORDS("materials",
              "u8 mode cull channel_count generator_count stage_count early_depth depth dither;"
              "s16 colors[2] channels[4] ambients[2] lights[8] generators[8] post_generators[8] "
              "matrices[10] post_matrices[20] textures[8] constants[4];"
              "u8 constant_colors[16] constant_alphas[16];"
              "s16 orders[16] registers[4] stages[16] swaps[16] swap_tables[16] fog alpha_test "
              "blend nbt_scale"),
      REMAP,
      RECORDS("indirects",
              "u8 is_on count; fill 2; u8 orders[16]; f32 matrix0[6]; s8 exponent0; fill 3;"
              "f32 matrix1[6]; s8 exponent1; fill 3; f32 matrix2[6]; s8 exponent2; fill 3;"
              "u8 scales[16] stages[192]"),
      NUMBERS("culls", "u32"),
      RECORDS("colors", COLOR),
      NUMBERS("channel_counts", "u8"),
      RECORDS("channels", "u8 is_lit source lights diffusion attenuation ambient_source; fill 2"),
      RECORDS("ambients", COLOR),
      RECORDS("lights", "f32 position[3] direction[3];" COLOR "; f32 attenuation[6]"),
      NUMBERS("generator_counts", "u8"),
      RECORDS("generators", GENERATOR),
      RECORDS("post_generators", GENERATOR),
      RECORDS("matrices", TEXTURE_MATRIX),
      RECORDS("post_matrices", TEXTURE_MATRIX),
      NUMBERS("textures", "u16"),
      RECORDS("orders", "u8 generator texture channel; fill 1"),
      RECORDS("registers", "s16 color[4]"),
      RECORDS("constants", COLOR),
      NUMBERS("stage_counts", "u8"),
      RECORDS(
          "stages",
          "u8 mode color_inputs[4] color_operation[5] alpha_inputs[4] alpha_operation[5]; fill 1"),
      RECORDS("swaps", "u8 raster texture; fill 2"),
      RECORDS("swap_tables", "u8 channels[4]"),
      RECORDS("fogs",
              "u8 type adjusts; u16 centre; f32 start end near far;" COLOR "; u16 adjustments[10]"),
      RECORDS("alpha_tests", "u8 first first_reference operation second second_reference; fill 3"),
      RECORDS("blends", "u8 type source destination operation"),
      RECORDS("depths", "u8 tests comparison writes; fill 1"),
      NUMBERS("early_depths", "u8"),
      NUMBERS("dithers", "u8"),
      RECORDS("nbt_scales", "u8 is_on; fill 3; f32 scale[3]")}},
    {"MDL3",
     {COUNT,
      {PACKETS, "packets", "u32 offset size", "count"},
      RECORDS("patches", "u16 offsets[6]; fill 4", "count"),
      RECORDS("matrices", "u32 indices[2]", "count"),
      NUMBERS("modes", "u8", "count"),
      REMAP}},
    {"TEX1", {COUNT, {TEXTURES, "textures", "u32 header[8]", "count"}, PLAIN(NAMES, "names")}},
    {"ANK1",
     {TRANSFORM_HEAD, RECORDS("joints", "u16 x[9] y[9] z[9]", "count"), TRANSFORM_VALUES("")}},
    {"ANF1",
     {TRANSFORM_HEAD, RECORDS("joints", "u16 x[6] y[6] z[6]", "count"), TRANSFORM_VALUES("")}},
    {"TTK1",
     {TRANSFORM_HEAD, TEXTURE_TRACKS(""),
      HEAD("u16 post_count post_scale_count post_rotation_count post_translation_count"),
      TEXTURE_TRACKS("post_"), HEAD("u32 matrix_mode")}},
    {"TRK1",
     {HEAD(
          "u8 loop_mode; fill 1; u16 duration count constant_count lengths[4] constant_lengths[4]"),
      RECORDS("tracks", COLOR_TRACKS "u8 register; fill 3", "count"),
      RECORDS("constant_tracks", COLOR_TRACKS "u8 register; fill 3", "constant_count"),
      NUMBERS("remap", "u16", "count"), NUMBERS("constant_remap", "u16", "constant_count"),
      PLAIN(NAMES, "names"), PLAIN(NAMES, "constant_names"), COLOR_VALUES(""),
      COLOR_VALUES("constant_")}},
    {"PAK1",
     {HEAD("u8 loop_mode; fill 3; u16 duration count lengths[4]"),
      RECORDS("tracks", COLOR_TRACKS, "count"), REMAP, COLOR_VALUES("")}},
    {"TPT1",
     {HEAD("u8 loop_mode; fill 1; u16 duration count texture_count"),
      RECORDS("tracks", "u16 count first; u8 slot; fill 3", "count"),
      NUMBERS("textures", "u16", "texture_count"), REMAP}},
    {"VAF1",
     {HEAD("u8 loop_mode; fill 1; u16 duration count value_count"),
      RECORDS("tracks", "u16 count first", "count"), NUMBERS("values", "u8", "value_count")}},
};

static const char *const array_keys[] = {[J3D_POSITION] = "positions",
                                         "normals",
                                         "colors0",
                                         "colors1",
                                         "coordinates0",
                                         "coordinates1",
                                         "coordinates2",
                                         "coordinates3",
                                         "coordinates4",
                                         "coordinates5",
                                         "coordinates6",
                                         "coordinates7",
                                         [J3D_NBT] = "nbts"};

const char *j3d_array_key(int64_t attribute) {
    return (size_t)attribute < COUNT_OF(array_keys) && array_keys[attribute] ? array_keys[attribute]
                                                                             : "";
}

const json_t *j3d_vertex_format(const json_t *vertices, int64_t attribute) {
    for (size_t i = 0; i < COUNT_OF(array_keys); i++)
        if (tree_int(tree_at(vertices, "formats", i), "attribute") == attribute)
            return tree_at(vertices, "formats", i);
    return attribute == J3D_NBT ? j3d_vertex_format(vertices, J3D_NORMAL) : NULL;
}

const json_t *j3d_block(const json_t *tree, const char *kind) {
    tree_each(block, tree, "blocks") {
        if (strcmp(tree_text(block, "kind"), kind) == 0)
            return block;
    }
    return NULL;
}

json_t *j3d_item(const json_t *block, const char *key, size_t index) {
    return tree_at(block, key,
                   tree_at(block, "remap", index) ? (size_t)tree_int_at(block, "remap", index)
                                                  : index);
}

const char *j3d_name(const json_t *block, size_t index) {
    return tree_text(tree_at(block, "names", index), "name");
}

static void walk_names(Layout *layout, const char *key) {
    int64_t start = (int64_t)layout->position;
    size_t count = layout_count(layout, key, 2);
    layout_fields(layout, "fill 2");
    layout_reserve(layout, 4 * count);
    layout_each(layout, key, count, i) {
        LayoutSlot slot = layout_slot(layout, 2);
        size_t next = layout_follow(layout, layout_slot(layout, 2), start, 1),
               first = layout->position;
        layout_text(layout, "name", 1);
        uint16_t hash = 0;
        for (size_t at = first; layout->is_writing && at + 1 < layout->position; at++)
            hash = hash * 3 + layout->output.items[at];
        layout_fill(layout, slot, hash);
        layout_seek(layout, next);
    }
}

static unsigned vertex_width(const Layout *layout, const char *key) {
    int64_t attribute = 0;
    while (strcmp(j3d_array_key(attribute), key) != 0)
        attribute++;
    int64_t type =
        tree_int(j3d_vertex_format(layout->path[layout->depth].object, attribute), "type");
    return type < 2 ? 1 : type < 4 ? 2 : 4;
}

static void walk_table(Layout *layout, const Table *table, size_t extent) {
    const char *key = table->key;
    size_t size = table->fields ? layout_size_of(table->fields) : 1;
    size_t count = layout_length(
        layout, key, table->count ? (size_t)layout_int(layout, table->count) : extent / size);
    switch (table->shape) {
    case FIELDS: break;
    case NUMBERS: layout_numbers(layout, key, table->fields, count); break;
    case BYTES: layout_data(layout, key, count, 1); break;
    case NAMES: walk_names(layout, key); break;
    case VERTICES: layout_data(layout, key, count, vertex_width(layout, key)); break;
    case RECORDS: layout_records(layout, key, table->fields, count); break;
    case PACKETS:
        layout_records(layout, key, table->fields, count);
        layout_data(layout, "lists",
                    layout_length(layout, "lists", extent - MIN(extent, count * size)), 1);
        break;
    case TEXTURES:
        layout_reserve(layout, count * size);
        layout_each(layout, key, count, i) bti_walk(layout);
    }
}

/* An empty table has the offset of a later one, or that of the names. */
static size_t extent_of(const Table *tables, const LayoutSlot *offsets, size_t index, size_t size) {
    uint64_t start = offsets[index].value, end = MAX(size, start);
    for (size_t i = 0; i < MOST_TABLES; i++)
        if (offsets[i].value > start ||
            (offsets[i].value == start && (i > index || (i < index && tables[i].shape == NAMES))))
            end = MIN(end, offsets[i].value);
    return end - start;
}

static void walk_tables(Layout *layout, const Table *tables, size_t start, LayoutSlot size) {
    LayoutSlot offsets[MOST_TABLES] = {0};
    for (size_t i = 0; i < MOST_TABLES && tables[i].key; i++)
        if (tables[i].shape == FIELDS)
            layout_fields(layout, tables[i].fields);
        else
            offsets[i] = layout_slot(layout, 4);
    size_t end = layout->position + layout_rest(layout, size, start) - start, latest = start;
    for (size_t i = 0; i < MOST_TABLES && tables[i].key; i++) {
        Shape shape = tables[i].shape;
        size_t extent = extent_of(tables, offsets, i, end);
        bool is_there = offsets[i].value && (extent || shape == NAMES || tables[i].count);
        if (strcmp(tables[i].key, "indirects") ==
            0) /* Where there are none, it leads to the names. */
            layout_fill(layout, offsets[i], latest - start);
        if (shape == FIELDS || !layout_has(layout, tables[i].key, is_there))
            continue;
        layout_follow(layout, offsets[i], (int64_t)start,
                      shape >= BYTES && shape != NAMES ? ALIGNMENT : 4);
        latest = layout->position;
        walk_table(layout, &tables[i], extent);
    }
}

static void walk(Layout *layout) {
    layout_fields(layout, "tag system type");
    LayoutSlot file_size = layout_slot(layout, 4);
    size_t count = layout_count(layout, "blocks", 4);
    layout_fields(layout, "u32 tool; fill 8");
    LayoutSlot sounds = layout_slot(layout, 4);
    layout_fill(layout, sounds, UINT32_MAX);
    layout_each(layout, "blocks", count, index) {
        size_t start = layout->position, i = 0;
        layout_fields(layout, "tag kind");
        LayoutSlot size = layout_slot(layout, 4);
        while (i < COUNT_OF(blocks) && !layout_is(layout, "kind", blocks[i].kind))
            i++;
        if (i < COUNT_OF(blocks))
            walk_tables(layout, blocks[i].tables, start, size);
        else
            layout_unknown(layout, "data", layout_rest(layout, size, start), "one of its blocks");
        layout_finish(layout, size, start, ALIGNMENT);
    }
    if (layout_has(layout, "sounds",
                   layout_is(layout, "system", "J3D1") && sounds.value &&
                       sounds.value < layout->input.size)) {
        layout_follow(layout, sounds, 0, ALIGNMENT);
        layout_unknown(layout, "sounds", layout->input.size - layout->position, "its sounds");
    }
    layout_fill(layout, file_size, layout->position);
}

static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error);
    const json_t *block = j3d_block(tree, "TEX1");
    bool done = tree;
    for (size_t i = 0; done && i < tree_count(block, "textures"); i++)
        done = bti_add(textures, j3d_name(block, i), tree_at(block, "textures", i), error);
    json_decref(tree);
    return done;
}

const AssetFormat asset_j3d_model = {"j3d-model",
                                     "a J3D model",
                                     ".bmd .bdl .bmt",
                                     "J3D2",
                                     .layout = walk,
                                     .cooks = true,
                                     .has_json = true,
                                     .read_textures = read_textures,
                                     .read_scene = j3d_read_scene};
const AssetFormat asset_j3d_animation = {
    "j3d-animation", "a J3D animation", ".bck .bca .btk .brk .bpk .btp .bva",
    "J3D1",          .layout = walk,    .cooks = true,
    .has_json = true};
