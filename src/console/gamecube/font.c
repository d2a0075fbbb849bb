#include "console/gamecube/font.h"

#include "base/alloc.h"
#include "formats/lz.h"

#include <math.h>
#include <string.h>

/* A glyph is strokes parted by spaces, and a stroke is points of two digits: x from the left, then
 * y. Capitals run from y = 0 to 6, small letters start at 2, and descenders end at 8. */
// clang-format off
static const char *const glyphs[] = {
    /*   */ "",                     "0004 0606",            "0001 2021",
    /* # */ "1016 3036 0242 0444",  "4111021333443505 2026", "0541 0010110100 3545463635",
    /* & */ "460201102031040516264443", "0001",             "20111526",
    /* ) */ "00111506",             "2125 0244 0442",       "2125 0343",
    /* , */ "151607",               "0333",                 "0606",
    /* / */ "0630",                 "103041453616050110",   "112026 1636",
    /* 2 */ "01103041420646",       "01103041423323 334445361605", "36300444",
    /* 5 */ "400002324345361605",   "30100105163645443303", "004016",
    /* 8 */ "13020110304142331304051636454433", "16364541301001021343", "0202 0606",
    /* ; */ "1212 151607",          "310335",               "0242 0444",
    /* > */ "013305",               "01103041422324 2626",  "4616050110304144242242",
    /* A */ "062046 1434",          "3342413000063645443303", "4130100105163645",
    /* D */ "00304145360600",       "40000646 0333",        "400006 0333",
    /* G */ "41301001051636454323", "0006 4046 0343",       "0020 1016 0626",
    /* J */ "3035261605",           "0006 4004 1346",       "000646",
    /* M */ "0600234046",           "06004640",             "103041453616050110",
    /* P */ "06003041423303",       "103041453616050110 2547", "06003041423303 2346",
    /* S */ "413010010213334445361605", "0040 2026",        "000516364540",
    /* V */ "002640",               "0016223640",           "0046 4006",
    /* Y */ "002340 2326",          "00400646",             "10000717",
    /* \ */ "0036",                 "00101707",             "022042",
    /* _ */ "0747",                 "0011",                 "1232434616051444",
    /* b */ "0006364543321203",     "4212030516 1646",      "4046160503123243",
    /* e */ "044443321203051646",   "30201116 0232",        "4616050312424738 3818",
    /* h */ "0006 0312324346",      "0206 0000",            "121708 1010",
    /* k */ "0006 3205 1436",       "000516",               "0602324346 2226",
    /* n */ "0206 0312324346",      "123243453616050312",   "08023243453606",
    /* q */ "48421203051646",       "0206 042232",          "4212031434453606",
    /* t */ "10152636 0232",        "0205163645 4246",      "022642",
    /* w */ "0216233642",           "0246 4206",            "0226 421808",
    /* z */ "02420646",             "201112031415 1526",    "0007",
    /* } */ "001112231415 1506",    "03123443",
};

/* The rest of Windows-1252 that Europe's languages need. Each code is its letter with the row's
 * strokes added. A capital is lowered to make room for a mark above it. */
