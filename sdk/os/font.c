#include "hardware.h"

#include <dolphin/os.h>

enum { UNKNOWN = 0xffff, TILE = 8 };
enum { YAY0 = 0x59617930 };

static const struct {
    u32 place, packed_size, size;
} fonts[] = {
    [OS_FONT_ENCODE_ANSI] = {0x1fcf00, OS_FONT_ROM_SIZE_ANSI, OS_FONT_SIZE_ANSI},
    [OS_FONT_ENCODE_SJIS] = {0x1aff00, OS_FONT_ROM_SIZE_SJIS, OS_FONT_SIZE_SJIS},
};

static u16 encoding = UNKNOWN;
static OSFontHeader *font;

u16 OSGetFontEncode(void) {
    if (encoding == UNKNOWN)
        encoding = hardware_read16(VI_SELECT) & VI_JAPANESE_CONSOLE ? OS_FONT_ENCODE_SJIS
                                                                    : OS_FONT_ENCODE_ANSI;
    return encoding;
}

u16 OSSetFontEncode(u16 wanted) {
    u16 old = OSGetFontEncode();
    if (wanted <= OS_FONT_ENCODE_SJIS)
        encoding = wanted;
    return old;
}

/* Yay0 has three streams: bits that choose, references back, and plain bytes. */
static u32 unpack(const u32 *file, u8 *to) {
    const u8 *bits = (const u8 *)(file + 4), *plain = (const u8 *)file + big32(file[3]);
    const u16 *references = (const u16 *)((const u8 *)file + big32(file[2]));
    u32 size = big32(file[1]);
    for (u32 done = 0, step = 0; done < size; step++) {
        if (bits[step / 8] << step % 8 & 0x80) {
            to[done++] = *plain++;
            continue;
        }
        u32 reference = big16(*references++), distance = (reference & 0xfff) + 1;
        for (u32 count = reference >> 12 ? (reference >> 12) + 2 : *plain++ + 18u; count;
             count--, done++)
            to[done] = to[done - distance];
    }
    return size;
}

u32 OSLoadFont(OSFontHeader *header, void *scratch) {
    u16 kind = OSGetFontEncode();
    __OSReadROM(scratch, fonts[kind].packed_size, fonts[kind].place);
    if (big32(*(const u32 *)scratch) != YAY0)
        return 0;
    u32 size = unpack(scratch, (u8 *)header);
    for (u16 *half = &header->fontType; half <= &header->cellHeight; half++)
        *half = big16(*half);
    for (u16 *half = &header->sheetFormat; half <= &header->widthTable; half++)
        *half = big16(*half);
    header->sheetSize = big32(header->sheetSize);
    header->sheetImage = big32(header->sheetImage);
    header->sheetFullSize = big32(header->sheetFullSize);
    font = header;
    return size;
}

/* The file has two bits for each pixel, which choose one of four shades. */
static u8 shade(u32 pixel) {
    const u8 shades[] = {font->c0, font->c1, font->c2, font->c3};
    return shades[((const u8 *)font)[font->sheetImage + pixel / 4] >> (6 - pixel % 4 * 2) & 3];
}

static u8 *sheets(void) {
    return OSRoundUpPtr((u8 *)font + font->sheetImage, 32);
}

BOOL OSInitFont(OSFontHeader *header) {
    u16 kind = OSGetFontEncode();
    if (!OSLoadFont(header, (u8 *)header + fonts[kind].size - fonts[kind].packed_size))
        return FALSE;
    /* In place, and so from the end. */
    for (u32 i = font->sheetFullSize; i-- > 0;)
        sheets()[i] = (shade(2 * i) & 0xf0) | (shade(2 * i + 1) & 0x0f);
    DCStoreRange(sheets(), font->sheetFullSize);
    return TRUE;
}

/* The Japanese font has, with no gaps, the characters of JIS X 0208's first eight rows; then ASCII
 * and the narrow katakana; and from FIRST_KANJI on, the rows from 16. */
