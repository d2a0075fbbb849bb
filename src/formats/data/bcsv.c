/* BCSV, also called JMap: a table whose columns are known by the hashes of their names. */
#include "base/text.h"
#include "formats/asset.h"

enum { HEADER_SIZE = 16, COLUMN_SIZE = 12, ALIGNMENT = 32, MOST_COLUMNS = 1024 };
enum { LONG, FIXED_TEXT, REAL, UNSIGNED_LONG, SHORT, BYTE, TEXT, TYPES };

static const struct {
    const char *name, *field;
    unsigned size;
} types[TYPES] = {{"s32", "s32", 4},       {"char32", "char value[32]", 32},
                  {"f32", "f32 value", 4}, {"u32", "u32", 4},
                  {"s16", "s16", 2},       {"s8", "s8", 1},
                  {"text", NULL, 4}};

typedef struct Column {
    const char *name;
    uint32_t mask, offset, shift, type;
} Column;

/* Luigi's Mansion and Super Mario Sunshine have the old hash. */
static uint32_t hash_of(const char *name, bool is_old) {
    uint32_t hash = 0;
    for (; *name; name++)
        hash = is_old ? ((hash << 8) + (int8_t)*name) % 33554393 : hash * 31 + (int8_t)*name;
    return hash;
}

/* A column is called by its name, or else by "0x" and its hash. */
static void walk_hash(Layout *layout) {
    const char *name = json_string_value(layout_value(layout, "name"));
    if (layout->is_writing && !name)
        layout_fail(layout, ERROR_DAMAGED, "'name' must be text");
    uint32_t hash = !name ? 0
                    : !strncmp(name, "0x", 2)
                        ? strtoul(name, NULL, 16)
                        : hash_of(name, json_is_true(layout_value(layout, "old_hash")));
    hash = layout_word(layout, 4, hash);
    if (!layout->is_writing)
        layout_set(layout, "name", json_sprintf("0x%08X", hash));
}

static unsigned walk_type(Layout *layout) {
    unsigned type = 0;
    while (type < TYPES && !layout_is(layout, "type", types[type].name))
        type++;
    type = layout_word(layout, 1, type);
    if (type >= TYPES)
        layout_fail(layout, ERROR_DAMAGED, "'type' must be s32, u32, s16, s8, f32, text or char32");
    else
        layout_set(layout, "type", json_string(types[type].name));
    return type % TYPES;
}

static Column walk_column(Layout *layout) {
    walk_hash(layout);
    layout_fields(layout, "u32 mask; u16 offset; u8 shift");
    Column column = {json_string_value(layout_value(layout, "name")), layout_int(layout, "mask"),
                     layout_int(layout, "offset"), layout_int(layout, "shift"), walk_type(layout)};
    if (column.offset + types[column.type].size > layout_int(layout, "/row_size"))
        layout_fail(layout, ERROR_DAMAGED, "the column lies outside the row's size");
    return column;
}

/* Text is stored once, however many cells have it; `pool` has where. */
static void walk_text(Layout *layout, const char *key, size_t strings, json_t *pool) {
    LayoutSlot slot = layout_slot(layout, 4);
    const char *text = json_string_value(layout_value(layout, key));
    if (layout->is_writing && text && json_object_get(pool, text)) {
        layout_fill(layout, slot, tree_int(pool, text));
        return;
    }
    layout_follow(layout, slot, (int64_t)strings, 1);
    if (layout->is_writing && text)
        tree_set_int(pool, text, (int64_t)(layout->position - strings));
    layout_text(layout, key, 1);
}

static void walk_cell(Layout *layout, const Column *column, size_t strings, json_t *pool) {
    if (column->type == TEXT)
        walk_text(layout, column->name, strings, pool);
    else if (column->type == REAL || column->type == FIXED_TEXT)
        layout_field_as(layout, column->name, types[column->type].field);
    else
        layout_bits(layout, column->name, types[column->type].field, column->mask, column->shift);
}

