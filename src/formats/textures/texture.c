/* Lists of textures, and the formats that are a picture and nothing more. */
#include "formats/textures/texture.h"

#include "base/file.h"
#include "formats/gx_texture.h"
#include "formats/listing.h"
#include "formats/n64_texture.h"
#include "formats/png.h"

bool textures_add(Textures *textures, const char *name, Texels texels, Error *error) {
    if (!texels.encoding || !picture_check_size(texels.width, texels.height, error))
        return false;
    size_t size = texels_size(texels.encoding, texels.width, texels.height, 1);
    if (texels.data.size < size)
        return error_set(error, ERROR_DAMAGED, "%u by %u texels of %s take %zu bytes, not %zu",
                         texels.width, texels.height, texels.encoding->name, size,
                         texels.data.size);
    textures->pixels += (uint64_t)texels.width * texels.height;
    if (textures->pixels > TEXTURES_MOST_PIXELS)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its textures pass the limit of %d pixels in all", TEXTURES_MOST_PIXELS);
    texels.data = bytes_copy((Bytes){texels.data.data, size});
    texels.palette = bytes_copy(texels.palette);
    char *own = name && *name ? alloc_printf("%s", name) : alloc_printf("%zu", textures->all.count);
    for (char *slash = own; (slash = strchr(slash, '/'));)
        *slash = '_';
    array_push(&textures->all, (Texture){own, texels});
    return true;
}

void textures_free(Textures *textures) {
    array_each(texture, &textures->all) {
        free(texture->name);
        texels_free(&texture->texels);
    }
    free(textures->all.items);
    *textures = (Textures){0};
}

bool texture_to_png(const Texels *texels, Bytes *png, Error *error) {
    Picture picture = texels_decode(texels);
    bool done = png_encode(picture.pixels, picture.width, picture.height, png, error);
    free(picture.pixels);
    return done;
}

void texture_recode(const Texture *texture, Texels *texels) {
    Picture picture = texels_decode(&texture->texels);
    texels_encode(&picture, texels);
    free(picture.pixels);
}

static void close_textures(void *textures) {
    textures_free(textures);
    free(textures);
}

static bool load_png(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    const Textures *textures = listing->state;
    Bytes png;
    bool done = texture_to_png(&textures->all.items[member->place].texels, &png, error);
    asset_adopt(asset, png);
    return done;
}

bool textures_list(const Asset *asset, Listing *listing, Error *error) {
    Textures *textures = listing->state = alloc_zeroed(1, sizeof *textures);
    listing->close = close_textures;
    listing->load = load_png;
    bool done = asset->format->read_textures(asset, &(AssetOptions){0}, textures, error);
    for (size_t i = 0; done && i < textures->all.count; i++) {
        char *name = alloc_printf("%s.png", textures->all.items[i].name);
        done = listing_add(listing, 0, name, (Member){.place = i}, error);
        free(name);
    }
    return done;
}

size_t gx_levels_size(Layout *layout, uint32_t levels) {
    Error error;
    const TexelEncoding *encoding =
        texels_encoding_of(TEXELS_GX, layout_int(layout, "format"), &error);
    if (!encoding)
        layout_fail(layout, error.kind, "%s", error.message);
    size_t size = encoding ? texels_size(encoding, layout_int(layout, "width"),
                                         layout_int(layout, "height"), MAX(levels, 1))
                           : 0;
    /* Some files claim more mipmaps than they have. */
    return layout_length(layout, "data",
                         levels > 1 ? MIN(size, layout->input.size - layout->position) : size);
}

Texels gx_texels_of(const json_t *tree, uint32_t levels, Error *error) {
    return (Texels){texels_encoding_of(TEXELS_GX, tree_int(tree, "format"), error),
                    tree_int(tree, "width"),
                    tree_int(tree, "height"),
                    MAX(levels, 1),
                    tree_bytes(tree, "data"),
                    tree_bytes(tree, "palette"),
                    tree_int(tree, "palette_format")};
}

