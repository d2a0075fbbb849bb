#include "sweep.h"

#include "rig.h"

#include <math.h>

static uint64_t state;

static uint32_t below(uint64_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 32) * limit >> 32;
}

static uint32_t any(void) {
    return below(1ULL << 32);
}

static uint32_t maybe(uint32_t bits) {
    return below(2) ? bits : 0;
}

#define ONE_OF(...) ((const uint8_t[]){__VA_ARGS__}[below(sizeof(uint8_t[]){__VA_ARGS__})])

static uint32_t random_bytes(size_t size) {
    uint32_t address;
    uint8_t *bytes = stream_memory(size, &address);
    for (size_t i = 0; i < size; i++)
        bytes[i] = any();
    return address;
}

/* Triangles */

/* A colour, s, t, 1 / w and z, as the command scales them. */
enum { S = 4, T, W, Z, VALUES };

typedef struct Corner {
    double x, y, values[VALUES];
} Corner;

static uint32_t fixed(double value) {
    return (int32_t)lrint(value * 65536);
}

static void put_values(const double *values, unsigned shift) {
    uint32_t halves[4];
    for (unsigned i = 0; i < 4; i++)
        halves[i] = fixed(values[i]) >> shift & 0xFFFF;
    put(halves[0] << 16 | halves[1], halves[2] << 16 | halves[3]);
}

/* The corners go from top to bottom, and the first is on a whole line. */
static void draw_triangle(const Corner c[3], unsigned levels) {
    double mx = c[1].x - c[0].x, my = c[1].y - c[0].y, hx = c[2].x - c[0].x, hy = c[2].y - c[0].y;
    double area = hx * my - mx * hy, across[VALUES], down[VALUES], along[VALUES];
    for (unsigned i = 0; i < VALUES; i++) {
        double m = c[1].values[i] - c[0].values[i], h = c[2].values[i] - c[0].values[i];
        across[i] = (h * my - m * hy) / area;
        down[i] = (m * hx - h * mx) / area;
        along[i] = h / hy;
    }
    put(0xCF000000 | (area < 0) << 23 | levels << 19 | ((int)(4 * c[2].y) & 0x3FFF),
        ((int)(4 * c[1].y) & 0x3FFF) << 16 | ((int)(4 * c[0].y) & 0x3FFF));
    put(fixed(c[1].x), fixed((c[2].x - c[1].x) / (c[2].y - c[1].y)));
    put(fixed(c[0].x), fixed(hx / hy));
    put(fixed(c[0].x), fixed(mx / my));
    for (unsigned first = 0; first <= S; first += S)
        for (unsigned word = 0; word < 8; word++) {
            const double *const parts[] = {c[0].values, across, along, down};
            put_values(parts[word / 4 * 2 + word % 2] + first, word & 2 ? 0 : 16);
        }
    put(fixed(c[0].values[Z]), fixed(across[Z]));
    put(fixed(along[Z]), fixed(down[Z]));
}

/* One whose edges are all outside the cell. Its texture is `texels` across. */
static void cover(Box cell, Corner c[3], unsigned texels, bool perspective) {
    bool mirrored = below(2);
    static const int places[3][2] = {{-12, -30}, {120, 14}, {-6, 90}};
    for (unsigned i = 0; i < 3; i++) {
        c[i].x = cell.x + (mirrored ? SWEEP_CELL - places[i][0] : places[i][0]) + below(8) / 4.0;
        c[i].y = cell.y + places[i][1];
        for (unsigned channel = 0; channel < 4; channel++)
            c[i].values[channel] = below(256);
        double w = perspective ? 0.3 + below(70) / 100.0 : 1;
        c[i].values[S] = (below(64) + (i == 1) * 32.0 * texels) * w;
        c[i].values[T] = (below(64) + (i == 2) * 32.0 * texels) * w;
        c[i].values[W] = 0x7FFF * w;
        c[i].values[Z] = 0x1000 + below(0x6000);
    }
}

static void draw_cover(Box cell, unsigned texels, bool perspective, unsigned levels) {
    Corner corners[3];
    cover(cell, corners, texels, perspective);
    draw_triangle(corners, levels);
}

