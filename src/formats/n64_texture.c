#include "formats/n64_texture.h"

#include <string.h>

/* Where red, green, blue and alpha lie in a texel. */
typedef struct Layout {
    uint8_t shifts[4], widths[4];
} Layout;

static Layout layout_of(N64TextureFormat format) {
    switch (format) {
    case N64_TEXTURE_RGBA16: return (Layout){{11, 6, 1, 0}, {5, 5, 5, 1}};
    case N64_TEXTURE_RGBA32: return (Layout){{24, 16, 8, 0}, {8, 8, 8, 8}};
    case N64_TEXTURE_IA4: return (Layout){{1, 1, 1, 0}, {3, 3, 3, 1}};
    case N64_TEXTURE_IA8: return (Layout){{4, 4, 4, 0}, {4, 4, 4, 4}};
    case N64_TEXTURE_IA16: return (Layout){{8, 8, 8, 0}, {8, 8, 8, 8}};
    default: break;
    }
    uint8_t bits = n64_texture_bits(format);
    if (bits <= 8)
        return (Layout){{0}, {bits, bits, bits, bits}};
    return (Layout){{bits - 8, bits - 16, bits - 8, bits - 16}, {8, 8, 8, 8}};
}

static inline uint32_t texel_at(const uint8_t *data, unsigned bits, size_t index) {
    switch (bits) {
    case 4: return data[index / 2] >> (index % 2 ? 0 : 4) & 15;
    case 8: return data[index];
    case 16: return load_be16(data + 2 * index);
    default: return load_be32(data + 4 * index);
    }
}

/* A channel is widened by repeating its bits, which for each width is a multiple and a shift. */
static inline void unpack(Layout layout, uint32_t texel, uint8_t *rgba) {
    static const uint16_t repeats[] = {[1] = 0xFF0, [3] = 0x249, [4] = 0x110, [5] = 0x84, [8] = 16};
    for (unsigned i = 0; i < 4; i++) {
        unsigned width = layout.widths[i];
        rgba[i] = (texel >> layout.shifts[i] & ((1U << width) - 1)) * repeats[width] >> 4;
    }
}

static void decode_indices(unsigned bits, const uint8_t *data, size_t count, N64Palette palette,
                           uint8_t *rgba) {
    Layout layout = layout_of(palette.format);
    for (size_t i = 0; i < count; i++) {
        size_t index = texel_at(data, bits, i) >> (bits > 8 ? bits - 8 : 0);
        bool given = index < palette.bytes.size / 2;
        unpack(layout, given ? texel_at(palette.bytes.data, 16, index) : 0, rgba + 4 * i);
    }
}

static void decode_yuv(const uint8_t *data, size_t count, uint8_t *rgba) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pair = data + i / 2 * 4, luma = data[2 * i + 1];
        memcpy(rgba + 4 * i, (uint8_t[]){pair[0], pair[2], luma, luma}, 4);
    }
}

__attribute__((always_inline)) static inline void
decode_direct(N64TextureFormat format, const uint8_t *restrict data, size_t count, uint8_t *rgba) {
    Layout layout = layout_of(format);
    for (size_t i = 0; i < count; i++)
        unpack(layout, texel_at(data, n64_texture_bits(format), i), rgba + 4 * i);
}

void n64_texture_decode(N64TextureFormat format, const uint8_t *data, size_t count,
                        N64Palette palette, uint8_t *rgba) {
    if (palette.bytes.size)
        decode_indices(n64_texture_bits(format), data, count, palette, rgba);
    else if (format == N64_TEXTURE_YUV16)
        decode_yuv(data, count, rgba);
    else if (format == N64_TEXTURE_RGBA16) /* Whole frame buffers come this way: vectorised. */
        decode_direct(N64_TEXTURE_RGBA16, data, count, rgba);
    else
        decode_direct(format, data, count, rgba);
}

__attribute__((always_inline)) static inline void
encode(N64TextureFormat format, const uint8_t *restrict rgba, size_t count, uint8_t *data) {
    Layout layout = layout_of(format);
    unsigned bits = n64_texture_bits(format);
    for (size_t i = 0; i < count; i++) {
        uint32_t texel = 0;
        for (unsigned c = 0; c < 4; c++)
            if (!c || layout.shifts[c] != layout.shifts[0])
                texel |= (uint32_t)rgba[4 * i + c] >> (8 - layout.widths[c]) << layout.shifts[c];
        switch (bits) {
        case 4: data[i / 2] = i % 2 ? data[i / 2] | texel : texel << 4; break;
        case 8: data[i] = texel; break;
        case 16: store_be16(data + 2 * i, texel); break;
        default: store_be32(data + 4 * i, texel);
        }
    }
}

void n64_texture_encode(N64TextureFormat format, const uint8_t *rgba, size_t count, uint8_t *data) {
    if (format == N64_TEXTURE_RGBA16)
        encode(N64_TEXTURE_RGBA16, rgba, count, data);
    else
        encode(format, rgba, count, data);
}
