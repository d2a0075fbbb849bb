/* BTI, JSystem's texture: one picture and how to sample it. */
#include "formats/gx_texture.h"
#include "formats/textures/texture.h"

enum { ALIGNMENT = 32, LINEAR = 1, TRILINEAR = 5, REPEAT = 1, LOD_STEPS = 8 };

void bti_walk(Layout *layout) {
    int64_t start = (int64_t)layout->position;
    layout_fields(layout, "u8 format alpha; u16 width height; u8 wrap_s wrap_t has_palette "
                          "palette_format");
    size_t colors = layout_word(layout, 2, layout_length(layout, "palette", 0) / 2);
    LayoutSlot palette = layout_slot(layout, 4);
    layout_fields(layout, "u8 has_mipmaps edge_lod clamps_bias anisotropy min_filter mag_filter;"
                          "s8 min_lod max_lod; u8 levels spare; s16 lod_bias");
    LayoutSlot data = layout_slot(layout, 4);
    data.value = data.value ? data.value : BTI_HEADER_SIZE;
    size_t end = layout->position;
    if (colors) {
        layout_follow(layout, palette, start, ALIGNMENT);
        layout_data(layout, "palette", 2 * colors, 1);
    }
    layout_follow(layout, data, start, ALIGNMENT);
    layout_data(layout, "data", gx_levels_size(layout, layout_int(layout, "levels")), 1);
    layout_seek(layout, end);
}

bool bti_add(Textures *textures, const char *name, const json_t *bti, Error *error) {
    return textures_add(textures, name, gx_texels_of(bti, tree_int(bti, "levels"), error), error);
}

static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error);
    bool done = tree && bti_add(textures, NULL, tree, error);
    json_decref(tree);
    return done;
}

/* 0 if it is opaque, 1 if it is cut out, and 2 if it is translucent. */
static int kind_of_alpha(const Texture *texture) {
    Picture picture = texels_decode(&texture->texels);
    int kind = 0;
    for (size_t at = 3; at < picture.size; at += 4)
        kind = MAX(kind, picture.pixels[at] == 255 ? 0 : picture.pixels[at] ? 2 : 1);
    free(picture.pixels);
    return kind;
}

static bool write_textures(const Textures *textures, const AssetTarget *target, Error *error) {
    const Texture *texture = textures->all.items;
    uint32_t width = texture->texels.width, height = texture->texels.height;
    json_t *tree = asset_model(
        &asset_bti, &target->options,
        json_pack("{si si si si si si}", "format", GX_TEXTURE_RGBA8, "alpha",
                  kind_of_alpha(texture), "wrap_s", width & (width - 1) ? 0 : REPEAT, "wrap_t",
                  height & (height - 1) ? 0 : REPEAT, "min_filter", LINEAR, "mag_filter", LINEAR),
        error);
    int64_t before = MAX(tree_int(tree, "levels"), 1);
    int levels = tree ? (int)gx_texels_put(texture, &target->options, before, tree, error) : 0;
    if (levels != before)
        json_object_update_new(tree, json_pack("{si si si}", "has_mipmaps", levels > 1, "max_lod",
                                               (levels - 1) * LOD_STEPS, "min_filter",
                                               levels > 1 ? TRILINEAR : LINEAR));
    tree_set_int(tree, "levels", levels);
    tree_set_int(tree, "has_palette", tree_bytes(tree, "palette").size != 0);
    bool done = levels && layout_put(bti_walk, json_incref(tree), target->stream, error);
    json_decref(tree);
    return done;
}

const AssetFormat asset_bti = {"bti",
                               "a BTI texture",
                               ".bti",
                               .layout = bti_walk,
                               .cooks = true,
                               .read_textures = read_textures,
                               .write_textures = write_textures};