uint32_t gx_texels_put(const Texture *texture, const AssetOptions *options, uint32_t levels,
                       json_t *tree, Error *error) {
    enum { LARGEST_SIDE = 1024 };
    Texels texels = gx_texels_of(tree, options->levels ? options->levels : levels, error);
    if (options->encoding)
        texels.encoding = texels_encoding_named(TEXELS_GX, options->encoding, error);
    if (!texels.encoding)
        return 0;
    if (texture->texels.width > LARGEST_SIDE || texture->texels.height > LARGEST_SIDE)
        return error_set(error, ERROR_UNSUPPORTED, "the console's textures are at most %d a side",
                         LARGEST_SIDE);
    if (!texels.palette.size)
        texels.palette_format = texels.encoding->colors ? GX_PALETTE_RGB5A3 : 0;
    texture_recode(texture, &texels);
    json_object_update_new(tree,
                           json_pack("{si si si si so so}", "format", texels.encoding->code,
                                     "width", texels.width, "height", texels.height,
                                     "palette_format", texels.palette_format, "data",
                                     tree_data(texels.data), "palette", tree_data(texels.palette)));
    texels_free(&texels);
    return texels.levels;
}

static bool read_picture(const Asset *asset, const AssetOptions *options, Textures *textures,
                         Error *error) {
    (void)options;
    Picture picture;
    if (!picture_decode(asset->bytes, &picture, error))
        return false;
    bool done = textures_add(textures, NULL,
                             (Texels){texels_encoding_of(TEXELS_N64, N64_TEXTURE_RGBA32, error),
                                      picture.width, picture.height, picture.levels,
                                      .data = {picture.pixels, picture.size}},
                             error);
    free(picture.pixels);
    return done;
}

static bool write_png(const Textures *textures, const AssetTarget *target, Error *error) {
    Bytes png;
    bool done = texture_to_png(&textures->all.items->texels, &png, error);
    asset_put(target->stream, png);
    file_free(&png);
    return done;
}

/* Bare texels have their palette after them, unless another file has it. */
static bool read_bare(const Asset *asset, const AssetOptions *options, Textures *textures,
                      Error *error) {
    TexelConsole console = asset->format == &asset_gx_texels    ? TEXELS_GX
                           : asset->format == &asset_n64_texels ? TEXELS_N64
                                                                : TEXELS_PSX;
    Texels texels = {texels_encoding_named(console, options->encoding, error),
                     options->width,
                     options->height,
                     1,
                     asset->bytes,
                     .palette_format = GX_PALETTE_RGB5A3};
    if (!texels.encoding)
        return false;
    if (!options->width)
        return error_set(error, ERROR_USAGE, "bare texels need --size WIDTHxHEIGHT");
    Reader rest = reader_at(asset->bytes, texels_size(texels.encoding, texels.width, texels.height,
                                                      MAX(options->levels, 1)));
    texels.palette = options->with_count ? options->with->bytes
                                         : reader_bytes(&rest, rest.bytes.size - rest.position);
    if (texels.encoding->colors && !texels.palette.size)
        return error_set(error, ERROR_USAGE, "no palette follows the texels; give one --with FILE");
    return textures_add(textures, NULL, texels, error);
}

static bool write_bare(TexelConsole console, const Textures *textures, const AssetTarget *target,
                       Error *error) {
    Texels texels = {texels_encoding_named(console, target->options.encoding, error),
                     .levels = target->options.levels, .palette_format = GX_PALETTE_RGB5A3};
    if (!texels.encoding)
        return false;
    texture_recode(textures->all.items, &texels);
    asset_put(target->stream, texels.data);
    asset_put(target->stream, texels.palette);
    texels_free(&texels);
    return true;
}

#define BARE_FORMAT(name, console, description)                                                    \
    static bool write_##name(const Textures *textures, const AssetTarget *target, Error *error) {  \
        return write_bare(console, textures, target, error);                                       \
    }                                                                                              \
    const AssetFormat asset_##name##_texels = {                                                    \
        #name "-texels", description, .read_textures = read_bare, .write_textures = write_##name}

BARE_FORMAT(gx, TEXELS_GX, "bare GameCube or Wii texels");
BARE_FORMAT(n64, TEXELS_N64, "bare Nintendo 64 texels");
BARE_FORMAT(psx, TEXELS_PSX, "bare PlayStation texels");

const AssetFormat asset_png = {"png",
                               "a PNG picture",
                               ".png",
                               "\x89PNG",
                               .is_ordinary = true,
                               .read_textures = read_picture,
                               .write_textures = write_png};
const AssetFormat asset_dds = {"dds",  "a DDS texture",     ".dds",
                               "DDS ", .is_ordinary = true, .read_textures = read_picture};
