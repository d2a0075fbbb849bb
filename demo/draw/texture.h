/* The textures, all computed at start-up. */
#pragma once

#include <dolphin/gx.h>

#include <stdbool.h>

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
    TEXTURE_WOBBLE, /* An offset: s in its alpha and t in its intensity. */
    TEXTURE_FONT,
    TEXTURE_COUNT,
} Texture;

void textures_init(void);
void texture_use(Texture texture, GXTexMapID map);

/* Returns the memory for a texture that is filled in later. */
void *texture_reserve(GXTexObj *object, int width, int height, GXTexFmt format);

/* Copies the frame buffer's top left corner into such a texture, at its size or from twice that. */
void texture_copy(void *pixels, int width, int height, GXTexFmt format, bool halve, bool clear);
