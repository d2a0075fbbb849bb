#include "formats/gx_texture.h"

#include "base/alloc.h"

#include <string.h>

typedef uint8_t Texel __attribute__((vector_size(4)));

/* Narrow channels widen by repeating their bits. */
static inline uint8_t widen(unsigned value, unsigned bits) {
    value = (value & ((1U << bits) - 1)) << (8 - bits);
    return value | value >> bits | value >> 2 * bits;
}

static inline Texel grey(uint8_t intensity, uint8_t alpha) {
    return (Texel){intensity, intensity, intensity, alpha};
}

static inline Texel from_ia8(uint16_t bits) {
    return grey(bits, bits >> 8);
}

static inline Texel from_rgb565(uint16_t bits) {
    return (Texel){widen(bits >> 11, 5), widen(bits >> 5, 6), widen(bits, 5), 255};
}

static inline Texel from_rgb5a3(uint16_t bits) {
    if (bits & 0x8000)
        return (Texel){widen(bits >> 10, 5), widen(bits >> 5, 5), widen(bits, 5), 255};
    return (Texel){widen(bits >> 8, 4), widen(bits >> 4, 4), widen(bits, 4), widen(bits >> 12, 3)};
}

static inline Texel from_palette(const GxPalette *palette, size_t index) {
    uint16_t bits =
        2 * index + 2 <= palette->bytes.size ? load_be16(palette->bytes.data + 2 * index) : 0;
    return palette->format == GX_PALETTE_IA8      ? from_ia8(bits)
           : palette->format == GX_PALETTE_RGB565 ? from_rgb565(bits)
                                                  : from_rgb5a3(bits);
}

static inline unsigned nibble(const uint8_t *tile, unsigned index) {
    return tile[index / 2] >> (index & 1 ? 0 : 4) & 15;
}

/* A decoder fills `out` with a tile's texels, row by row. */
typedef void TileDecoder(const uint8_t *tile, const GxPalette *palette, Texel *out);

#define TILE_DECODER(name, count, ...)                                                             \
    static void name(const uint8_t *restrict tile, const GxPalette *palette,                       \
                     Texel *restrict out) {                                                        \
        (void)palette;                                                                             \
        for (unsigned i = 0; i < (count); i++)                                                     \
            out[i] = __VA_ARGS__;                                                                  \
    }

TILE_DECODER(decode_i4, 64, grey(nibble(tile, i) * 17, nibble(tile, i) * 17))
TILE_DECODER(decode_i8, 32, grey(tile[i], tile[i]))
TILE_DECODER(decode_ia4, 32, grey(widen(tile[i], 4), widen(tile[i] >> 4, 4)))
TILE_DECODER(decode_ia8, 16, from_ia8(load_be16(tile + 2 * i)))
TILE_DECODER(decode_rgb565, 16, from_rgb565(load_be16(tile + 2 * i)))
TILE_DECODER(decode_rgb5a3, 16, from_rgb5a3(load_be16(tile + 2 * i)))
TILE_DECODER(decode_rgba8, 16,
             (Texel){tile[2 * i + 1], tile[2 * i + 32], tile[2 * i + 33], tile[2 * i]})
TILE_DECODER(decode_c4, 64, from_palette(palette, nibble(tile, i)))
TILE_DECODER(decode_c8, 32, from_palette(palette, tile[i]))
TILE_DECODER(decode_c14x2, 16, from_palette(palette, load_be16(tile + 2 * i) & 0x3FFF))

static Texel mix(Texel a, Texel b, unsigned eighths_of_b) {
    for (unsigned i = 0; i < 3; i++)
        a[i] = (a[i] * (8 - eighths_of_b) + b[i] * eighths_of_b) >> 3;
    return a;
}

/* Like DXT1's, but mixed in eighths, and the clear texel keeps the middle colour. */
static inline void find_cmpr_colors(uint16_t first, uint16_t second, Texel colors[4]) {
    bool opaque = first > second;
    colors[0] = from_rgb565(first), colors[1] = from_rgb565(second);
    colors[2] = mix(colors[0], colors[1], opaque ? 3 : 4);
    colors[3] = mix(colors[0], colors[1], opaque ? 5 : 4);
    colors[3][3] = opaque ? 255 : 0;
}

void gx_texture_cmpr_colors(uint16_t first, uint16_t second, uint8_t rgba[4][4]) {
    Texel colors[4];
    find_cmpr_colors(first, second, colors);
    memcpy(rgba, colors, sizeof colors);
}

