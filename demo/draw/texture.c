#include "draw/texture.h"

#include "draw/color.h"
#include "draw/font.h"

#include <dolphin/os.h>

#include <string.h>

enum { LATTICE = 32, SMALLEST_LEVEL = 8, TILE_HEIGHT = 4 };

static GXTexObj objects[TEXTURE_COUNT];
static float lattice[LATTICE][LATTICE];

/* Painters take x and y from 0 to 1. */

/* From -1 to 1, and seamless, with so many cells across and down: powers of two. */
static inline float noise(float x, float y, int across, int down) {
    x *= across, y *= down;
    int left = (int)x, top = (int)y;
    float u = x - left, v = y - top;
    u *= u * (3 - 2 * u), v *= v * (3 - 2 * v);
    int right = (left + 1) & (across - 1);
    const float *upper = lattice[top], *lower = lattice[(top + 1) & (down - 1)];
    return mix(mix(upper[left], upper[right], u), mix(lower[left], lower[right], u), v);
}

/* Zero on the walls between irregular cells, and near 1 in their middles. */
static float cells(float x, float y) {
    enum { SIDE = 4 };
    x *= SIDE, y *= SIDE;
    float nearest = 9, second = 9;
    int column = (int)x, row = (int)y;
    x -= column + 0.5f, y -= row + 0.5f;
#pragma unroll
    for (int i = 0; i < 9; i++) {
        const float *shift =
            &lattice[(row + i / 3 - 1) & (SIDE - 1)][2 * ((column + i % 3 - 1) & (SIDE - 1))];
        int right = i % 3 - 1, down = i / 3 - 1;
        float dx = right + 0.35f * shift[0] - x, dy = down + 0.35f * shift[1] - y,
              distance = dx * dx + dy * dy;
        second = clamp(distance, nearest, second);
        nearest = distance < nearest ? distance : nearest;
    }
    return (second - nearest) / (second + nearest);
}

static float from_middle_squared(float x, float y) {
    return 4 * ((x - 0.5f) * (x - 0.5f) + (y - 0.5f) * (y - 0.5f));
}

static float paint_clouds(float x, float y) {
    return 0.5f + 0.26f * noise(x, y, 4, 4) + 0.16f * noise(y, x, 8, 8) +
           0.09f * noise(x, y, 16, 16) + 0.05f * noise(y, x, 32, 32);
}

static float paint_grass(float x, float y) {
    return 0.46f + 0.06f * smooth(-0.1f, 0.1f, noise(x, y, 8, 8)) + 0.035f * noise(y, x, 32, 16);
}

static float paint_ripples(float x, float y) {
    return 0.5f + 0.03f * sinf(TURN * (5 * y + x) + 3 * noise(x, y, 4, 4));
}

static float paint_cobbles(float x, float y) {
    return 0.39f + 0.13f * smooth(0.02f, 0.3f, cells(x, y));
}

static float paint_caustics(float x, float y) {
    float wall = 1 - cells(x, y);
    return wall * wall * wall * wall;
}

static float paint_bands(float x, float y) {
    float height = y + 0.012f * noise(x, y, 8, 16);
    return 0.5f + 0.3f * sinf(height * 37) + 0.2f * sinf(height * 83);
}

static float paint_glow(float x, float y) {
    float light = clamp(1 - from_middle_squared(x, y) * 1.1f, 0, 1);
    return light * light * light;
}

static float paint_spark(float x, float y) {
    float cross = fabsf((x - 0.5f) * (y - 0.5f));
    return paint_glow(x, y) * 1.3f / (1 + 260 * cross);
}

static float paint_puff(float x, float y) {
    return smooth(0.85f, 0.4f, from_middle_squared(x, y));
}

/* Looked up by a normal's x and y as the eye sees it, so the edge is the silhouette. */
static float paint_rim(float x, float y) {
    float edge = clamp(from_middle_squared(x, y), 0, 1);
    return edge * edge * edge * edge * (1.1f - 0.7f * y);
}

/* A direction, in pairs of turns. */
static float paint_wobble(float x, float y) {
    return 0.5f + 0.33f * noise(x, y, 4, 4) + 0.16f * noise(y, x, 8, 8);
}

static const struct {
    float (*paint)(float x, float y);
    u8 size, wrap;
    Color dark, light; /* Without them, the texture is an intensity. */
} recipes[] = {
    [TEXTURE_CLOUDS] = {paint_clouds, 64, GX_REPEAT, 0, 0},
    [TEXTURE_GRASS] = {paint_grass, 64, GX_REPEAT, 0, 0},
    [TEXTURE_RIPPLES] = {paint_ripples, 64, GX_REPEAT, 0, 0},
    [TEXTURE_COBBLES] = {paint_cobbles, 64, GX_REPEAT, 0, 0},
    [TEXTURE_CAUSTICS] = {paint_caustics, 64, GX_REPEAT, 0, 0},
    [TEXTURE_BANDS] = {paint_bands, 64, GX_REPEAT, 0xe0607cff, 0xffe0b0ff},
    [TEXTURE_GLOW] = {paint_glow, 32, GX_CLAMP, 0, 0},
    [TEXTURE_SPARK] = {paint_spark, 64, GX_CLAMP, 0, 0},
    [TEXTURE_PUFF] = {paint_puff, 32, GX_CLAMP, 0, 0},
    [TEXTURE_RIM] = {paint_rim, 32, GX_CLAMP, 0, 0},
    [TEXTURE_WOBBLE] = {paint_wobble, 64, GX_REPEAT, 0, 0},
};

