/* TPL, the SDK's file of textures. */
#include "formats/gx_texture.h"
#include "formats/textures/texture.h"

enum { ALIGNMENT = 32, LINEAR = 1, TRILINEAR = 5 };

static void walk_palette(Layout *layout) {
    size_t colors = layout_word(layout, 2, layout_length(layout, "palette", 0) / 2);
    layout_fields(layout, "pad 2; u32 palette_format");
    layout_follow(layout, layout_slot(layout, 4), 0, ALIGNMENT);
    layout_data(layout, "palette", 2 * colors, 1);
}

static void walk_texture(Layout *layout) {
    layout_fields(layout, "u16 height width; u32 format");
    LayoutSlot data = layout_slot(layout, 4);
    layout_fields(layout, "u32 wrap_s wrap_t min_filter mag_filter; f32 lod_bias;"
                          "u8 edge_lod min_lod max_lod; pad 1");
    layout_follow(layout, data, 0, ALIGNMENT);
    layout_data(layout, "data", gx_levels_size(layout, layout_int(layout, "max_lod") + 1), 1);
}

static void walk(Layout *layout) {
    layout_fields(layout, "u32 =0x0020AF30");
    size_t count = layout_count(layout, "textures", 4);
    layout_follow(layout, layout_slot(layout, 4), 0, 4);
    layout_reserve(layout, 8 * count);
    layout_each(layout, "textures", count, i) {
        LayoutSlot texture = layout_slot(layout, 4), palette = layout_slot(layout, 4);
        size_t next = layout->position;
        if (layout_length(layout, "palette", palette.value)) {
            layout_follow(layout, palette, 0, 4);
            walk_palette(layout);
        }
        layout_follow(layout, texture, 0, 4);
        walk_texture(layout);
        layout_seek(layout, next);
    }
}

static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error);
    bool done = tree;
    tree_each(texture, tree, "textures") {
        done = done &&
               textures_add(textures, NULL,
                            gx_texels_of(texture, tree_int(texture, "max_lod") + 1, error), error);
    }
    json_decref(tree);
    return done;
}

static bool write_textures(const Textures *textures, const AssetTarget *target, Error *error) {
    json_t *model = asset_model(&asset_tpl, &target->options, json_object(), error);
    json_t *tree = json_object();
    bool done = model;
    for (size_t i = 0; done && i < textures->all.count; i++) {
        json_t *texture = json_pack("{si si si}", "format", GX_TEXTURE_RGBA8, "min_filter", LINEAR,
                                    "mag_filter", LINEAR);
        tree_append(tree, "textures", texture);
        json_object_update(texture, tree_at(model, "textures", i));
        uint32_t before = tree_int(texture, "max_lod") + 1;
        uint32_t levels =
            gx_texels_put(&textures->all.items[i], &target->options, before, texture, error);
        if (levels != before)
            tree_set_int(texture, "min_filter", levels > 1 ? TRILINEAR : LINEAR);
        tree_set_int(texture, "max_lod", levels - 1);
        done = levels;
    }
    done = done && layout_put(walk, json_incref(tree), target->stream, error);
    json_decref(tree);
    json_decref(model);
    return done;
}

const AssetFormat asset_tpl = {"tpl",
                               "a TPL file of textures",
                               ".tpl",
                               "\x00\x20\xAF\x30",
                               .layout = walk,
                               .cooks = true,
                               .read_textures = read_textures,
                               .write_textures = write_textures};
