/* Every way of shading that the game has, and the lights. */
#pragma once

#include "draw/color.h"
#include "draw/texture.h"

typedef enum Material {
    /* For skins. */
    MATERIAL_SKIN,
    MATERIAL_SKIN_OUTLINE,
    /* For meshes. */
    MATERIAL_OUTLINE, /* Plain white, for the shadow map. */
    MATERIAL_GROUND,  /* Map 0 is the land, and vertex alpha lays the trail over it. */
    MATERIAL_SEA,     /* Shows the copy of the screen through ripples. */
    MATERIAL_MATTE,
    MATERIAL_GLOSSY,
    MATERIAL_SHINING,
    MATERIAL_ICON,
    MATERIAL_BANDED,
    MATERIAL_NEBULA,
    MATERIAL_STARS,
    MATERIAL_MOTES,
    /* For vertices sent directly. */
    MATERIAL_PAINT,
    MATERIAL_HAZE,
    MATERIAL_LIGHT,
    MATERIAL_GLOW,
    MATERIAL_SPARK,
    MATERIAL_PUFF,
    MATERIAL_PANEL,
    MATERIAL_PICTURE, /* Of map 0. */
    MATERIAL_TEXT,
    MATERIAL_COUNT,
} Material;

/* The texture matrices that materials leave to their users. Those below are the skins'. */
#define MATRIX_FIRST GX_TEXMTX7
#define MATRIX_SECOND GX_TEXMTX8
#define MATRIX_SCREEN GX_TEXMTX9

/* The maps that hold copies of the frame buffer. */
#define MAP_SHADOW GX_TEXMAP2
#define MAP_SCREEN GX_TEXMAP4

void materials_init(void);
void material_use(Material id);

/* Set these after choosing the material. */
void material_set_rim(Color color);
void material_set_accent(Color color); /* The trail, or the glints on a sea. */
void material_set_warp(float pixels);  /* How far ripples move what they show. */
void material_set_cutoff(float level); /* Text shows where its texture is above this. */
