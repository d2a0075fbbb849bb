/* What the pages of the sweep share. Each draws one cell, from stream_reset's state. */
#pragma once

#include "formats/gx_texture.h"
#include "sweep.h"

extern int cell_x, cell_y;
/* That state, with the cell as viewport and scissor box. */
void sweep_enter_cell(void);

/* Arguments are evaluated in no fixed order, so no expression draws twice. */
uint32_t bits(void);
uint32_t below(uint32_t limit);
/* In 64ths, which every compiler computes exactly. */
float between(int low, int high);
#define PICK(...) ((const uint32_t[]){__VA_ARGS__})[below(sizeof(uint32_t[]){__VA_ARGS__} / 4)]

uint32_t random_memory(size_t size);
void random_floats(unsigned address, unsigned count, int low, int high);
/* RGBA8 whose channels are gentle waves, so that a small error in a coordinate stays small. */
void smooth_texture(unsigned map, unsigned size);
void set_coord_matrix(float scale, float offset);

/* Colour in the top half of the cell, and alpha in the bottom half. */
void draw_color_and_alpha(unsigned stages, uint32_t mode, void (*draw)(void));
void draw_flat(void);
/* A floor that runs from 1 to 9 units away. */
void draw_floor(void);

/* sweep_scene.c */
void sweep_combiners(void), sweep_textures(void), sweep_mipmaps(void), sweep_vertices(void),
    sweep_skinning(void), sweep_lighting(void), sweep_coordinates(void), sweep_emboss(void),
    sweep_indirect(void), sweep_lines(void);
/* sweep_buffer.c */
void sweep_depth(void), sweep_early_depth(void), sweep_frozen(void), sweep_clipping(void),
    sweep_scissor(void), sweep_blending(void), sweep_logic(void), sweep_copies(void),
    sweep_filters(void), sweep_pieces(void), sweep_reading(void), sweep_peeks(void),
    sweep_bounds(void);