static void walk(Layout *layout) {
    size_t rows = layout_count(layout, "rows", 4), count = layout_count(layout, "columns", 4);
    LayoutSlot data = layout_slot(layout, 4);
    layout_fields(layout, "u32 row_size");
    if (count > MOST_COLUMNS)
        layout_fail(layout, ERROR_UNSUPPORTED, "it has more than %d columns", MOST_COLUMNS);
    if (rows && !count)
        layout_fail(layout, ERROR_DAMAGED, "it has rows, but no columns");
    Column columns[MOST_COLUMNS] = {0};
    layout_each(layout, "columns", count, i) columns[i] = walk_column(layout);
    layout_follow(layout, data, 0, 1);
    size_t start = layout->position, row_size = layout_int(layout, "row_size");
    layout_seek(layout, start + rows * row_size);
    json_t *pool = json_object();
    layout_each(layout, "rows", rows, row) {
        for (size_t i = 0; i < count && !layout->has_failed; i++) {
            layout_seek(layout, start + row * row_size + columns[i].offset);
            walk_cell(layout, &columns[i], start + rows * row_size, pool);
        }
    }
    json_decref(pool);
    layout_seek(layout, layout->output.count);
    layout_align(layout, ALIGNMENT, '@');
}

/* It has no tag, and often no ending; but its header and its columns must agree in many ways. */
static bool recognise_in(Bytes file, uint32_t (*next)(Reader *)) {
    Reader reader = {.bytes = file};
    uint64_t rows = next(&reader), count = next(&reader), data = next(&reader),
             row_size = next(&reader);
    bool is_sound = count - 1 < MOST_COLUMNS && data == HEADER_SIZE + count * COLUMN_SIZE &&
                    row_size - 1 < UINT16_MAX && data + rows * row_size <= file.size;
    while (is_sound && count--)
        is_sound = reader_bytes(&reader, COLUMN_SIZE).data[COLUMN_SIZE - 1] < TYPES;
    return is_sound;
}

static bool recognise(Bytes file) {
    return recognise_in(file, reader_be32) || recognise_in(file, reader_le32);
}

typedef struct Names {
    json_t *by_hash[2];
} Names;

static bool add_name(void *context, char *line, Error *error) {
    (void)error;
    Names *names = context;
    for (int is_old = 0; *line && *line != '/' && is_old < 2; is_old++) {
        char key[16];
        snprintf(key, sizeof key, "0x%08X", hash_of(line, is_old));
        json_object_set_new(names->by_hash[is_old], key, json_string(line));
    }
    return true;
}

static void rename_column(json_t *tree, json_t *column, json_t *name) {
    tree_each(row, tree, "rows") {
        json_object_set(row, json_string_value(name),
                        json_object_get(row, tree_text(column, "name")));
        json_object_del(row, tree_text(column, "name"));
    }
    json_object_set(column, "name", name);
}

/* The files that come with it list names, one a line. */
static bool to_json(json_t *tree, const AssetTarget *target, Error *error) {
    Names names = {{json_object(), json_object()}};
    bool done = true;
    for (size_t i = 0; done && i < target->options.with_count; i++)
        done = text_each_line(target->options.with[i].bytes, target->options.with[i].path, add_name,
                              &names, error);
    tree_each(column, tree, "columns") {
        json_t *name = json_object_get(names.by_hash[0], tree_text(column, "name"));
        json_t *old = json_object_get(names.by_hash[1], tree_text(column, "name"));
        if (old && !name)
            json_object_set_new(column, "old_hash", json_true());
        if (name || old)
            rename_column(tree, column, name ? name : old);
    }
    json_decref(names.by_hash[0]);
    json_decref(names.by_hash[1]);
    return done;
}

/* A column that states no place goes at the end of the row. */
static bool from_json(json_t *tree, const Asset *source, Error *error) {
    (void)source, (void)error;
    tree_each(column, tree, "columns") {
        for (unsigned type = 0; type < TYPES && !json_object_get(column, "offset"); type++) {
            if (strcmp(tree_text(column, "type"), types[type].name) != 0)
                continue;
            int64_t offset = (int64_t)round_up((uint32_t)tree_int(tree, "row_size"), 4);
            tree_set_int(column, "offset", offset);
            tree_set_int(column, "mask",
                         type == FIXED_TEXT ? 0 : UINT32_MAX >> (32 - 8 * types[type].size));
            tree_set_int(column, "shift", 0);
            tree_set_int(tree, "row_size", offset + MAX(types[type].size, 4));
        }
    }
    return true;
}

const AssetFormat asset_bcsv = {"bcsv",
                                "a BCSV table",
                                ".bcsv .tbl .pa .bcam .banmt .jmp",
                                .recognise = recognise,
                                .layout = walk,
                                .cooks = true,
                                .has_json = true,
                                .to_json = to_json,
                                .from_json = from_json};
