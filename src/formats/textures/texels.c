#include "formats/textures/texels.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/out_of_memory.h"
#include "formats/gx_texture.h"
#include "formats/n64_texture.h"

#include <libimagequant.h>

static const TexelEncoding encodings[] = {
    {"i4", TEXELS_GX, GX_TEXTURE_I4, 0},           {"i8", TEXELS_GX, GX_TEXTURE_I8, 0},
    {"ia4", TEXELS_GX, GX_TEXTURE_IA4, 0},         {"ia8", TEXELS_GX, GX_TEXTURE_IA8, 0},
    {"rgb565", TEXELS_GX, GX_TEXTURE_RGB565, 0},   {"rgb5a3", TEXELS_GX, GX_TEXTURE_RGB5A3, 0},
    {"rgba8", TEXELS_GX, GX_TEXTURE_RGBA8, 0},     {"c4", TEXELS_GX, GX_TEXTURE_C4, 16},
    {"c8", TEXELS_GX, GX_TEXTURE_C8, 256},         {"c14x2", TEXELS_GX, GX_TEXTURE_C14X2, 16384},
    {"cmpr", TEXELS_GX, GX_TEXTURE_CMPR, 0},       {"rgba16", TEXELS_N64, N64_TEXTURE_RGBA16, 0},
    {"rgba32", TEXELS_N64, N64_TEXTURE_RGBA32, 0}, {"ci4", TEXELS_N64, N64_TEXTURE_CI4, 16},
    {"ci8", TEXELS_N64, N64_TEXTURE_CI8, 256},     {"ia4", TEXELS_N64, N64_TEXTURE_IA4, 0},
    {"ia8", TEXELS_N64, N64_TEXTURE_IA8, 0},       {"ia16", TEXELS_N64, N64_TEXTURE_IA16, 0},
    {"i4", TEXELS_N64, N64_TEXTURE_I4, 0},         {"i8", TEXELS_N64, N64_TEXTURE_I8, 0},
    {"clut4", TEXELS_PSX, PSX_TEXTURE_CLUT4, 16},  {"clut8", TEXELS_PSX, PSX_TEXTURE_CLUT8, 256},
    {"rgb16", TEXELS_PSX, PSX_TEXTURE_RGB16, 0},   {"rgb24", TEXELS_PSX, PSX_TEXTURE_RGB24, 0},
};

enum { PSX_BLENDS = 0x8000, PSX_CLEAR_BELOW = 32, MOST_QUANTISED = 256 };

const TexelEncoding *texels_encoding_named(TexelConsole console, const char *name, Error *error) {
    char names[128] = "";
    for (const TexelEncoding *each = encodings; each < encodings + COUNT_OF(encodings); each++) {
        if (each->console != console)
            continue;
        if (name && strcasecmp(name, each->name) == 0)
            return each;
        stpcpy(stpcpy(strchr(names, 0), *names ? ", " : ""), each->name);
    }
    error_format(error, ERROR_USAGE, "--encoding must be one of %s", names);
    return NULL;
}

const TexelEncoding *texels_encoding_of(TexelConsole console, unsigned code, Error *error) {
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (encodings[i].console == console && encodings[i].code == code)
            return &encodings[i];
    error_format(error, ERROR_DAMAGED, "%u is not the number of a texture format", code);
    return NULL;
}

static size_t psx_bits(unsigned code) {
    return code == PSX_TEXTURE_CLUT4 ? 4 : 8 * code;
}

static size_t psx_row_size(unsigned code, size_t width) {
    return round_up(width * psx_bits(code), 16) / 8;
}

size_t texels_size(const TexelEncoding *encoding, uint32_t width, uint32_t height,
                   uint32_t levels) {
    size_t size = 0;
    for (; levels--; width = MAX(width / 2, 1), height = MAX(height / 2, 1))
        size += encoding->console == TEXELS_GX ? gx_texture_size(encoding->code, width, height)
                : encoding->console == TEXELS_N64
                    ? n64_texture_size(encoding->code, (size_t)width * height)
                    : psx_row_size(encoding->code, width) * height;
    return size;
}

static void psx_decode_color(const uint8_t *stored, uint8_t *rgba) {
    unsigned bits = stored ? stored[1] << 8 | stored[0] : 0;
    for (unsigned i = 0; i < 3; i++)
        rgba[i] = (bits >> 5 * i & 31) * 33 >> 2;
    rgba[3] = !bits ? 0 : bits > PSX_BLENDS ? 254 : 255;
}

/* Zero is clear, so opaque black has the top bit. */
static void psx_encode_color(const uint8_t *rgba, uint8_t *stored) {
    unsigned bits = rgba[0] >> 3 | rgba[1] >> 3 << 5 | rgba[2] >> 3 << 10;
    bits = rgba[3] < PSX_CLEAR_BELOW ? 0 : !bits || rgba[3] < 255 ? bits | PSX_BLENDS : bits;
    stored[0] = bits, stored[1] = bits >> 8;
}