/* Textures */

/* It repeats with no seam, and changes little from texel to texel. */
static void load_smooth(unsigned number, unsigned start, unsigned bits, unsigned shift) {
    uint32_t size = 1 << bits, width = MAX(size, 4), address, phases = any();
    uint8_t *bytes = stream_memory(2 * width * size, &address);
    for (uint32_t i = 0; i < width * size; i++) {
        uint32_t texel = 1, row = i / width;
        for (unsigned c = 0; c < 3; c++) {
            double turn = (double)(c == 1 ? row
                                   : c    ? i + row
                                          : i) /
                              size +
                          (phases >> 4 * c) % 16 / 16.0;
            texel |= lrint(15.5 + 12 * sin(2 * M_PI * turn)) << (1 + 5 * c);
        }
        store_be16(bytes + 2 * i, texel);
    }
    texture_image(address, RGBA16, width);
    tile(number, RGBA16, width / 4, start, (bits << 4 | shift) * 0x401);
    load_tile(number, (Box){0, 0, size, size});
}

static uint32_t random_axis(unsigned bits) {
    return below(4) << 8 | ONE_OF(0, bits, bits, bits - 1) << 4 | ONE_OF(0, 0, 0, 1, 15);
}

/* Sixteen texels each way, as tile 0. Returns the modes that it needs. */
static uint32_t load_random(unsigned format) {
    unsigned bits = 4 << (format & 3), line = 16 * bits / 64, start = below(64);
    bool indexed = format == CI4 || format == CI8;
    if (indexed)
        load_palette(random_bytes(512), 0, 256);
    Box box = {0, 0, 16, 16};
    if (below(2)) {
        unsigned loaded = format == RGBA32 ? RGBA32 : RGBA16;
        texture_image(random_bytes(1024), loaded, 1);
        tile(7, loaded, 0, start, 0);
        load_block(7, loaded == RGBA32 ? 256 : 16 * bits, line);
    } else {
        unsigned halved = bits == 4, loaded = format + halved;
        box = (Box){2 * (int)below(4), below(8), 16, 16};
        texture_image(random_bytes(4096), loaded, 32);
        tile(7, loaded, line >> (format == RGBA32), start, 0);
        load_tile(7, (Box){box.x >> halved, box.y, 16 >> halved, 16});
    }
    uint32_t wraps = below(16) << 20;
    wraps |= random_axis(4) << 10;
    tile(0, format, line >> (format == RGBA32), start, wraps | random_axis(4));
    tile_size(0, box);
    return indexed ? PALETTE | maybe(PALETTE_IA) : 0;
}

static void random_colors(void) {
    for (uint32_t opcode = 0xF8; opcode <= 0xFB; opcode++) {
        uint32_t part = below(256);
        put(opcode << 24 | part, any());
    }
}

/* The pages */

static void textures(Box cell) {
    enum { ONE = 6, TEXEL0_ALPHA = 8 };
    uint32_t upper = load_random(ONE_OF(RGBA16, RGBA32, CI4, CI8, IA4, IA8, IA16, I4, I8));
    upper |= ONE_OF(0, 2, 2, 3) * AVERAGE;
    modes(PLAIN | upper, 0);
    Cycle shown = below(4) ? JUST(TEXEL0) : (Cycle){{ONE, NOTHING, TEXEL0_ALPHA, NOTHING}, {0}};
    combine(shown, shown);
    int s = (int)below(256) - 128, t = (int)below(256) - 128, step = 128 * (1 + below(10));
    bool backwards = !below(4);
    texture_rectangle(0, cell, backwards ? 640 : s, t, backwards ? -step : step,
                      128 * (1 + below(10)));
    if (!below(4))
        rig.ram[rig.end - 16] = 0xE5;
}