static void decode_cmpr(const uint8_t *tile, const GxPalette *palette, Texel *out) {
    (void)palette;
    for (unsigned block = 0; block < 4; block++, tile += 8) {
        Texel colors[4];
        find_cmpr_colors(load_be16(tile), load_be16(tile + 2), colors);
        Texel *corner = out + block / 2 * 32 + block % 2 * 4;
        uint32_t choices = load_be32(tile + 4);
        for (unsigned i = 0; i < 16; i++, choices <<= 2)
            corner[i / 4 * 8 + i % 4] = colors[choices >> 30];
    }
}

static const struct {
    GxTextureTile tile;
    TileDecoder *decode;
} formats[] = {
    [GX_TEXTURE_I4] = {{8, 8, 32, 0}, decode_i4},
    [GX_TEXTURE_I8] = {{8, 4, 32, 0}, decode_i8},
    [GX_TEXTURE_IA4] = {{8, 4, 32, 0}, decode_ia4},
    [GX_TEXTURE_IA8] = {{4, 4, 32, 0}, decode_ia8},
    [GX_TEXTURE_RGB565] = {{4, 4, 32, 0}, decode_rgb565},
    [GX_TEXTURE_RGB5A3] = {{4, 4, 32, 0}, decode_rgb5a3},
    [GX_TEXTURE_RGBA8] = {{4, 4, 64, 0}, decode_rgba8},
    [GX_TEXTURE_C4] = {{8, 8, 32, 16}, decode_c4},
    [GX_TEXTURE_C8] = {{8, 4, 32, 256}, decode_c8},
    [GX_TEXTURE_C14X2] = {{4, 4, 32, 16384}, decode_c14x2},
    [GX_TEXTURE_CMPR] = {{8, 8, 32, 0}, decode_cmpr},
};

GxTextureTile gx_texture_tile(GxTextureFormat format) {
    return format < COUNT_OF(formats) ? formats[format].tile : (GxTextureTile){0};
}

size_t gx_texture_size(GxTextureFormat format, uint32_t width, uint32_t height) {
    GxTextureTile tile = gx_texture_tile(format);
    if (!tile.size)
        return 0;
    return (((size_t)width + tile.width - 1) / tile.width) *
           (((size_t)height + tile.height - 1) / tile.height) * tile.size;
}

void gx_texture_decode(GxTextureFormat format, const uint8_t *data, uint32_t width, uint32_t height,
                       GxPalette palette, uint8_t *rgba) {
    GxTextureTile tile = formats[format].tile;
    Texel texels[64];
    for (size_t y = 0; y < height; y += tile.height)
        for (size_t x = 0; x < width; x += tile.width, data += tile.size) {
            formats[format].decode(data, &palette, texels);
            for (size_t row = 0; row < tile.height && y + row < height; row++)
                memcpy(rgba + ((y + row) * width + x) * sizeof(Texel), texels + row * tile.width,
                       MIN(tile.width, width - x) * sizeof(Texel));
        }
}

static uint16_t to_16_bits(GxTextureFormat format, const uint8_t *rgba) {
    unsigned r = rgba[0], g = rgba[1], b = rgba[2], a = rgba[3];
    if (format == GX_TEXTURE_RGB565)
        return r >> 3 << 11 | g >> 2 << 5 | b >> 3;
    if (format != GX_TEXTURE_RGB5A3)
        return a << 8 | r;
    return a >= 0xE0 ? 0x8000 | r >> 3 << 10 | g >> 3 << 5 | b >> 3
                     : a >> 5 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4;
}

static void encode_texel(GxTextureFormat format, const uint8_t *rgba, uint8_t *tile, size_t i) {
    if (format == GX_TEXTURE_I4)
        tile[i / 2] |= (rgba[0] & 0xF0) >> i % 2 * 4;
    else if (format == GX_TEXTURE_I8)
        tile[i] = rgba[0];
    else if (format == GX_TEXTURE_IA4)
        tile[i] = (rgba[3] & 0xF0) | rgba[0] >> 4;
    else
        store_be16(tile + 2 * i, to_16_bits(format, rgba));
    if (format == GX_TEXTURE_RGBA8)
        memcpy(tile + 32 + 2 * i, rgba + 1, 2);
}

void gx_texture_encode(GxTextureFormat format, const uint8_t *rgba, uint32_t width, uint32_t height,
                       uint8_t *data) {
    GxTextureTile tile = formats[format].tile;
    memset(data, 0, gx_texture_size(format, width, height));
    for (size_t y = 0; y < height; y += tile.height)
        for (size_t x = 0; x < width; x += tile.width, data += tile.size)
            for (size_t row = 0; row < tile.height && y + row < height; row++)
                for (size_t column = 0; column < tile.width && x + column < width; column++)
                    encode_texel(format, rgba + ((y + row) * width + x + column) * sizeof(Texel),
                                 data, row * tile.width + column);
}
