/* A frame of a commercial game's size: 500 display lists of 36 short strips, in 200 materials. */
#pragma once

#include <dolphin/gx.h>
#include <dolphin/mtx.h>
#include <dolphin/os.h>
#include <stdbool.h>
#include <stddef.h>

enum { MODELS = 500, MATERIALS = 200, BONES = 10 };
enum { ROWS = 12, COLUMNS = 6, POINTS = (ROWS + 1) * (COLUMNS + 1), POSITION_BITS = 8 };

/* In the order of drawing. */
typedef enum Kind { GROUND, BUILDING, CHARACTER, METAL, TREE, SKY, GLOW, KINDS } Kind;

typedef struct List {
    void *memory;
    u32 size;
} List;

typedef struct Model {
    Kind kind;
    unsigned material;
    Mtx place;
    List list;
    s16 (*positions)[3], (*deformed[2])[3];
    s16 (*normals)[3], (*coords)[2];
    GXColor *colors;
} Model;

/* main.c */
u32 random_below(u32 limit);
/* From -1 to 1. */
f32 random_signed(void);
List record_list(void (*commands)(const Model *model), const Model *model);

/* model.c */
/* `index` counts the models of its kind. */
void model_build(Model *model, unsigned index);
/* Sets the vertex description and the arrays. */
void model_bind(const Model *model, const void *positions);
/* Moves the points with the CPU, into one of two buffers, which it returns. */
const void *model_deform(const Model *model, unsigned frame);

/* material.c */
void textures_build(void);
/* Sets all the state of the model's material. */
void material_load(const Model *model);
