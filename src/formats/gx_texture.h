/* The texture formats of the GameCube and Wii. Texels lie in tiles of 32 bytes (64 for RGBA8), and
 * a picture is padded to whole tiles. */
#pragma once

#include "base/bytes.h"

typedef enum GxTextureFormat {
    GX_TEXTURE_I4,
    GX_TEXTURE_I8,
    GX_TEXTURE_IA4,
    GX_TEXTURE_IA8,
    GX_TEXTURE_RGB565,
    GX_TEXTURE_RGB5A3,
    GX_TEXTURE_RGBA8,
    GX_TEXTURE_C4 = 8,
    GX_TEXTURE_C8,
    GX_TEXTURE_C14X2,
    GX_TEXTURE_CMPR = 14,
} GxTextureFormat;

typedef enum GxPaletteFormat {
    GX_PALETTE_IA8,
    GX_PALETTE_RGB565,
    GX_PALETTE_RGB5A3
} GxPaletteFormat;

/* Entries are 16 bits each; those past the end of `bytes` count as zero. */
typedef struct GxPalette {
    GxPaletteFormat format;
    Bytes bytes;
} GxPalette;

typedef struct GxTextureTile {
    uint8_t width, height; /* In texels. */
    uint8_t size;          /* In bytes; zero for a number that names no format. */
    uint16_t colors;       /* The palette entries that a texel can name, if any. */
} GxTextureTile;

GxTextureTile gx_texture_tile(GxTextureFormat format);

/* The bytes in one level; zero for an unknown format. */
size_t gx_texture_size(GxTextureFormat format, uint32_t width, uint32_t height);

/* Turns one level, gx_texture_size bytes in a known format, into rows of 8-bit RGBA. */
void gx_texture_decode(GxTextureFormat format, const uint8_t *data, uint32_t width, uint32_t height,
                       GxPalette palette, uint8_t *rgba);

/* The other way, for the formats up to RGBA8. Low bits are dropped, red is taken for intensity, and
 * the padding is zeros. */
void gx_texture_encode(GxTextureFormat format, const uint8_t *rgba, uint32_t width, uint32_t height,
                       uint8_t *data);

/* What each of the four choices in a block of CMPR stands for, by the block's two colours. */
void gx_texture_cmpr_colors(uint16_t first, uint16_t second, uint8_t rgba[4][4]);
