/* TIM, the PlayStation's texture: rectangles of video memory for a palette and for texels. */
#include "formats/textures/texture.h"

enum { MAGIC = 0x10, MODE_MASK = 7, HAS_PALETTE = 8, MEMORY_WIDTH = 1024, MEMORY_HEIGHT = 512 };

/* Its width is in 16-bit words. Tools get its size wrong, and the console does not need that. */
static void walk_rectangle(Layout *layout, const char *key) {
    layout_each(layout, key, 1, i) {
        size_t start = layout->position;
        LayoutSlot size = layout_slot(layout, 4);
        layout_fields(layout, "u16 x y width height");
        layout_data(layout, "data", 2 * layout_int(layout, "width") * layout_int(layout, "height"),
                    1);
        layout_fill(layout, size, layout->position - start);
    }
}

static void walk(Layout *layout) {
    layout->style.is_little = true;
    layout_fields(layout, "u32 =0x10 flags");
    if (layout_int(layout, "flags") & HAS_PALETTE)
        walk_rectangle(layout, "palette");
    walk_rectangle(layout, "texels");
}

static bool recognise(Bytes file) {
    Reader reader = {.bytes = file};
    uint32_t magic = reader_le32(&reader), flags = reader_le32(&reader),
             size = reader_le32(&reader);
    reader_le32(&reader);
    uint32_t shape = reader_le32(&reader), width = shape & 0xFFFF, height = shape >> 16;
    return magic == MAGIC && (flags & ~HAS_PALETTE) <= PSX_TEXTURE_RGB24 && size > 12 &&
           width - 1 < MEMORY_WIDTH && height - 1 < MEMORY_HEIGHT;
}

/* Each of several palettes gives a picture. */
static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error), *rectangle = tree_at(tree, "texels", 0);
    const TexelEncoding *encoding =
        tree ? texels_encoding_of(TEXELS_PSX, tree_int(tree, "flags") & MODE_MASK, error) : NULL;
    Bytes palettes = tree_bytes(tree_at(tree, "palette", 0), "data");
    bool done = encoding;
    for (size_t at = 0; done && (!at || at < palettes.size); at += 2 * (size_t)encoding->colors) {
        size_t width = 2 * tree_int(rectangle, "width") * 4 / texels_size(encoding, 4, 1, 1);
        Reader reader = reader_at(palettes, at);
        Bytes palette =
            reader_bytes(&reader, MIN(palettes.size - at, 2 * (size_t)encoding->colors));
        done =
            encoding->colors && !palette.size
                ? error_set(error, ERROR_UNSUPPORTED, "it has no palette; that is in another file")
                : textures_add(textures, NULL,
                               (Texels){encoding, width, tree_int(rectangle, "height"), 1,
                                        tree_bytes(rectangle, "data"), palette, 0},
                               error);
        if (!encoding->colors)
            break;
    }
    json_decref(tree);
    return done;
}

static void set_rectangle(json_t *tree, const char *key, Bytes data, uint32_t height) {
    if (!tree_count(tree, key))
        tree_append(tree, key, json_object());
    json_object_update_new(tree_at(tree, key, 0),
                           json_pack("{si si so}", "width", (int)(data.size / height / 2), "height",
                                     height, "data", tree_data(data)));
}

static bool write_textures(const Textures *textures, const AssetTarget *target, Error *error) {
    const AssetOptions *options = &target->options;
    const Texels *source = &textures->all.items->texels;
    json_t *tree = asset_model(&asset_tim, options,
                               json_pack("{si s[{si}] s[{si}]}", "flags", PSX_TEXTURE_RGB16,
                                         "texels", "x", 640, "palette", "y", 480),
                               error);
    Texels texels = {0};
    if (tree)
        texels.encoding =
            options->encoding
                ? texels_encoding_named(TEXELS_PSX, options->encoding, error)
                : texels_encoding_of(TEXELS_PSX, tree_int(tree, "flags") & MODE_MASK, error);
    bool done = texels.encoding &&
                ((texels_size(texels.encoding, source->width, 1, 1) <= 2 * (size_t)MEMORY_WIDTH &&
                  source->height <= MEMORY_HEIGHT) ||
                 error_set(error, ERROR_UNSUPPORTED, "it is larger than the PlayStation's memory"));
    if (done) {
        texture_recode(textures->all.items, &texels);
        tree_set_int(tree, "flags",
                     texels.encoding->code | (texels.palette.size ? HAS_PALETTE : 0));
        set_rectangle(tree, "palette", texels.palette, 1);
        set_rectangle(tree, "texels", texels.data, texels.height);
        done = layout_put(walk, json_incref(tree), target->stream, error);
    }
    texels_free(&texels);
    json_decref(tree);
    return done;
}

const AssetFormat asset_tim = {"tim",
                               "a TIM texture",
                               ".tim",
                               .recognise = recognise,
                               .layout = walk,
                               .read_textures = read_textures,
                               .write_textures = write_textures};
