#include "content/pack/pictures.h"

#include "base/little.h"

#include <spng.h>

const PixelFormat pixels_rgb565 = {{5, 6, 5, 0}, {11, 5, 0, 0}},
                  pixels_argb4444 = {{4, 4, 4, 4}, {8, 4, 0, 12}},
                  pixels_abgr1555 = {{5, 5, 5, 1}, {0, 5, 10, 15}};

Opacity picture_opacity(const Picture *picture) {
    Opacity opacity = OPACITY_SOLID;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        uint8_t alpha = picture->pixels[4 * i + 3];
        opacity = MAX(opacity, alpha == 255 ? OPACITY_SOLID
                               : alpha      ? OPACITY_SOFT
                                            : OPACITY_CUT_OUT);
    }
    return opacity;
}

Picture picture_fit(const Picture *picture, uint32_t width, uint32_t height) {
    Picture inner =
        picture_scale(picture, MAX(MIN(width, picture->width * height / picture->height), 1),
                      MAX(MIN(height, picture->height * width / picture->width), 1));
    Picture whole = picture_clear(width, height);
    for (size_t y = 0; y < inner.height; y++)
        memcpy(picture_pixel(&whole, (width - inner.width) / 2, y + (height - inner.height) / 2),
               picture_pixel(&inner, 0, y), (size_t)4 * inner.width);
    free(inner.pixels);
    return whole;
}

Picture picture_fit_solid(const Picture *picture, uint32_t width, uint32_t height) {
    Picture whole = picture_fit(picture, width, height);
    for (uint8_t *pixel = whole.pixels; pixel < whole.pixels + whole.size; pixel += 4) {
        for (size_t i = 0; i < 3; i++)
            pixel[i] = pixel[i] * pixel[3] / 255;
        pixel[3] = 255;
    }
    return whole;
}

/* The two numbers' bits in turn. */
static size_t interleave(size_t even, size_t odd) {
    size_t result = 0;
    for (unsigned bit = 0; (even | odd) >> bit; bit++)
        result |= (even >> bit & 1) << 2 * bit | (odd >> bit & 1) << (2 * bit + 1);
    return result;
}

/* Both consoles have rows of squares, each in Morton's order. */
static size_t place_of(const Picture *picture, PixelOrder order, size_t x, size_t y) {
    if (order == PIXELS_IN_ROWS)
        return y * picture->width + x;
    size_t side = order == PIXELS_TILED ? 8 : MIN(picture->width, picture->height);
    size_t square = y / side * (picture->width / side) + x / side;
    return square * side * side + (order == PIXELS_TILED ? interleave(x % side, y % side)
                                                         : interleave(y % side, x % side));
}

void picture_append(const Picture *picture, const PixelFormat *format, PixelOrder order,
                    ByteBuffer *out) {
    unsigned size = (format->bits[0] + format->bits[1] + format->bits[2] + format->bits[3]) / 8;
    uint8_t *texels = buffer_extend(out, (size_t)size * picture->width * picture->height);
    const PixelFormat own = *format;
    size_t *across = alloc_zeroed(picture->width, sizeof *across);
    for (size_t x = 0; x < picture->width; x++)
        across[x] = size * place_of(picture, order, x, 0);
    const uint8_t *pixel = picture->pixels;
    for (size_t y = 0; y < picture->height; y++) {
        uint8_t *row = texels + size * place_of(picture, order, 0, y);
        for (size_t x = 0; x < picture->width; x++, pixel += 4) {
            uint32_t texel = 0;
            for (size_t i = 0; i < 4; i++)
                texel |= (uint32_t)(pixel[i] >> (8 - own.bits[i])) << own.shifts[i];
            store_le(row + across[x], texel, size);
        }
    }
    free(across);
}

Texels picture_texels(const Picture *picture, TexelConsole console, const char *encoding) {
    Error ignored;
    Texels texels = {.encoding = texels_encoding_named(console, encoding, &ignored)};
    texels_encode(picture, &texels);
    return texels;
}

Picture picture_of_palette(const Texels *texels) {
    Error ignored;
    uint32_t colors = texels->encoding->colors;
    ByteBuffer entries = {0};
    buffer_append(&entries, texels->palette.data, texels->palette.size);
    buffer_extend(&entries, (size_t)2 * colors);
    Picture palette = texels_decode(&(Texels){texels_encoding_named(TEXELS_N64, "rgba16", &ignored),
                                              colors, 1, 1, .data = buffer_bytes(&entries)});
    free(entries.items);
    return palette;
}

bool picture_indexed_png(const Picture *picture, Bytes *png, Error *error) {
    Texels texels = picture_texels(picture, TEXELS_N64, "ci8");
    Picture colors = picture_of_palette(&texels);
    struct spng_ihdr header = {picture->width, picture->height, 8,
                               .color_type = SPNG_COLOR_TYPE_INDEXED};
    struct spng_plte palette = {.n_entries = colors.width};
    for (size_t i = 0; i < colors.width; i++)
        memcpy(&palette.entries[i], picture_pixel(&colors, i, 0), 3);
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int status = 0;
    *png = (Bytes){0};
    if (encoder && !spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1) &&
        !spng_set_ihdr(encoder, &header) && !spng_set_plte(encoder, &palette) &&
        !spng_encode_image(encoder, texels.data.data, (size_t)header.width * header.height,
                           SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE))
        png->data = spng_get_png_buffer(encoder, &png->size, &status);
    spng_ctx_free(encoder);
    free(colors.pixels);
    texels_free(&texels);
    return png->data || error_set(error, ERROR_SYSTEM, "the icon cannot be made a PNG");
}