static const struct {
    const char *strokes, *codes, *letters;
} marked[] = {
    {"1021",           "\xC0\xC8\xD2\xD9\xE0\xE8\xF2\xF9",         "AEOUaeou"},
    {"3021",           "\xC1\xC9\xD3\xDA\xDD\xE1\xE9\xF3\xFA\xFD", "AEOUYaeouy"},
    {"112031",         "\xC2\xCA\xD4\xDB\xE2\xEA\xF4\xFB",         "AEOUaeou"},
    {"01103140",       "\xC3\xD1\xD5\xE3\xF1\xF5",                 "ANOano"},
    {"1010 3030",      "\xC4\xCB\xD6\xDC\xE4\xEB\xF6\xFC\xFF",     "AEOUaeouy"},
    {"2020",           "\xC5\xE5",                                 "Aa"},
    {"0011 1216",      "\xCC\xEC", "  "}, {"2011 1216",      "\xCD\xED", "  "},
    {"011021 1216",    "\xCE\xEE", "  "}, {"0000 2020 1216", "\xCF\xEF", "  "},
    {"263718",         "\xE7",     "c"},  {"4130100105163645 263718", "\xC7", " "},
    {"0642",           "\xF8",     "o"},  {"103041453616050110 0640", "\xD8", " "},
    {"063060 303666 1434 3353", "\xC6", " "}, {"601001051666 3036 3353", "\x8C", " "},
    {"1222333526160514646352423335 354666", "\xE6", " "},
    {"1222333526160503 0312 346463524233 354666", "\x9C", " "},
    {"06011020312243453626", "\xDF", " "},
    {"0202 0408",      "\xA1",     " "},  {"2222 24250607183847", "\xBF", " "},
    {"1001",           "\x91\x92", "  "}, {"1001 3021",      "\x93\x94", "  "},
    {"221426 423446",  "\xAB",     " "},  {"021406 223426",  "\xBB",     " "},
    {"0606 2626 4646", "\x85",     " "},  {"0454",           "\x96\x97", "  "},
    {"1021120110",     "\xB0\xBA", "  "}, {"1335 3315",      "\xD7",     " "},
    {"0020 1012 3230415052", "\x99", " "},
    {"204062644626040220 4232233444", "\xA9", " "},
    {"204062644626040220 2422423344", "\xAE", " "},
};
// clang-format on

enum { FIRST = ' ', LAST = '~', CELL = 24, SHEET = 512, COLUMNS = SHEET / CELL, TILE = 8 };
enum { SHADES = 4, PIXELS_PER_BYTE = 4, SPACE_WIDTH = 12 };
enum { WIDTHS = 0x30, SHEET_SIZE = SHEET * SHEET / PIXELS_PER_BYTE };

/* Glyphs from `first` to `last` lie side by side from a cell on. */
typedef struct Run {
    char first, last;
    unsigned cell;
} Run;

typedef struct Layout {
    uint16_t encoding, first_code, last_code, image, sheets;
    Run runs[4];
} Layout;

/* The Japanese font has JIS X 0208's rows, among them wide digits and letters, and then ASCII. */
static const Layout layouts[FONT_KINDS] = {
    [FONT_WESTERN] = {0, FIRST, 0xFF, 0x110, 1, {{FIRST, LAST, 0}}},
    [FONT_JAPANESE] = {2,
                       0x8140,
                       0x9872,
                       0xEE4,
                       9,
                       {{'0', '9', 147}, {'A', 'Z', 157}, {'a', 'z', 183}, {FIRST, LAST, 524}}},
};

/* In pixels: the grid's pitch, its origin in a cell, half the pen's width, and what a dot adds. */
static const float pitch = 2.5F, margin = 2, pen = 1, dot = 0.6F;

/* Programs expand the sheets to four bits a pixel, and the header describes them as they are then.
 */
static void write_header(uint8_t *file, const Layout *layout) {
    enum { EXPANDED = 2 * SHEET_SIZE >> 16 };
    // clang-format off
    const uint16_t header[WIDTHS / 2] = {
        layout->encoding, layout->first_code, layout->last_code,
        FIRST,                        /* The code for one outside that range. */
        CELL, 0, CELL, CELL + 4,      /* Ascent, descent, greatest width and leading. */
        CELL, CELL,                   /* A cell's size. */
        EXPANDED, 0,                  /* A sheet's bytes, */
        0, COLUMNS, COLUMNS,          /* its texture format and cells, */
        SHEET, SHEET,                 /* and its pixels. */
        WIDTHS, 0, layout->image,     /* Where the tables are. */
        EXPANDED * layout->sheets, 0, /* The bytes of all the sheets. */
        0x0055, 0xAAFF,               /* The four shades. */
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(header); i++)
        store_be16(file + 2 * i, header[i]);
}

