#include "draw/font.h"

#include "draw/material.h"
#include "draw/mesh.h"

#include <string.h>

enum { CELL = 32, CELLS_ACROSS = FONT_SIZE / CELL, REACH = 5, CURVE_PIECES = 4 };
#define UNIT 2.5f /* Texels to a step of the glyphs' grid. */

/* A stroke is a run of points, each two digits on a grid 6 wide and 8 high. A point after ~ is the
 * control point of a curve. */
static const char *const glyphs[CELLS_ACROSS * CELLS_ACROSS] = {
#define AT(character) [(character) - ' ']
    AT('!') = "3034 3838",
    AT('.') = "3838",
    AT(':') = "3232 3737",
    AT('/') = "5018",
    AT('-') = "1454",
    AT(',') = "3618",
    AT('0') = "30~0004~0838~6864~6030",
    AT('1') = "124048",
    AT('2') = "02~1030~6062~64450868",
    AT('3') = "01~1030~6062~6434~6466~6838~1807",
    AT('4') = "5850400666",
    AT('5') = "60100434~6466~6838~1807",
    AT('6') = "50~0005~0838~6866~6333~1305",
    AT('7') = "006028",
    AT('8') = "34~0402~0030~6062~6434~0406~0838~6866~6434",
    AT('9') = "18~6863~6030~0002~0535~5563",
    AT('A') = "083068 1656",
    AT('B') = "080030~5052~5434~6466~683808 0434",
    AT('C') = "61~5040~0004~0848~5867",
    AT('D') = "000828~6864~602000",
    AT('E') = "60000868 0444",
    AT('F') = "600008 0444",
    AT('G') = "5040~0004~0838~686535",
    AT('H') = "0008 6068 0464",
    AT('I') = "3038 1050 1858",
    AT('J') = "5055~5828~1807",
    AT('K') = "0008 6005 2468",
    AT('L') = "000868",
    AT('M') = "0800356068",
    AT('N') = "08006860",
    AT('O') = "30~0004~0838~6864~6030",
    AT('P') = "080030~6062~653505",
    AT('Q') = "30~0004~0838~6864~6030 4668",
    AT('R') = "080030~6062~653505 3568",
    AT('S') = "61~5030~0002~0434~6466~6838~1807",
    AT('T') = "0060 3038",
    AT('U') = "0005~0838~686560",
    AT('V') = "003860",
    AT('W') = "0018335860",
    AT('X') = "0068 6008",
    AT('Y') = "003460 3438",
    AT('Z') = "00600868",
};

static Vec3 read_point(const char **text) {
    *text += 2;
    return (Vec3){(CELL - 1) / 2.0f + ((*text)[-2] - '3') * UNIT,
                  (CELL - 1) / 2.0f + ((*text)[-1] - '4') * UNIT, 0};
}

/* Keeps, in each texel near the line, the least squared distance so far. */
static void trace(float distances[CELL][CELL], Vec3 from, Vec3 to) {
    Vec3 line = vec_sub(to, from), middle = vec_mix(from, to, 0.5f);
    float scale = 1 / (vec_dot(line, line) + 1e-6f);
    float wide = fabsf(line.x) / 2 + REACH, high = fabsf(line.y) / 2 + REACH;
    int left = (int)(middle.x - wide) + 1, right = (int)(middle.x + wide),
        bottom = (int)(middle.y + high);
    for (int y = (int)(middle.y - high) + 1; y <= bottom; y++) {
        float dx = left - from.x, dy = y - from.y;
        for (int x = left; x <= right; x++) {
            float along = clamp((dx * line.x + dy * line.y) * scale, 0, 1);
            float off_x = dx++ - along * line.x, off_y = dy - along * line.y,
                  distance = off_x * off_x + off_y * off_y;
            if (distance < distances[y][x])
                distances[y][x] = distance;
        }
    }
}

static void trace_glyph(float distances[CELL][CELL], const char *text) {
    Vec3 pen = read_point(&text);
    while (*text) {
        char kind = *text < '0' || *text > '9' ? *text++ : 0;
        Vec3 start = pen, control = kind == '~' ? read_point(&text) : pen, end = read_point(&text);
        for (int i = 1; kind == '~' && i < CURVE_PIECES; i++) {
            float share = (float)i / CURVE_PIECES;
            Vec3 next =
                vec_mix(vec_mix(start, control, share), vec_mix(control, end, share), share);
            trace(distances, pen, next);
            pen = next;
        }
        if (kind != ' ')
            trace(distances, pen, end);
        pen = end;
    }
}

void font_paint(u8 *rows) {
    for (int glyph = 0; glyph < COUNT(glyphs); glyph++) {
        if (!glyphs[glyph])
            continue;
        float distances[CELL][CELL];
        for (int i = 0; i < CELL * CELL; i++)
            distances[i / CELL][i % CELL] = REACH * REACH;
        trace_glyph(distances, glyphs[glyph]);
        u8 *corner = rows + (glyph / CELLS_ACROSS * FONT_SIZE + glyph % CELLS_ACROSS) * CELL;
        for (int y = 0; y < CELL; y++)
            for (int x = 0; x < CELL; x++)
                corner[y * FONT_SIZE + x] =
                    255 - (int)(distances[y][x] * (255.0f / (REACH * REACH)));
    }
}

static float advance(char character) {
    return character > ' ' && character != '!' && character != '.' && character != ':' &&
                   character != ','
               ? 1.08f
               : 0.6f;
}

/* `weight` is a stroke's half width, in texels. */
static void draw_pass(float x, float y, Style style, float weight, const char *text) {
    const float cell = 1.0f / CELLS_ACROSS;
    float half = style.height * CELL / (8 * UNIT) / 2;
    material_set_cutoff(1 - weight * weight / (REACH * REACH));
    GXBegin(GX_QUADS, FORMAT_DIRECT, 4 * strlen(text));
    for (int i = 0; text[i]; x += advance(text[i++]) * style.height) {
        int column = (text[i] - ' ') % CELLS_ACROSS, row = (text[i] - ' ') / CELLS_ACROSS;
        Vec3 middle = {x + advance(text[i]) * style.height / 2,
                       y + style.wave * sinf(style.time * 4 - i * 0.7f), 0};
        for (int corner = 0; corner < 4; corner++) {
            int right = corner == 1 || corner == 2, low = corner >= 2;
            send_vertex(vec_step(middle, (Vec3){2 * right - 1, 2 * low - 1, 0}, half),
                        low ? style.bottom : style.top, (column + right) * cell,
                        (row + low) * cell);
        }
    }
    GXEnd();
}

void font_draw(float x, float y, Style style, const char *text) {
    for (const char *next = text; *next; next++)
        x -= advance(*next) * style.height * style.align;
    Style outline = style;
    outline.top = outline.bottom = 0x1c144800 | (style.top & 0xff);
    material_use(MATERIAL_TEXT);
    draw_pass(x, y + style.height * 0.04f, outline, 4.9f, text);
    draw_pass(x, y, style, 2.7f, text);
}
