/* Pictures at other sizes, and as the targets' textures. Each is one level of RGBA. */
#pragma once

#include "formats/textures/texture.h"

typedef enum Opacity { OPACITY_SOLID, OPACITY_CUT_OUT, OPACITY_SOFT, OPACITIES } Opacity;

Opacity picture_opacity(const Picture *picture);
/* Scaled so that it keeps its shape, with clear borders. The caller frees the pixels. */
Picture picture_fit(const Picture *picture, uint32_t width, uint32_t height);
/* The same on black, for icons that have no alpha. */
Picture picture_fit_solid(const Picture *picture, uint32_t width, uint32_t height);

/* Little-endian texels: the bits and the place of red, green, blue and alpha. */
typedef struct PixelFormat {
    uint8_t bits[4], shifts[4];
} PixelFormat;

extern const PixelFormat pixels_rgb565, pixels_argb4444, pixels_abgr1555;

typedef enum PixelOrder {
    PIXELS_IN_ROWS,
    PIXELS_TWIDDLED, /* The Dreamcast's. */
    PIXELS_TILED,    /* The 3DS's. */
} PixelOrder;

void picture_append(const Picture *picture, const PixelFormat *format, PixelOrder order,
                    ByteBuffer *out);

/* In an encoding that texels.h has. Release with texels_free. */
Texels picture_texels(const Picture *picture, TexelConsole console, const char *encoding);
/* The palette of the Nintendo 64's texels, as one row. The caller frees the pixels. */
Picture picture_of_palette(const Texels *texels);
/* A PNG with a palette. Release with file_free. */
bool picture_indexed_png(const Picture *picture, Bytes *png, Error *error);

typedef struct TextureCodec {
    const char *ending;
    bool (*write)(const Picture *picture, Opacity opacity, ByteBuffer *out, Error *error);
    bool compresses; /* In blocks, unless the picture is partly clear. */
} TextureCodec;

extern const TextureCodec texture_png, texture_dds, texture_tpl, texture_tim, texture_sprite,
    texture_pvr, texture_tim2, texture_tim2_gs, texture_t3x;
