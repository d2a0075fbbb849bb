#include "formats/bc.h"

#include <stdbool.h>
#include <string.h>

enum { ALPHA = 3, OPAQUE = 255 };

/* A block is a little-endian number, whose fields are taken from the low end. */
typedef unsigned __int128 Bits;

static Bits load(const uint8_t *block, size_t size) {
    Bits bits = 0;
    memcpy(&bits, block, size);
    return bits;
}

static unsigned take(Bits *bits, unsigned count) {
    unsigned value = (unsigned)*bits & ((1U << count) - 1);
    *bits >>= count;
    return value;
}

/* To eight bits, from at least four. */
static uint8_t widen(unsigned value, unsigned bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

/* Only BC1 itself has the mode of three colours and clear black. */
static void decode_colors(const uint8_t *block, bool may_be_clear, uint8_t texels[BC_TEXELS][4]) {
    Bits bits = load(block, 8);
    bool has_clear = may_be_clear && (uint16_t)bits <= (uint16_t)(bits >> 16);
    uint8_t colors[4][4];
    for (unsigned end = 0; end < 2; end++) {
        colors[end][2] = widen(take(&bits, 5), 5);
        colors[end][1] = widen(take(&bits, 6), 6);
        colors[end][0] = widen(take(&bits, 5), 5);
        colors[end][ALPHA] = OPAQUE;
    }
    for (unsigned i = 0; i < 4; i++) {
        unsigned first = colors[0][i], last = colors[1][i];
        colors[2][i] = has_clear ? (first + last) / 2 : (2 * first + last) / 3;
        colors[3][i] = has_clear ? 0 : (first + 2 * last) / 3;
    }
    for (unsigned i = 0; i < BC_TEXELS; i++)
        memcpy(texels[i], colors[take(&bits, 2)], 4);
}

void bc1_decode(const uint8_t *block, uint8_t texels[BC_TEXELS][4]) {
    decode_colors(block, true, texels);
}

void bc2_decode(const uint8_t *block, uint8_t texels[BC_TEXELS][4]) {
    decode_colors(block + 8, false, texels);
    Bits bits = load(block, 8);
    for (unsigned i = 0; i < BC_TEXELS; i++)
        texels[i][ALPHA] = widen(take(&bits, 4), 4);
}

void bc3_decode(const uint8_t *block, uint8_t texels[BC_TEXELS][4]) {
    decode_colors(block + 8, false, texels);
    unsigned first = block[0], last = block[1], steps = first > last ? 7 : 5;
    uint8_t alphas[8] = {first, last, [6] = 0, OPAQUE};
    for (unsigned i = 1; i < steps; i++)
        alphas[1 + i] = ((steps - i) * first + i * last) / steps;
    Bits bits = load(block + 2, 6);
    for (unsigned i = 0; i < BC_TEXELS; i++)
        texels[i][ALPHA] = alphas[take(&bits, 3)];
}

/* BC7, as the Khronos Data Format Specification gives it. */

enum { PARTITIONS = 64, MOST_ENDS = 6 };

/* The number of subsets, and the widths of the fields in the order in which they come. */
typedef struct Mode {
    uint8_t subsets, partition, rotation, selector, color, alpha;
    uint8_t own_low_bit, shared_low_bit; /* For each endpoint, or for each pair. */
    uint8_t index, second_index;
} Mode;

static const Mode modes[] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

/* Each texel's subset, in one bit for two subsets and in two for three. */
static const uint16_t halves[PARTITIONS] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
static const uint32_t thirds[PARTITIONS] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/* An anchor is the texel of a subset whose index lacks its top bit. The first subset's is 0. */
static const uint8_t anchor_of_half[PARTITIONS] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};
static const uint8_t anchors_of_thirds[2][PARTITIONS] = {
    {3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
     6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
     15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3},
    {15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
     15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
     3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8}};

static unsigned subset_of(const Mode *mode, unsigned partition, unsigned texel) {
    if (mode->subsets == 3)
        return thirds[partition] >> 2 * texel & 3;
    return mode->subsets == 2 && halves[partition] >> texel & 1;
}

/* A bit for each texel. */
static unsigned anchors_of(const Mode *mode, unsigned partition) {
    if (mode->subsets == 3)
        return 1 | 1U << anchors_of_thirds[0][partition] | 1U << anchors_of_thirds[1][partition];
    return mode->subsets == 2 ? 1 | 1U << anchor_of_half[partition] : 1;
}

static void take_endpoints(Bits *bits, const Mode *mode, uint8_t ends[MOST_ENDS][4]) {
    const unsigned widths[] = {mode->color, mode->color, mode->color, mode->alpha};
    unsigned count = 2 * mode->subsets, extra = mode->own_low_bit | mode->shared_low_bit, low = 0;
    for (unsigned channel = 0; channel < 4; channel++)
        for (unsigned end = 0; end < count; end++)
            ends[end][channel] = take(bits, widths[channel]);
    for (unsigned end = 0; end < count; end++) {
        if (mode->own_low_bit || end % 2 == 0)
            low = take(bits, extra);
        for (unsigned channel = 0; channel < 4; channel++)
            ends[end][channel] =
                widths[channel] ? widen(ends[end][channel] << extra | low, widths[channel] + extra)
                                : OPAQUE;
    }
}

/* In 64ths of the way from one endpoint to the other. */
static void take_weights(Bits *bits, unsigned width, unsigned anchors, uint8_t weights[BC_TEXELS]) {
    static const uint8_t by_width[][16] = {
        [2] = {0, 21, 43, 64},
        [3] = {0, 9, 18, 27, 37, 46, 55, 64},
        [4] = {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    for (unsigned i = 0; i < BC_TEXELS; i++)
        weights[i] = by_width[width][take(bits, width - (anchors >> i & 1))];
}

void bc7_decode(const uint8_t *block, uint8_t texels[BC_TEXELS][4]) {
    if (!*block) { /* A reserved mode. */
        memset(texels, 0, (size_t)BC_TEXELS * 4);
        return;
    }
    unsigned number = __builtin_ctz(*block);
    const Mode *mode = &modes[number];
    Bits bits = load(block, sizeof bits) >> (number + 1);
    unsigned partition = take(&bits, mode->partition);
    unsigned rotation = take(&bits, mode->rotation);
    unsigned selector = take(&bits, mode->selector);
    uint8_t ends[MOST_ENDS][4] = {0}, weights[2][BC_TEXELS];
    take_endpoints(&bits, mode, ends);
    take_weights(&bits, mode->index, anchors_of(mode, partition), weights[0]);
    if (mode->second_index)
        take_weights(&bits, mode->second_index, 1, weights[1]);

    /* A rotation exchanges alpha with red, green or blue. */
    uint8_t places[] = {0, 1, 2, (rotation + ALPHA) % 4};
    places[places[ALPHA]] = ALPHA;
    for (unsigned i = 0; i < BC_TEXELS; i++) {
        unsigned end = 2 * subset_of(mode, partition, i);
        for (unsigned channel = 0; channel < 4; channel++) {
            unsigned weight = weights[mode->second_index && (channel == ALPHA) != selector][i];
            texels[i][places[channel]] =
                (ends[end][channel] * (64 - weight) + ends[end + 1][channel] * weight + 32) >> 6;
        }
    }
}
