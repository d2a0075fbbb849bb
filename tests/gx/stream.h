/* Writes GX commands, register by register. Built for the host's tests and for the console. */
#pragma once

#include "console/gamecube/gx/registers.h"

#include <stdbool.h>
#include <stddef.h>

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480, SCREEN_STRIDE = 2 * SCREEN_WIDTH };

/* What the program that runs the stream provides. */
void put8(uint32_t byte);
/* Fresh memory on a line's boundary that GX can read, and its physical address. */
uint8_t *stream_memory(size_t size, uint32_t *address);

void put16(uint32_t value);
void put32(uint32_t value);
void put_float(float value);

void load_cp(unsigned address, uint32_t value);
void load_xf(unsigned address, uint32_t value);
void load_xf_floats(unsigned address, const float *values, unsigned count);
void load_bp(unsigned address, uint32_t value);

/* A register with one field set. */
static inline uint32_t with(unsigned field, uint32_t value) {
    return field_set(0, field, value);
}

static inline uint32_t pair(uint32_t low, uint32_t high) {
    return with(PAIR_LOW, low) | with(PAIR_HIGH, high);
}

/* TEV's operands. */
enum {
    COLOR_PREVIOUS = 0,
    COLOR_TEXEL = 8,
    COLOR_TEXEL_ALPHA,
    COLOR_RASTER,
    COLOR_RASTER_ALPHA,
    COLOR_ZERO = 15
};
enum { ALPHA_TEXEL = 4, ALPHA_RASTER, ALPHA_ZERO = 7 };
/* BP_MODE with one texture coordinate, two colours and one stage; BP_BLEND with no blending. */
enum { PLAIN_MODE = 1 | 2 << 4, WRITE_BOTH = 3 << 3 };
enum { XF_VERTEX_SPECIFICATION = 0x1008 }; /* Counts of colours, normals and coordinates. */
enum { IDENTITY_ROW = 60, IDENTITY_POST_ROW = 61 };

/* Known state: the whole screen from -1 to 1 with y upwards, the plain vertex format, its first
 * colour drawn as it is, one texture coordinate, and a depth test that always passes. */
void stream_reset(void);
void set_viewport(int x, int y, int width, int height);
void set_scissor(int x, int y, int width, int height);
/* A stage whose result is the two operands. */
void set_stage(unsigned stage, unsigned color, unsigned alpha);
void set_texture(unsigned map, uint32_t address, unsigned format, unsigned width, unsigned height);
/* Makes the one stage show map 0. */
void show_texture(void);
void load_palette(unsigned map, uint32_t address, unsigned entries, unsigned format);

/* The plain format. Colours are RGBA. */
typedef struct Vertex {
    float position[3], normal[3];
    uint32_t colors[2];
    float coord[2];
} Vertex;

void begin(unsigned primitive, unsigned count);
void put_vertex(const Vertex *vertex);
/* A clockwise rectangle with coordinates from 0 to 1, at a depth from 0 (near) to 1. */
void draw_rectangle(float left, float top, float right, float bottom, float depth, uint32_t color);
void fill(uint32_t color);

/* `control` is BP_COPY; the stride is in bytes. */
void copy(int x, int y, int width, int height, uint32_t address, uint32_t stride, uint32_t control);
uint32_t copy_format(unsigned format);
/* Copies the screen to the display, and clears it to black. */
void copy_screen(uint32_t address);
