#include "formats/gx_texture_name.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

/* From the lowest entry that a texel names to the highest, counting the tiles' padding. Of a C14X2
 * texel Dolphin takes only the first byte, and its packs are the ones to match. */
static Bytes entries_used(GxTextureFormat format, Bytes texels, Bytes palette) {
    unsigned low = UINT16_MAX, high = 0;
    for (size_t i = 0; i < texels.size; i += format == GX_TEXTURE_C14X2 ? 2 : 1) {
        unsigned first = texels.data[i], second = first;
        if (format == GX_TEXTURE_C4)
            first >>= 4, second &= 0xF;
        else if (format == GX_TEXTURE_C14X2)
            first = second = first << 8 & 0x3FFF;
        low = MIN(low, MIN(first, second));
        high = MAX(high, MAX(first, second));
    }
    Reader reader = reader_at(palette, (size_t)2 * low);
    return reader_bytes(&reader, (size_t)2 * (high + 1 - low));
}

void gx_texture_name(GxTextureFormat format, const uint8_t *data, uint32_t width, uint32_t height,
                     bool mipmapped, GxPalette palette, char name[GX_TEXTURE_NAME_SIZE]) {
    Bytes texels = {data, gx_texture_size(format, width, height)};
    char colors[sizeof "_0123456789abcdef"] = "";
    if (gx_texture_tile(format).colors) {
        Bytes entries = entries_used(format, texels, palette.bytes);
        snprintf(colors, sizeof colors, "_%016" PRIx64, XXH64(entries.data, entries.size, 0));
    }
    snprintf(name, GX_TEXTURE_NAME_SIZE, "tex1_%ux%u%s_%016" PRIx64 "%s_%u", width, height,
             mipmapped ? "_m" : "", XXH64(texels.data, texels.size, 0), colors, format);
}