/* GX stores tiles of 32 bytes: 8 by 4 intensities, or 4 by 4 colours. Returns the level's end. */
static u8 *store_level(u8 *out, const u8 *rows, int size, const u16 *palette) {
    int tile_width = palette ? 4 : 8;
    for (int top = 0; top < size; top += TILE_HEIGHT) {
        for (int left = 0; left < size; left += tile_width) {
            for (int y = top; y < top + TILE_HEIGHT; y++, out += 8) {
                const u8 *in = rows + y * size + left;
                if (!palette)
                    memcpy(out, in, 8);
                for (int x = 0; palette && x < tile_width; x++)
                    out[2 * x] = palette[in[x]] >> 8, out[2 * x + 1] = palette[in[x]];
            }
        }
    }
    return out;
}

static void halve(u8 *rows, int size) {
    u8 *out = rows;
    for (const u8 *row = rows; row < rows + size * size; row += 2 * size)
        for (int x = 0; x < size; x += 2)
            *out++ = (row[x] + row[x + 1] + row[size + x] + row[size + x + 1] + 2) / 4;
}

/* Uses `rows` up in making the mipmaps. */
static void store(Texture texture, u8 *rows, int size, int smallest, GXTexWrapMode wrap,
                  const u16 *palette) {
    GXTexFmt format = texture == TEXTURE_WOBBLE ? GX_TF_IA8 : palette ? GX_TF_RGB565 : GX_TF_I8;
    int last = __builtin_ctz(size / smallest);
    u32 bytes = GXGetTexBufferSize(size, size, format, GX_TRUE, last + 1);
    u8 *pixels = OSAllocFromArenaLo(bytes, 32), *out = store_level(pixels, rows, size, palette);
    for (int level = size; level > smallest; level /= 2) {
        halve(rows, level);
        out = store_level(out, rows, level / 2, palette);
    }
    DCFlushRange(pixels, bytes);
    GXInitTexObj(&objects[texture], pixels, size, size, format, wrap, wrap, last > 0);
    if (last)
        GXInitTexObjLOD(&objects[texture], GX_LIN_MIP_LIN, GX_LINEAR, 0, last, 0, GX_FALSE, GX_TRUE,
                        GX_ANISO_1);
}

/* The 16-bit texel that an intensity stands for. */
static u16 palette_entry(Texture texture, float level) {
    if (texture == TEXTURE_WOBBLE)
        return (int)(128 + 127 * cosf(2 * TURN * level)) << 8 |
               (int)(128 + 127 * sinf(2 * TURN * level));
    return color_565(color_mix(recipes[texture].dark, recipes[texture].light, level));
}

static void generate(Texture texture, u8 *rows) {
    __auto_type recipe = &recipes[texture];
    float texel = 1.0f / recipe->size;
    for (int y = 0; y < recipe->size; y++)
        for (int x = 0; x < recipe->size; x++)
            rows[y * recipe->size + x] =
                (int)(255 * clamp(recipe->paint((x + 0.5f) * texel, (y + 0.5f) * texel), 0, 1));
    u16 palette[256];
    bool wide = recipe->dark || texture == TEXTURE_WOBBLE;
    for (int i = 0; wide && i < COUNT(palette); i++)
        palette[i] = palette_entry(texture, i / 255.0f);
    store(texture, rows, recipe->size, SMALLEST_LEVEL, recipe->wrap, wide ? palette : NULL);
}

void textures_init(void) {
    static u8 rows[FONT_SIZE * FONT_SIZE];
    font_paint(rows);
    store(TEXTURE_FONT, rows, FONT_SIZE, FONT_SIZE, GX_CLAMP, NULL);

    u32 seed = 1;
    for (int i = 0; i < LATTICE * LATTICE; i++)
        lattice[i / LATTICE][i % LATTICE] = random_between(&seed, -1, 1);
    for (int texture = 0; texture < COUNT(recipes); texture++)
        generate(texture, rows);
    GXInvalidateTexAll();
}

void texture_use(Texture texture, GXTexMapID map) {
    GXLoadTexObj(&objects[texture], map);
}

void *texture_reserve(GXTexObj *object, int width, int height, GXTexFmt format) {
    u32 size = GXGetTexBufferSize(width, height, format, GX_FALSE, 1);
    void *pixels = OSAllocFromArenaLo(size, 32);
    DCInvalidateRange(pixels, size);
    GXInitTexObj(object, pixels, width, height, format, GX_CLAMP, GX_CLAMP, GX_FALSE);
    return pixels;
}

void texture_copy(void *pixels, int width, int height, GXTexFmt format, bool halve, bool clear) {
    GXSetTexCopySrc(0, 0, width << halve, height << halve);
    GXSetTexCopyDst(width, height, format, halve);
    GXCopyTex(pixels, clear);
    GXPixModeSync();
    GXInvalidateTexAll();
}
