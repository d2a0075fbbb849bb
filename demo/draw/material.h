/* Every way of shading that the game has, and the lights. */
#pragma once

#include "draw/color.h"
#include "draw/texture.h"

typedef enum Material {
    /* For meshes. */
    MATERIAL_GROUND, /* Map 0 is the land, and vertex alpha lays the trail over it. */
    MATERIAL_SEA,
    MATERIAL_MATTE,
    MATERIAL_GLOSSY,
    MATERIAL_SHINING,
    MATERIAL_ICON,
    MATERIAL_BANDED,
    MATERIAL_NEBULA,
    MATERIAL_STARS,
    /* For vertices sent directly. */
    MATERIAL_PAINT,
    MATERIAL_LIGHT,
    MATERIAL_GLOW,
    MATERIAL_SPARK,
    MATERIAL_PUFF,
    MATERIAL_PANEL,
    MATERIAL_TEXT,
    MATERIAL_COUNT,
} Material;

/* The two texture matrices that the ground, the sea and the nebula leave to their users. */
#define MATRIX_FIRST GX_TEXMTX1
#define MATRIX_SECOND GX_TEXMTX2

void materials_init(void);
void material_use(Material id);

/* Set these after choosing the material. */
void material_set_rim(Color color);
void material_set_accent(Color color); /* The trail, or the glints on a sea. */
void material_set_cutoff(float level); /* Text shows where its texture is above this. */
