/* Writes RDP commands and F3DEX2 display lists, on the host or on the console. The numbers are the
 * manuals', not ferry's own names for them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whoever uses this supplies these two. The memory is aligned to 8 bytes. */
void put(uint32_t w0, uint32_t w1);
uint8_t *stream_memory(size_t size, uint32_t *address);

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240 };

/* A format above a size. */
enum { RGBA16 = 2, RGBA32, YUV16 = 6, CI4 = 8, CI8, IA4 = 12, IA8, IA16, I4 = 16, I8 };

/* The upper word of the other modes. */
enum {
    TWO_CYCLES = 1 << 20,
    COPY = 2 << 20,
    FILL = 3 << 20,
    PERSPECTIVE = 1 << 19,
    DETAIL = 1 << 18,
    SHARPEN = 1 << 17,
    LEVELS = 1 << 16,
    PALETTE = 1 << 15,
    PALETTE_IA = 1 << 14,
    FILTER = 1 << 13,
    AVERAGE = 1 << 12,
    RGB_TEXELS = 3 << 10,
    KEY = 1 << 8,
    NO_DITHER = 0xF0,
    PLAIN = RGB_TEXELS | NO_DITHER,
};

/* The lower. */
enum {
    FORCE_BLEND = 1 << 14,
    DECAL = 3 << 10,
    READ_IMAGE = 1 << 6,
    DEPTH_WRITE = 1 << 5,
    DEPTH_TEST = 1 << 4,
    ANTIALIAS = 1 << 3,
    PRIMITIVE_DEPTH = 1 << 2,
    RANDOM_ALPHA = 1 << 1,
    ALPHA_TEST = 1 << 0,
    TRANSLUCENT = 0x00500000 | FORCE_BLEND | READ_IMAGE,
    FOGGED = (int)0xC8000000, /* In the first of two cycles. */
};

/* (a - b) * c + d, for colour and for alpha. */
typedef struct Cycle {
    uint8_t color[4], alpha[4];
} Cycle;

enum { COMBINED, TEXEL0, TEXEL1, PRIMITIVE, SHADE, ENVIRONMENT, NOTHING = 0xFF };

#define JUST(term) ((Cycle){{NOTHING, NOTHING, NOTHING, term}, {NOTHING, NOTHING, NOTHING, term}})

typedef struct Box {
    int x, y, width, height;
} Box;

#define WHOLE_SCREEN ((Box){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT})

void color_image(uint32_t address, unsigned format, unsigned width);
void depth_image(uint32_t address);
void texture_image(uint32_t address, unsigned format, unsigned width);
void scissor(Box box);
void modes(uint32_t upper, uint32_t lower);
void combine(Cycle first, Cycle second);
void primitive_color(uint32_t rgba);
/* `wraps` is the tile command's last 24 bits. */
void tile(unsigned number, unsigned format, unsigned line, unsigned start, uint32_t wraps);
void tile_size(unsigned number, Box box);
void load_tile(unsigned number, Box box);
void load_block(unsigned number, unsigned texels, unsigned line);
void load_palette(uint32_t address, unsigned first, unsigned count);
/* Sets the modes too. */
void fill(Box box, uint32_t value);
void rectangle(Box box);
/* Coordinates count 32nds and steps 1024ths. */
void texture_rectangle(unsigned number, Box box, int s, int t, int s_step, int t_step);
void sync_full(void);

/* Display lists. A texture rectangle has to know that it is in one. */
extern bool stream_is_list;

typedef struct Vertex {
    int16_t x, y, z, s, t;
    uint32_t color; /* Or the normal. */
} Vertex;

enum { MATRIX_PUSH = 1, MATRIX_LOAD = 2, MATRIX_PROJECTION = 4 };
enum {
    HAS_DEPTH = 1,
    HAS_SHADE = 4,
    CULL_BACK = 0x400,
    FOG = 0x10000,
    LIGHTING = 0x20000,
    GENERATE = 0x40000,
    SMOOTH = 0x200000,
};

/* Each returns an address. A matrix is given by rows, for vectors that are columns. */
uint32_t store_words(const uint32_t *words, size_t count);
uint32_t store_matrix(const float rows[4][4]);
uint32_t store_vertices(const Vertex *vertices, size_t count);
uint32_t store_viewport(Box box);
/* A microcode's data, of which only the name is there. */
uint32_t store_name(const char *name);

#define F3DEX2_NAME "RSP Gfx ucode F3DEX       fifo 2.08 "

/* Ninety degrees each way, from 16 to 4096. */
extern const float lens[4][4], identity[4][4];

void matrix(const float rows[4][4], unsigned flags);
void pop_matrix(void);
void viewport(Box box);
void geometry(uint32_t bits);
void vertices(const Vertex *given, unsigned count);
void triangle(unsigned a, unsigned b, unsigned c);
/* Facing the eye. */
void square(int x, int y, int z, int half, uint32_t color);
void end_list(void);
