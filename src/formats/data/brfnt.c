/* BRFNT, the Wii's font: sheets of glyphs, and chains of their widths and of character maps. In
 * JSON each sheet is the name of a PNG file beside it. */
#include "base/file.h"
#include "formats/data/nw4r.h"
#include "formats/hex.h"
#include "formats/textures/texture.h"

enum { SECTION_HEADER_SIZE = 8, ALIGNMENT = 32, FORMAT_MASK = 0x7FFF };
enum { DIRECT, TABLE };

/* An offset leads past its section's header. */
static LayoutSlot begin_section(Layout *layout, LayoutSlot offset, const char *tag) {
    layout_follow(layout, offset, -SECTION_HEADER_SIZE, 4);
    layout_fields(layout, tag);
    return layout_slot(layout, 4);
}

static void end_section(Layout *layout, LayoutSlot size) {
    if (layout->is_writing)
        layout_finish(layout, size, size.position - 4, 4);
}

static void walk_sheets(Layout *layout, LayoutSlot offset) {
    LayoutSlot size = begin_section(layout, offset, "tag =TGLP");
    layout_fields(layout, "u8 cell_width cell_height; s8 baseline; u8 widest; u32 sheet_size");
    size_t count = layout_count(layout, "sheets", 2);
    layout_fields(layout, "u16 sheet_format columns rows sheet_width sheet_height");
    layout_follow(layout, layout_slot(layout, 4), 0, ALIGNMENT);
    layout_each(layout, "sheets", count, i)
        layout_data(layout, "data", layout_int(layout, "/sheet_size"), 1);
    end_section(layout, size);
}

static size_t range_size(Layout *layout) {
    int64_t count = layout_int(layout, "last") - layout_int(layout, "first") + 1;
    if (count < 0)
        layout_fail(layout, ERROR_DAMAGED, "'last' is before 'first'");
    return MAX(count, 0);
}

static LayoutSlot walk_widths(Layout *layout) {
    layout_fields(layout, "u16 first last");
    LayoutSlot next = layout_slot(layout, 4);
    layout_records(layout, "glyphs", "s8 left; u8 width; s8 advance", range_size(layout));
    return next;
}

static LayoutSlot walk_map(Layout *layout) {
    layout_fields(layout, "u16 first last method; pad 2");
    LayoutSlot next = layout_slot(layout, 4);
    if (layout_int(layout, "method") == DIRECT)
        layout_fields(layout, "u16 first_glyph");
    else if (layout_int(layout, "method") == TABLE)
        layout_numbers(layout, "glyphs", "u16", range_size(layout));
    else
        layout_records(layout, "pairs", "u16 code glyph", layout_count(layout, "pairs", 2));
    return next;
}

static size_t walk_chain(Layout *layout, const char *key, const char *tag, LayoutSlot next,
                         LayoutSlot (*walk_link)(Layout *)) {
    layout_each(layout, key, layout_length(layout, key, i + (next.value != 0)), i) {
        LayoutSlot size = begin_section(layout, next, tag);
        next = walk_link(layout);
        end_section(layout, size);
    }
    return layout_length(layout, key, 0);
}

static void walk(Layout *layout) {
    Nw4rHeader header = nw4r_walk_header(layout, "tag =RFNT");
    layout_fields(layout, "tag =FINF");
    LayoutSlot size = layout_slot(layout, 4);
    layout_fields(
        layout,
        "u8 type; s8 line_feed; u16 fallback; s8 left; u8 glyph_width; s8 advance; u8 encoding");
    LayoutSlot sheets = layout_slot(layout, 4), widths = layout_slot(layout, 4),
               maps = layout_slot(layout, 4);
    layout_fields(layout, "u8 height width ascent; pad 1");
    end_section(layout, size);
    walk_sheets(layout, sheets);
    size_t count = walk_chain(layout, "widths", "tag =CWDH", widths, walk_widths);
    count += walk_chain(layout, "maps", "tag =CMAP", maps, walk_map);
    layout_fill(layout, header.sections, 2 + count);
    layout_fill(layout, header.size, layout->position);
}

static Texels texels_of(const json_t *tree, const json_t *sheet, Error *error) {
    return (Texels){
        texels_encoding_of(TEXELS_GX, tree_int(tree, "sheet_format") & FORMAT_MASK, error),
        tree_int(tree, "sheet_width"), tree_int(tree, "sheet_height"), 1,
        .data = tree_bytes(sheet, "data")};
}

static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error);
    bool done = tree;
    tree_each(sheet, tree, "sheets") done =
        done && textures_add(textures, NULL, texels_of(tree, sheet, error), error);
    json_decref(tree);
    return done;
}

static bool to_json(json_t *tree, const AssetTarget *target, Error *error) {
    bool done = true;
    for (size_t i = 0; done && i < tree_count(tree, "sheets"); i++) {
        json_t *sheet = tree_at(tree, "sheets", i);
        ByteBuffer data = {0};
        Texels texels = texels_of(tree, sheet, error);
        hex_decode(texels.data, &data);
        texels.data = buffer_bytes(&data);
        Textures one = {0};
        Bytes png = {0};
        char *name = alloc_printf("%s.%zu.png", target->stem, i);
        done = textures_add(&one, NULL, texels, error) && texture_to_png(&texels, &png, error) &&
               stage_write(target->stage, name, png, error);
        json_object_clear(sheet);
        json_object_set_new(sheet, "picture", asset_json_text(asset_name(name)));
        free(name);
        file_free(&png);
        textures_free(&one);
        free(data.items);
    }
    return done;
}

static bool encode_sheet(json_t *tree, json_t *sheet, const Picture *picture, Error *error) {
    Texels texels = texels_of(tree, NULL, error);
    if (!texels.encoding)
        return false;
    if (picture->width != texels.width || picture->height != texels.height)
        return error_set(error, ERROR_DAMAGED,
                         "it must be %u by %u, as sheet_width and sheet_height say", texels.width,
                         texels.height);
    texels_encode(picture, &texels);
    ByteBuffer digits = {0};
    hex_encode(texels.data, &digits);
    json_object_set_new(sheet, "data", tree_data(buffer_bytes(&digits)));
    tree_set_int(tree, "sheet_size", (int64_t)texels.data.size);
    free(digits.items);
    texels_free(&texels);
    return true;
}

static bool from_json(json_t *tree, const Asset *source, Error *error) {
    bool done = true;
    tree_each(sheet, tree, "sheets") {
        const char *name = tree_text(sheet, "picture");
        if (!done || !*name)
            continue;
        Asset file;
        Picture picture;
        bool is_decoded =
            asset_open_beside(source, name, &file, error) &&
            (picture_decode(file.bytes, &picture, error) || error_prefix(error, name));
        done =
            is_decoded && (encode_sheet(tree, sheet, &picture, error) || error_prefix(error, name));
        if (is_decoded)
            free(picture.pixels);
        asset_close(&file);
    }
    return done;
}

const AssetFormat asset_brfnt = {"brfnt",
                                 "a BRFNT font",
                                 ".brfnt",
                                 "RFNT",
                                 .layout = walk,
                                 .cooks = true,
                                 .has_json = true,
                                 .to_json = to_json,
                                 .from_json = from_json,
                                 .read_textures = read_textures};