static void psx_decode(const Texels *texels, uint8_t *rgba) {
    unsigned code = texels->encoding->code;
    for (size_t y = 0; y < texels->height; y++) {
        const uint8_t *row = texels->data.data + y * psx_row_size(code, texels->width);
        for (size_t x = 0; x < texels->width; x++, rgba += 4) {
            const uint8_t *at = row + x * psx_bits(code) / 8;
            size_t entry = 2 * (code == PSX_TEXTURE_CLUT4 ? *at >> x % 2 * 4 & 15 : *at);
            if (code == PSX_TEXTURE_RGB24)
                memcpy(rgba, (uint8_t[]){at[0], at[1], at[2], 255}, 4);
            else if (code == PSX_TEXTURE_RGB16)
                psx_decode_color(at, rgba);
            else
                psx_decode_color(
                    entry + 2 <= texels->palette.size ? texels->palette.data + entry : NULL, rgba);
        }
    }
}

Picture texels_decode(const Texels *texels) {
    const TexelEncoding *encoding = texels->encoding;
    size_t count = (size_t)texels->width * texels->height;
    Picture picture = picture_clear(texels->width, texels->height);
    if (encoding->console == TEXELS_GX)
        gx_texture_decode(encoding->code, texels->data.data, texels->width, texels->height,
                          (GxPalette){texels->palette_format, texels->palette}, picture.pixels);
    else if (encoding->console == TEXELS_N64)
        n64_texture_decode(encoding->code, texels->data.data, count,
                           encoding->colors ? (N64Palette){N64_TEXTURE_RGBA16, texels->palette}
                                            : (N64Palette){0},
                           picture.pixels);
    else
        psx_decode(texels, picture.pixels);
    return picture;
}

static uint8_t luma(const uint8_t *rgb) {
    return (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) >> 8;
}

static uint16_t palette_entry(const Texels *texels, const uint8_t *rgba) {
    uint8_t tile[32];
    if (texels->encoding->console == TEXELS_PSX)
        psx_encode_color(rgba, tile);
    else if (texels->encoding->console == TEXELS_N64)
        n64_texture_encode(N64_TEXTURE_RGBA16, rgba, 1, tile);
    else if (texels->palette_format == GX_PALETTE_IA8)
        return rgba[3] << 8 | luma(rgba);
    else
        gx_texture_encode(texels->palette_format == GX_PALETTE_RGB565 ? GX_TEXTURE_RGB565
                                                                      : GX_TEXTURE_RGB5A3,
                          rgba, 1, 1, tile);
    return load_be16(tile);
}

static bool index_exactly(const Texels *texels, Bytes rgba, uint16_t *indices, uint8_t *palette) {
    uint16_t *places = alloc_zeroed(1 << 16, sizeof *places); /* Each plus one. */
    size_t used = 0, i = 0;
    for (; i < rgba.size / 4; i++) {
        uint16_t entry = palette_entry(texels, rgba.data + 4 * i);
        if (!places[entry] && used == texels->encoding->colors)
            break;
        if (!places[entry]) {
            store_be16(palette + 2 * used, entry);
            places[entry] = ++used;
        }
        indices[i] = places[entry] - 1;
    }
    free(places);
    return i == rgba.size / 4;
}

/* Debian builds libimagequant with OpenMP, whose threads spend longer spinning than working. */
extern void omp_set_num_threads(int count) __attribute__((weak));

size_t texels_quantise(Bytes rgba, size_t most, uint8_t *indices, uint8_t (*colors)[4]) {
    if (omp_set_num_threads)
        omp_set_num_threads(1);
    size_t count = rgba.size / 4;
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, (int)most);
    liq_image *image = liq_image_create_rgba(settings, rgba.data, (int)count, 1, 0);
    liq_result *result = NULL;
    if (liq_image_quantize(image, settings, &result) != LIQ_OK)
        out_of_memory(); /* With these settings, nothing else fails. */
    liq_set_dithering_level(result, 0);
    liq_write_remapped_image(result, image, indices, count);
    const liq_palette *chosen = liq_get_palette(result);
    size_t used = chosen ? chosen->count : 0;
    for (size_t i = 0; i < used; i++)
        memcpy(colors[i], &chosen->entries[i], sizeof colors[i]);
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(settings);
    return used;
}

static void index_nearly(const Texels *texels, Bytes rgba, uint16_t *indices, uint8_t *palette) {
    uint8_t *narrow = alloc_zeroed(rgba.size / 4, 1), colors[MOST_QUANTISED][4];
    size_t used =
        texels_quantise(rgba, MIN((int)texels->encoding->colors, MOST_QUANTISED), narrow, colors);
    for (size_t i = 0; i < used; i++)
        store_be16(palette + 2 * i, palette_entry(texels, colors[i]));
    for (size_t i = 0; i < rgba.size / 4; i++)
        indices[i] = narrow[i];
    free(narrow);
}