static u32 japanese_cell(u32 code) {
    enum {
        ROW = 94,
        ASCII = 524,
        KATAKANA = 619,
        FIRST_KANJI = 796,
        KANJI_ROW = 16,
        LAST_CODE = 0x9872
    };
    static const struct {
        u8 row, first, last;
    } runs[] = {{1, 1, 94},  {2, 1, 14},  {2, 26, 33}, {2, 42, 48}, {2, 60, 74}, {2, 82, 89},
                {2, 94, 94}, {3, 16, 25}, {3, 33, 58}, {3, 65, 90}, {4, 1, 83},  {5, 1, 86},
                {6, 1, 24},  {6, 33, 56}, {7, 1, 33},  {7, 49, 81}, {8, 1, 32}};
    if (code <= 0xff)
        return code >= ' ' && code <= '~'     ? ASCII + code - ' '
               : code >= 0xa1 && code <= 0xdf ? KATAKANA + code - 0xa1
                                              : ASCII;
    u32 low = code & 0xff, index = ((code >> 8) - 0x81) * 2 * ROW + low - 0x40 - (low > 0x7f);
    u32 row = index / ROW + 1, column = index % ROW + 1, cell = 0;
    if (row >= KANJI_ROW)
        return code <= LAST_CODE ? FIRST_KANJI + index - (KANJI_ROW - 1) * ROW : 0;
    for (u32 i = 0; i < sizeof runs / sizeof *runs; cell += runs[i].last - runs[i].first + 1, i++)
        if (row == runs[i].row && column >= runs[i].first && column <= runs[i].last)
            return cell + column - runs[i].first;
    return 0;
}

typedef struct Glyph {
    u32 sheet, x, y;
    char *rest;
} Glyph;

static Glyph find(const char *text, s32 *width) {
    u32 code = (u8)*text;
    text += code != 0;
    BOOL is_japanese = encoding == OS_FONT_ENCODE_SJIS;
    if (is_japanese && ((code > 0x80 && code < 0xa0) || (code >= 0xe0 && code <= 0xfc)) &&
        (u8)*text >= 0x40)
        code = code << 8 | (u8)*text++;
    u32 cell = is_japanese ? japanese_cell(code) : code > ' ' ? code - ' ' : 0;
    u32 cells = font->sheetColumn * font->sheetRow;
    if (width)
        *width = code ? ((const u8 *)font)[font->widthTable + cell] : 0;
    return (Glyph){cell / cells, cell % cells % font->sheetColumn * font->cellWidth,
                   cell % cells / font->sheetColumn * font->cellHeight, (char *)text};
}

char *OSGetFontWidth(const char *text, s32 *width) {
    return find(text, width).rest;
}

char *OSGetFontTexture(const char *text, void **sheet, s32 *x, s32 *y, s32 *width) {
    Glyph glyph = find(text, width);
    *sheet = *text ? sheets() + glyph.sheet * font->sheetSize : NULL;
    *x = glyph.x;
    *y = glyph.y;
    return glyph.rest;
}

static u32 tiled(u32 x, u32 y, u32 width) {
    return (y / TILE * width + x / TILE * TILE + y % TILE) * TILE + x % TILE;
}

char *OSGetFontTexel(const char *text, void *image, s32 x, s32 stride, s32 *width) {
    Glyph glyph = find(text, width);
    u32 sheet = glyph.sheet * font->sheetWidth * font->sheetHeight;
    for (u32 i = 0; *text && i < (u32)font->cellWidth * font->cellHeight; i++) {
        u32 column = i % font->cellWidth, row = i / font->cellWidth;
        u32 to = tiled(x + column, row, 4 * stride);
        ((u8 *)image)[to / 2] |=
            shade(sheet + tiled(glyph.x + column, glyph.y + row, font->sheetWidth)) &
            (to % 2 ? 0x0f : 0xf0);
    }
    return glyph.rest;
}