static void copies(Box cell) {
    uint32_t upper = load_random(ONE_OF(RGBA16, RGBA16, CI4, CI8)) & PALETTE;
    /* A copy reads four texels in a row, whatever the tile's shift. */
    rig.ram[rig.end - 9] &= 0xF0;
    rig.ram[rig.end - 10] &= 0xC3;
    Box from = {load_be32(rig.ram + rig.end - 8) >> 14 & 15, rig.ram[rig.end - 5] >> 2, 16, 16};
    modes(COPY | upper, maybe(ALPHA_TEST));
    texture_rectangle(0, (Box){cell.x + 3, cell.y + 5, 16, 32}, 32 * from.x, 32 * from.y, 4096,
                      512);
}

static uint8_t random_term(unsigned limit, bool first, bool is_alpha_factor, bool is_a) {
    enum { NOISE = 7, COMBINED_ALPHA = 7, TEXEL1_ALPHA = 9, LEVEL_PART = 13 };
    for (;;) {
        unsigned term = below(limit);
        bool stale = first ? term == COMBINED || (limit > 8 && term == COMBINED_ALPHA)
                           : term == TEXEL1 || term == TEXEL1_ALPHA;
        if (!stale && !(is_a && term == NOISE) && term != LEVEL_PART && (term || !is_alpha_factor))
            return term;
    }
}

/* What one pixel leaves for the next, noise and levels are left out. */
static Cycle random_cycle(bool first) {
    Cycle cycle;
    for (unsigned i = 0; i < 4; i++) {
        cycle.color[i] = random_term(i == 2 ? 17 : 8, first, false, i == 0);
        cycle.alpha[i] = random_term(8, first, i == 2, false);
    }
    return cycle;
}

static void combiners(Box cell) {
    random_colors();
    put(0xEA000000, any());
    put(0xEB000000, any());
    put(0xEC000000, any() & 0x1FEFF);
    for (unsigned i = 0; i < 2; i++) {
        texture_image(random_bytes(1024), RGBA32, 16);
        tile(i, RGBA32, 4, 64 * i, 0x10040);
        load_tile(i, (Box){0, 0, 16, 16});
    }
    modes(PLAIN | TWO_CYCLES, maybe(0x00100000 | FORCE_BLEND) | 0x0C080000 | READ_IMAGE);
    Cycle first = random_cycle(true);
    combine(first, random_cycle(false));
    texture_rectangle(0, cell, 0, 0, 256, 256);
}

static void blending(Box cell) {
    random_colors();
    combine(JUST(SHADE), JUST(SHADE));
    modes(PLAIN, 0);
    draw_cover(cell, 1, false, 0);
    /* Sums that could overflow, and the coverage in memory, are left out. */
    uint32_t first = ONE_OF(0, 2, 3) << 12;
    first |= below(3) << 8;
    first |= ONE_OF(0, 2, 3) << 4;
    uint32_t second = below(4) << 12;
    second |= below(4) << 8;
    second |= below(4) << 4;
    bool two = below(2);
    modes(PLAIN | two * TWO_CYCLES,
          (two ? first : second) << 18 | second << 16 | READ_IMAGE | (below(5) ? FORCE_BLEND : 0));
    draw_cover(cell, 1, false, 0);
}

static void perspective(Box cell) {
    load_smooth(0, 0, 5, 0);
    bool divided = below(4);
    modes(PLAIN | FILTER | divided * PERSPECTIVE, 0);
    Cycle modulate = {{TEXEL0, NOTHING, SHADE, NOTHING}, {TEXEL0, NOTHING, SHADE, NOTHING}};
    combine(modulate, modulate);
    draw_cover(cell, 8 + below(40), divided, 0);
}

static void mipmaps(Box cell) {
    enum { LEVEL_PART = 13 };
    uint32_t kind = ONE_OF(0, 0, 1, 2) * SHARPEN;
    unsigned levels = 1 + below(3), first = kind == DETAIL;
    if (first)
        load_smooth(0, 400, 4, 0);
    for (unsigned i = 0, start = 0; i <= levels; start += 256 >> 2 * i++)
        load_smooth(first + i, start, 5 - i, i);
    put(0xFA000000 | below(32) << 8, 0);
    modes(PLAIN | FILTER | TWO_CYCLES | PERSPECTIVE | LEVELS | kind, 0x0C080000);
    combine((Cycle){{TEXEL1, TEXEL0, LEVEL_PART, TEXEL0}, {0}}, JUST(COMBINED));
    draw_cover(cell, 40 << below(4), true, levels);
}