/* Each pixel becomes one that a direct encoding of the same width stores as its index. */
static void make_palette(Texels *texels, uint8_t *rgba, size_t count) {
    size_t colors = texels->encoding->colors, used = 0;
    uint16_t *indices = alloc_zeroed(count, sizeof *indices);
    uint8_t *palette = alloc_zeroed(colors, 2);
    if (!index_exactly(texels, (Bytes){rgba, 4 * count}, indices, palette))
        index_nearly(texels, (Bytes){rgba, 4 * count}, indices, palette);
    for (size_t i = 0; i < count; i++) {
        rgba[4 * i] = colors == 16 ? indices[i] << 4 : indices[i];
        rgba[4 * i + 3] = indices[i] >> 8;
        used = MAX(used, indices[i] + 1U);
    }
    texels->palette = (Bytes){palette, 2 * (colors > MOST_QUANTISED ? round_up(used, 16) : colors)};
    free(indices);
}

static void psx_encode(unsigned code, const uint8_t *rgba, size_t width, size_t height,
                       uint8_t *data) {
    for (size_t y = 0; y < height; y++, data += psx_row_size(code, width))
        for (size_t x = 0; x < width; x++, rgba += 4) {
            uint8_t *at = data + x * psx_bits(code) / 8;
            if (code == PSX_TEXTURE_CLUT4)
                *at |= rgba[0] >> 4 << x % 2 * 4;
            else if (code == PSX_TEXTURE_RGB16)
                psx_encode_color(rgba, at);
            else
                memcpy(at, rgba, psx_bits(code) / 8);
        }
}

static void encode_level(const TexelEncoding *encoding, const uint8_t *rgba, uint32_t width,
                         uint32_t height, uint8_t *data) {
    unsigned code = encoding->code, colors = encoding->colors;
    if (encoding->console == TEXELS_PSX)
        psx_encode(code, rgba, width, height, data);
    else if (encoding->console == TEXELS_N64)
        n64_texture_encode(colors == 16 ? N64_TEXTURE_I4
                           : colors     ? N64_TEXTURE_I8
                                        : code,
                           rgba, (size_t)width * height, data);
    else if (code == GX_TEXTURE_CMPR)
        texels_encode_cmpr(rgba, width, height, data);
    else
        gx_texture_encode(colors == 16    ? GX_TEXTURE_I4
                          : colors == 256 ? GX_TEXTURE_I8
                          : colors        ? GX_TEXTURE_IA8
                                          : code,
                          rgba, width, height, data);
}

/* Colours count by their alpha, so that what is clear does not bleed in. */
static void halve(const uint8_t *from, size_t width, size_t height, uint8_t *to) {
    for (size_t y = 0; y < MAX(height / 2, 1); y++)
        for (size_t x = 0; x < MAX(width / 2, 1); x++, to += 4) {
            unsigned sums[3] = {0}, alpha = 0;
            for (size_t corner = 0; corner < 4; corner++) {
                const uint8_t *pixel = from + 4 * (MIN(2 * y + corner / 2, height - 1) * width +
                                                   MIN(2 * x + corner % 2, width - 1));
                for (size_t i = 0; i < 3; i++)
                    sums[i] += pixel[i] * (pixel[3] + 1);
                alpha += pixel[3];
            }
            for (size_t i = 0; i < 3; i++)
                to[i] = (sums[i] + alpha / 2 + 2) / (alpha + 4);
            to[3] = (alpha + 2) / 4;
        }
}

void texels_encode(const Picture *picture, Texels *texels) {
    uint32_t width = texels->width = picture->width, height = texels->height = picture->height;
    texels->levels = MIN(MAX(texels->levels, 1), 32U - __builtin_clz(width | height));
    ByteBuffer pixels = {0}, data = {0};
    buffer_append(&pixels, picture->pixels, (size_t)4 * width * height);
    for (size_t level = 1, at = 0; level < texels->levels; level++) {
        size_t next = pixels.count, w = MAX(width >> (level - 1), 1),
               h = MAX(height >> (level - 1), 1);
        buffer_extend(&pixels, 4 * MAX(w / 2, 1) * MAX(h / 2, 1));
        halve(pixels.items + at, w, h, pixels.items + next);
        at = next;
    }
    texels->palette = (Bytes){0};
    if (texels->encoding->colors)
        make_palette(texels, pixels.items, pixels.count / 4);
    for (size_t at = 0; texels->encoding->name[0] == 'i' && at < pixels.count; at += 4)
        pixels.items[at] = luma(pixels.items + at);
    for (size_t at = 0; at < pixels.count; width = MAX(width / 2, 1), height = MAX(height / 2, 1)) {
        encode_level(texels->encoding, pixels.items + at, width, height,
                     buffer_extend(&data, texels_size(texels->encoding, width, height, 1)));
        at += (size_t)4 * width * height;
    }
    texels->data = buffer_bytes(&data);
    free(pixels.items);
}

void texels_free(Texels *texels) {
    file_free(&texels->data);
    file_free(&texels->palette);
}
