/* The textures, all computed at start-up. */
#pragma once

#include <dolphin/gx.h>

typedef enum Texture {
    TEXTURE_CLOUDS,
    TEXTURE_GRASS,
    TEXTURE_RIPPLES,
    TEXTURE_COBBLES,
    TEXTURE_CAUSTICS,
    TEXTURE_BANDS,
    TEXTURE_GLOW,
    TEXTURE_SPARK,
    TEXTURE_PUFF,
    TEXTURE_RIM,
    TEXTURE_FONT,
    TEXTURE_COUNT,
} Texture;

void textures_init(void);
void texture_use(Texture texture, GXTexMapID map);
