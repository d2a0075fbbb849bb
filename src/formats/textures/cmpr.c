/* Encodes CMPR. A block's two colours start at the ends of the line that its pixels lie along, and
 * are then fitted to the choices that they lead to. The decoder says what each choice looks like.
 */
#include "base/buffer.h"
#include "formats/gx_texture.h"
#include "formats/textures/texels.h"

#include <math.h>

enum { BLOCK_SIZE = 8, PIXELS = 16, CLEAR = 3, REFITS = 2 };

typedef float Color __attribute__((vector_size(16)));

typedef struct Block {
    Color pixels[PIXELS];
    unsigned clear; /* A bit for each pixel. */
} Block;

typedef struct Trial {
    uint8_t bytes[BLOCK_SIZE];
    float error;
    Color ends[2]; /* Those that suit its choices best. */
} Trial;

static float dot(Color a, Color b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static uint16_t to_rgb565(Color color) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 3; i++) {
        unsigned most = i == 1 ? 63 : 31;
        bits = bits * (most + 1) + lrintf(MIN(MAX(color[i], 0), 255) * (float)most / 255);
    }
    return bits;
}

/* Least squares, where each pixel is `shares` of the way from one end to the other. */
static void fit_ends(const Block *block, const float shares[PIXELS], Color ends[2]) {
    float aa = 0, ab = 0, bb = 0;
    Color ax = {0}, bx = {0};
    for (unsigned i = 0; i < PIXELS; i++) {
        float b = shares[i], a = 1 - b;
        if (block->clear >> i & 1)
            continue;
        aa += a * a, ab += a * b, bb += b * b;
        ax += a * block->pixels[i], bx += b * block->pixels[i];
    }
    float determinant = aa * bb - ab * ab;
    if (determinant > 0.01F) {
        ends[0] = (ax * bb - bx * ab) / determinant;
        ends[1] = (bx * aa - ax * ab) / determinant;
    }
}

static Trial try_ends(const Block *block, const Color ends[2]) {
    uint16_t a = to_rgb565(ends[0]), b = to_rgb565(ends[1]);
    bool is_opaque = !block->clear && a != b;
    uint8_t tile[32] = {[4] = 0x1B}, colors[4][4];
    store_be16(tile, is_opaque ? MAX(a, b) : MIN(a, b));
    store_be16(tile + 2, is_opaque ? MIN(a, b) : MAX(a, b));
    gx_texture_decode(GX_TEXTURE_CMPR, tile, 4, 1, (GxPalette){0}, *colors);
    Trial trial = {.ends = {ends[0], ends[1]}};
    float shares[PIXELS];
    uint32_t choices = 0;
    for (unsigned i = 0; i < PIXELS; i++) {
        unsigned best = CLEAR;
        float least = block->clear >> i & 1 ? 0 : INFINITY;
        for (unsigned choice = 0; choice < (is_opaque ? 4U : 3U); choice++) {
            const uint8_t *color = colors[choice];
            Color difference = block->pixels[i] - (Color){color[0], color[1], color[2], 0};
            if (dot(difference, difference) < least)
                least = dot(difference, difference), best = choice;
        }
        trial.error += least;
        choices = choices << 2 | best;
        shares[i] = (float[]){0, 1, is_opaque ? 0.375F : 0.5F, 0.625F}[best];
    }
    store_be32(tile + 4, choices);
    memcpy(trial.bytes, tile, BLOCK_SIZE);
    fit_ends(block, shares, trial.ends);
    return trial;
}

static void encode_block(const Block *block, uint8_t *bytes) {
    Color ends[2] = {0};
    float widest = -1;
    for (unsigned i = 0; i < PIXELS; i++)
        for (unsigned j = 0; j <= i; j++) {
            Color difference = block->pixels[i] - block->pixels[j];
            if (!((block->clear >> i | block->clear >> j) & 1) &&
                dot(difference, difference) > widest)
                widest = dot(difference, difference), ends[0] = block->pixels[i],
                ends[1] = block->pixels[j];
        }
    Trial best = try_ends(block, ends);
    for (unsigned i = 0; i < REFITS && best.error > 0; i++) {
        Trial next = try_ends(block, best.ends);
        if (next.error >= best.error)
            break;
        best = next;
    }
    memcpy(bytes, best.bytes, BLOCK_SIZE);
}

void texels_encode_cmpr(const uint8_t *rgba, uint32_t width, uint32_t height, uint8_t *data) {
    for (size_t top = 0; top < height; top += 8)
        for (size_t left = 0; left < width; left += 8)
            for (size_t quarter = 0; quarter < 4; quarter++, data += BLOCK_SIZE) {
                Block block = {0};
                for (size_t i = 0; i < PIXELS; i++) {
                    size_t x = MIN(left + quarter % 2 * 4 + i % 4, width - 1);
                    size_t y = MIN(top + quarter / 2 * 4 + i / 4, height - 1);
                    const uint8_t *pixel = rgba + 4 * (y * width + x);
                    block.pixels[i] = (Color){pixel[0], pixel[1], pixel[2], 0};
                    block.clear |= (pixel[3] < 128) << i;
                }
                encode_block(&block, data);
            }
}