/* A letter, which may be lowered to the height of small ones, and strokes that are added to it. */
typedef struct Glyph {
    const char *letter, *mark;
    bool lowered;
} Glyph;

static float coordinate(char digit, bool lowered) {
    float steps = digit - '0';
    return margin + pitch * (lowered ? 2 + steps * 4 / 6 : steps);
}

/* From the centre of a pixel to the line between two points. */
static float distance_to_line(const char *points, bool lowered, unsigned column, unsigned row) {
    float left = coordinate(points[0], false), top = coordinate(points[1], lowered);
    float x = column + 0.5F - left, y = row + 0.5F - top;
    float dx = coordinate(points[2], false) - left, dy = coordinate(points[3], lowered) - top;
    float along = fminf(fmaxf((x * dx + y * dy) / fmaxf(dx * dx + dy * dy, 1), 0), 1);
    x -= along * dx;
    y -= along * dy;
    return sqrtf(x * x + y * y) - (dx == 0 && dy == 0 ? dot : 0);
}

static unsigned shade(const char *strokes, bool lowered, unsigned column, unsigned row) {
    float nearest = CELL;
    for (const char *at = strokes; at[0] && at[2]; at += at[2] == ' ' ? 3 : 2)
        if (at[2] != ' ')
            nearest = fminf(nearest, distance_to_line(at, lowered, column, row));
    return lroundf(fminf(fmaxf(pen + 0.5F - nearest, 0), 1) * (SHADES - 1));
}

/* Its width includes the gap that follows it. */
static void draw_glyph(uint8_t *file, const Layout *layout, unsigned cell, Glyph glyph) {
    unsigned width = 0, index = cell % (COLUMNS * COLUMNS);
    uint8_t *image = file + layout->image + (size_t)cell / COLUMNS / COLUMNS * SHEET_SIZE;
    for (unsigned i = 0; i < CELL * CELL; i++) {
        unsigned value = MAX(shade(glyph.letter, glyph.lowered, i % CELL, i / CELL),
                             shade(glyph.mark, false, i % CELL, i / CELL));
        unsigned x = index % COLUMNS * CELL + i % CELL, y = index / COLUMNS * CELL + i / CELL;
        unsigned pixel = (y / TILE * SHEET + x / TILE * TILE + y % TILE) * TILE + x % TILE;
        image[pixel / PIXELS_PER_BYTE] |= value << (6 - pixel % PIXELS_PER_BYTE * 2);
        if (value)
            width = MAX(width, i % CELL + 2);
    }
    file[WIDTHS + cell] = width;
}

static void draw_marked(uint8_t *file, const Layout *layout) {
    for (size_t row = 0; row < COUNT_OF(marked); row++) {
        for (size_t i = 0; marked[row].codes[i]; i++) {
            char letter = marked[row].letters[i];
            draw_glyph(file, layout, (uint8_t)marked[row].codes[i] - FIRST,
                       (Glyph){glyphs[letter - FIRST], marked[row].strokes, letter <= 'Z'});
        }
    }
}

Bytes font_create(FontKind kind) {
    const Layout *layout = &layouts[kind];
    size_t size = layout->image + (size_t)layout->sheets * SHEET_SIZE;
    uint8_t *plain = alloc_zeroed(size, 1);
    write_header(plain, layout);
    memset(plain + WIDTHS, SPACE_WIDTH, layout->image - WIDTHS);
    for (const Run *run = layout->runs; run < layout->runs + COUNT_OF(layout->runs); run++) {
        for (int code = MAX(run->first, FIRST + 1); code <= run->last; code++)
            draw_glyph(plain, layout, run->cell + code - run->first,
                       (Glyph){glyphs[code - FIRST], "", false});
    }
    if (kind == FONT_WESTERN)
        draw_marked(plain, layout);
    Bytes packed = yay0_encode((Bytes){plain, size});
    free(plain);
    return packed;
}
