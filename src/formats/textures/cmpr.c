/* Encodes CMPR. A block's two colours start at the ends of the line that its pixels lie along, and
 * are then fitted to the choices that they lead to. The decoder says what each choice looks like.
 */
#include "base/buffer.h"
#include "base/parallel.h"
#include "formats/gx_texture.h"
#include "formats/textures/texels.h"

#include <math.h>

enum { BLOCK_SIZE = 8, TILE_SIDE = 8, PIXELS = 16, CLEAR = 3, REFITS = 2, WHOLE = 8 };

typedef float Color __attribute__((vector_size(16)));

/* A number for each pixel of a block. No function takes one by value, as hosts differ in how. */
typedef int32_t Each __attribute__((vector_size(4 * PIXELS)));

static const Each places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

typedef struct Block {
    Each channels[3];
    Each shown; /* All ones, or zero where the pixel is clear. */
    bool has_clear;
} Block;

typedef struct Trial {
    Each choices;
    uint16_t colors[2];
    int32_t error;
    bool is_opaque;
} Trial;

static inline int32_t total(const Each *values) {
    int32_t sum = 0;
    for (unsigned i = 0; i < PIXELS; i++)
        sum += (*values)[i];
    return sum;
}

static inline void keep_least(Each *least, const Each *other) {
    Each is_less = *other < *least;
    *least = (*other & is_less) | (*least & ~is_less);
}

static inline void find_distances(const Block *block, int32_t red, int32_t green, int32_t blue,
                                  Each *distances) {
    Each r = block->channels[0] - red, g = block->channels[1] - green,
         b = block->channels[2] - blue;
    *distances = r * r + g * g + b * b;
}

static uint16_t to_rgb565(Color color) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 3; i++) {
        unsigned most = i == 1 ? 63 : 31;
        bits = bits * (most + 1) + lrintf(MIN(MAX(color[i], 0), 255) * (float)most / 255);
    }
    return bits;
}

/* Least squares, where each pixel is some eighths of the way from one end to the other. */
static void fit_ends(const Block *block, const Trial *trial, Color ends[2]) {
    Each shares = (Each){0} + (trial->is_opaque ? 0x5380 : 0x5480); /* A digit for each choice. */
    Each b = shares >> 4 * trial->choices & 15 & block->shown, a = (WHOLE - b) & block->shown;
    Each products[3] = {a * a, a * b, b * b};
    int32_t aa = total(&products[0]), ab = total(&products[1]), bb = total(&products[2]);
    float determinant = (float)(aa * bb - ab * ab);
    if (determinant <= 0.01F * WHOLE * WHOLE * WHOLE * WHOLE)
        return;
    Color first = {0}, second = {0};
    for (unsigned k = 0; k < 3; k++) {
        Each both = a * block->channels[k] << 16 | b * block->channels[k]; /* No sum has 16 bits. */
        int32_t sums = total(&both);
        first[k] = (float)(sums >> 16), second[k] = (float)(sums & UINT16_MAX);
    }
    ends[0] = (first * (float)bb - second * (float)ab) * WHOLE / determinant;
    ends[1] = (second * (float)aa - first * (float)ab) * WHOLE / determinant;
}

static Trial try_ends(const Block *block, const Color ends[2]) {
    uint16_t a = to_rgb565(ends[0]), b = to_rgb565(ends[1]);
    Trial trial = {.is_opaque = !block->has_clear && a != b};
    trial.colors[!trial.is_opaque] = MAX(a, b), trial.colors[trial.is_opaque] = MIN(a, b);
    uint8_t colors[4][4];
    gx_texture_cmpr_colors(trial.colors[0], trial.colors[1], colors);
    /* The clear choice has the colour of the one before it, and so is never the best. */
    Each best = (Each){0} + INT32_MAX, next; /* A distance, and then a choice. */
    for (int32_t k = 0; k < 4; k++) {
        find_distances(block, colors[k][0], colors[k][1], colors[k][2], &next);
        next = next * 4 + k;
        keep_least(&best, &next);
    }
    Each errors = best >> 2 & block->shown;
    trial.error = total(&errors);
    trial.choices = (best | ~block->shown) & CLEAR;
    return trial;
}

static void find_farthest(const Block *block, Color ends[2]) {
    Each bests = {0}, next; /* A distance below zero, and then a pair of places. */
    for (int32_t j = 0; j < PIXELS; j++) {
        find_distances(block, block->channels[0][j], block->channels[1][j], block->channels[2][j],
                       &next);
        next = (~next * 256 + places * PIXELS + j) & block->shown[j] & (places >= j);
        keep_least(&bests, &next);
    }
    bests &= block->shown;
    int32_t best = 0;
    for (unsigned i = 0; i < PIXELS; i++)
        best = MIN(best, bests[i]);
    unsigned first = (uint8_t)best / PIXELS, second = (uint8_t)best % PIXELS;
    for (unsigned k = 0; best && k < 3; k++) {
        ends[0][k] = (float)block->channels[k][first];
        ends[1][k] = (float)block->channels[k][second];
    }
}

static void encode_block(const Block *block, uint8_t *bytes) {
    Color ends[2] = {0};
    find_farthest(block, ends);
    Trial best = try_ends(block, ends);
    for (unsigned i = 0; i < REFITS && best.error > 0; i++) {
        fit_ends(block, &best, ends);
        Trial next = try_ends(block, ends);
        if (next.error >= best.error)
            break;
        best = next;
    }
    uint32_t choices = 0;
    for (unsigned i = 0; i < PIXELS; i++)
        choices |= (uint32_t)best.choices[i] << 2 * (PIXELS - 1 - i);
    store_be16(bytes, best.colors[0]);
    store_be16(bytes + 2, best.colors[1]);
    store_be32(bytes + 4, choices);
}

typedef struct Encoder {
    const uint8_t *rgba;
    size_t width, height;
    uint8_t *data;
} Encoder;

static bool encode_row_of_tiles(void *context, size_t row, unsigned slot, Error *error) {
    (void)slot, (void)error;
    const Encoder *encoder = context;
    size_t blocks = 4 * (round_up(encoder->width, TILE_SIDE) / TILE_SIDE);
    for (size_t index = 0; index < blocks; index++) {
        size_t left = index / 4 * TILE_SIDE + index % 2 * 4,
               top = row * TILE_SIDE + (index & 2) * 2;
        Each pixels;
        for (size_t i = 0; i < PIXELS; i++) {
            size_t x = MIN(left + i % 4, encoder->width - 1);
            size_t y = MIN(top + i / 4, encoder->height - 1);
            pixels[i] = (int32_t)load_be32(encoder->rgba + 4 * (y * encoder->width + x));
        }
        Block block = {{pixels >> 24 & 255, pixels >> 16 & 255, pixels >> 8 & 255},
                       .shown = (pixels & 255) >= 128};
        block.has_clear = total(&block.shown) != -PIXELS;
        encode_block(&block, encoder->data + (row * blocks + index) * BLOCK_SIZE);
    }
    return true;
}

void texels_encode_cmpr(const uint8_t *rgba, uint32_t width, uint32_t height, uint8_t *data) {
    parallel_each(round_up(height, TILE_SIDE) / TILE_SIDE, encode_row_of_tiles, NULL,
                  &(Encoder){rgba, width, height, data}, NULL);
}
