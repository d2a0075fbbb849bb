/* The names by which Dolphin's texture packs know a texture, such as
 * tex1_64x64_m_0123456789abcdef_14: its size, whether it has mipmaps, the hash of its first level,
 * for palette formats that of the entries it uses, and its format. */
#pragma once

#include "formats/gx_texture.h"

enum { GX_TEXTURE_NAME_SIZE = 64 };

/* `data` is as for gx_texture_decode, the palette is whole, and neither side is over 1024. */
void gx_texture_name(GxTextureFormat format, const uint8_t *data, uint32_t width, uint32_t height,
                     bool mipmapped, GxPalette palette, char name[GX_TEXTURE_NAME_SIZE]);
