/* The texel formats of the Nintendo 64, which are also those of its frame buffers. Texels lie in
 * rows, with the first of two 4-bit ones in a byte's upper half. */
#pragma once

#include "base/bytes.h"

/* The RDP's three bits of format, above its two bits of size. */
typedef enum N64TextureFormat {
    N64_TEXTURE_RGBA16 = 2,
    N64_TEXTURE_RGBA32 = 3,
    N64_TEXTURE_YUV16 = 6,
    N64_TEXTURE_CI4 = 8,
    N64_TEXTURE_CI8 = 9,
    N64_TEXTURE_IA4 = 12,
    N64_TEXTURE_IA8 = 13,
    N64_TEXTURE_IA16 = 14,
    N64_TEXTURE_I4 = 16,
    N64_TEXTURE_I8 = 17,
} N64TextureFormat;

/* With a palette, a texel of any format is an index. Entries past its end count as zero. */
typedef struct N64Palette {
    N64TextureFormat format; /* RGBA16 or IA16. */
    Bytes bytes;
} N64Palette;

static inline unsigned n64_texture_bits(N64TextureFormat format) {
    return 4U << (format & 3);
}

/* The bytes in a run of texels. YUV has them in pairs, U Y V Y. */
static inline size_t n64_texture_size(N64TextureFormat format, size_t count) {
    count += format == N64_TEXTURE_YUV16 ? count % 2 : 0;
    return (count * n64_texture_bits(format) + 7) / 8;
}

/* Turns a run of texels into 8-bit RGBA, as the RDP does: a number that is not listed above reads
 * as intensity, and YUV becomes U, V, Y, Y. */
void n64_texture_decode(N64TextureFormat format, const uint8_t *data, size_t count,
                        N64Palette palette, uint8_t *rgba);

/* The reverse, for RGBA and the intensity formats. It drops low bits, and takes red as intensity.
 */
void n64_texture_encode(N64TextureFormat format, const uint8_t *rgba, size_t count, uint8_t *data);