static void depth(Box cell) {
    random_colors();
    combine(JUST(SHADE), JUST(SHADE));
    Corner corners[3];
    for (unsigned i = 0; i < 3; i++) {
        put(0xEE000000, (0x2000 + below(0x4000)) << 16);
        uint32_t lower = !i || below(4) ? DEPTH_TEST | DEPTH_WRITE : maybe(DEPTH_TEST);
        lower |= i == 1 ? maybe(PRIMITIVE_DEPTH) : 0;
        modes(PLAIN, lower | (below(4) ? 0 : ALPHA_TEST));
        cover(cell, corners, 1, false);
        draw_triangle(corners, 0);
    }
    combine(JUST(PRIMITIVE), JUST(PRIMITIVE));
    modes(PLAIN, DEPTH_TEST | DECAL);
    scissor((Box){cell.x, cell.y, cell.width / 2, cell.height});
    draw_triangle(corners, 0);
}

static void dither(Box cell) {
    random_colors();
    combine(JUST(PRIMITIVE), JUST(PRIMITIVE));
    uint32_t kinds = ONE_OF(0, 1, 3) << 6;
    put(0xF9000000, load_be32(rig.ram + rig.end - 20) + below(6));
    modes(RGB_TEXELS | kinds | ONE_OF(0, 1, 3) << 4, ALPHA_TEST);
    rectangle(cell);
}

static void video(Box cell) {
    enum { K4 = 7, K5 = 15, CENTER = 6, SCALE = 6 };
    bool keyed = below(2);
    texture_image(random_bytes(512), keyed ? RGBA16 : YUV16, 16);
    tile(0, keyed ? RGBA16 : YUV16, keyed ? 4 : 2, 0, 0);
    load_tile(0, (Box){0, 0, 16, 16});
    put(0xEC15FD5D, 0x3B78E42A);
    put(0xEA0C00C0, any() & 0xFF1FFF1F);
    put(0xEB000000, (any() & 0xFF1F) | 0xC00000);
    Cycle cycle =
        keyed ? (Cycle){{TEXEL0, CENTER, SCALE, NOTHING}, {NOTHING, NOTHING, NOTHING, NOTHING}}
              : (Cycle){{TEXEL0, K4, K5, TEXEL0}, {NOTHING, NOTHING, NOTHING, NOTHING}};
    combine(cycle, cycle);
    modes(keyed ? PLAIN | KEY : NO_DITHER, keyed ? TRANSLUCENT : 0);
    texture_rectangle(0, cell, 0, 0, 400, 400);
}

const SweepPage sweep_pages[SWEEP_PAGES] = {
    {"textures", textures, RGBA32, 0, 1},
    {"copies", copies, RGBA16, 0, 1},
    {"combiners", combiners, RGBA32, 1, 1},
    {"dither", dither, RGBA16, 0, 1},
    {"video", video, RGBA32, 1, 0.99},
    {"blending", blending, RGBA32, 8, 0.99},
    {"perspective", perspective, RGBA32, 4, 0.99},
    {"mipmaps", mipmaps, RGBA32, 16, 0.99},
    {"depth", depth, RGBA32, 4, 0.97},
};

void sweep_draw(const SweepPage *page, uint32_t seed, unsigned rows) {
    state = seed;
    color_image(RIG_DEPTH, RGBA16, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0xFFFCFFFC);
    color_image(RIG_SCREEN, page->format, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, 0x42116319);
    for (unsigned i = 0; i < rows * SWEEP_COLUMNS; i++) {
        Box cell = {i % SWEEP_COLUMNS * SWEEP_CELL, i / SWEEP_COLUMNS * SWEEP_CELL, SWEEP_CELL,
                    SWEEP_CELL};
        scissor(cell);
        page->draw(cell);
    }
    sync_full();
}
