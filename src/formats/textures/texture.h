/* The textures in a file, as they are stored. */
#pragma once

#include "formats/asset.h"
#include "formats/textures/texels.h"

enum { TEXTURES_MOST_PIXELS = 1 << 28 }; /* In all. */

typedef struct Texture {
    char *name;
    Texels texels;
} Texture;

/* Zero is empty. */
struct Textures {
    ARRAY(Texture) all;
    uint64_t pixels;
};

/* Checks the texels and copies them. With no name, it is named by its number. The encoding may be
 * NULL, for a failure that is in `error` already. */
bool textures_add(Textures *textures, const char *name, Texels texels, Error *error);
void textures_free(Textures *textures);

/* Release with file_free. */
bool texture_to_png(const Texels *texels, Bytes *png, Error *error);
/* Encodes a texture anew. Set the same fields of `texels` as for texels_encode. */
void texture_recode(const Texture *texture, Texels *texels);

/* Lists an asset's textures as PNG files. */
bool textures_list(const Asset *asset, Listing *listing, Error *error);

/* BTI, which models and particles hold too. Its offsets count from its header. */
enum { BTI_HEADER_SIZE = 0x20 };
void bti_walk(Layout *layout);
bool bti_add(Textures *textures, const char *name, const json_t *bti, Error *error);

/* What BTI and TPL share. Their trees have a format, a width and a height, data and a palette. */
size_t gx_levels_size(Layout *layout, uint32_t levels);
Texels gx_texels_of(const json_t *tree, uint32_t levels, Error *error);
/* Returns how many levels it made, or zero on failure. */
uint32_t gx_texels_put(const Texture *texture, const AssetOptions *options, uint32_t levels,
                       json_t *tree, Error *error);
