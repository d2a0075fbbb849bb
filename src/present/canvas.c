#include "present/canvas.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <math.h>

enum { FIXED_ONE = 64 }; /* FreeType counts in 64ths of a pixel. */

struct Font {
    FT_Library library;
    FT_Face face;
};

Font *font_open(Error *error) {
    Font *font = alloc_zeroed(1, sizeof *font);
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcChar8 *path;
    bool done = found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch &&
                FT_Init_FreeType(&font->library) == 0 &&
                FT_New_Face(font->library, (const char *)path, 0, &font->face) == 0;
    FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    if (done)
        return font;
    font_close(font);
    error_format(error, ERROR_SYSTEM,
                 "the menus need a font; install one, such as fonts-dejavu-core");
    return NULL;
}

void font_close(Font *font) {
    if (font)
        FT_Done_FreeType(font->library);
    free(font);
}

Canvas canvas_create(float width, float height, float scale, uint32_t color, Font *font) {
    FrameImage *image =
        frame_image_create(FRAME_IMAGE_PIXELS, lrintf(width * scale), lrintf(height * scale), 1);
    const uint8_t pixel[] = {color >> 16, color >> 8, color, 255};
    for (size_t at = 0; at < image->size; at += sizeof pixel)
        memcpy(image->pixels + at, pixel, sizeof pixel);
    return (Canvas){image, scale, font};
}

static void cover(const Canvas *canvas, int x, int y, uint32_t color, float share) {
    FrameImage *image = canvas->image;
    if (x < 0 || y < 0 || x >= (int)image->width || y >= (int)image->height || share <= 0)
        return;
    uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
    for (int i = 0; i < 3; i++) {
        uint8_t level = color >> (16 - 8 * i);
        pixel[i] = share >= 1 ? level : (uint8_t)lrintf(pixel[i] + (level - pixel[i]) * share);
    }
    pixel[3] = 255;
}

void canvas_box(const Canvas *canvas, Box box, float radius, uint32_t color) {
    float scale = canvas->scale, half_width = box.width * scale / 2;
    float half_height = box.height * scale / 2;
    float middle_x = box.x * scale + half_width, middle_y = box.y * scale + half_height;
    radius = fmaxf(radius * scale, 0.5F);
    for (int y = (int)(middle_y - half_height); y < middle_y + half_height; y++) {
        float down = fmaxf(fabsf(y + 0.5F - middle_y) - half_height + radius, 0);
        for (int x = (int)(middle_x - half_width); x < middle_x + half_width; x++) {
            float across = fmaxf(fabsf(x + 0.5F - middle_x) - half_width + radius, 0);
            cover(canvas, x, y, color, radius + 0.5F - sqrtf(across * across + down * down));
        }
    }
}

/* Loads the next character's glyph, and moves past it. A file's name need not be UTF-8. */
static bool take_glyph(FT_Face face, const char **text, int flags) {
    enum { REPLACEMENT = 0xFFFD };
    if (!**text)
        return false;
    FcChar32 character;
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &character, (int)strlen(*text));
    *text += MAX(length, 1);
    character = length > 0 ? MAX(character, ' ') : REPLACEMENT;
    return FT_Load_Char(face, character, flags | FT_LOAD_NO_HINTING) == 0;
}

static float set_size(FT_Face face, float pixels, const char *text) {
    FT_Set_Char_Size(face, 0, lrintf(pixels * FIXED_ONE), 72, 72);
    float width = 0;
    while (take_glyph(face, &text, FT_LOAD_DEFAULT))
        width += (float)face->glyph->advance.x / FIXED_ONE;
    return width;
}

void canvas_text(const Canvas *canvas, Box box, TextPlace place, float size, uint32_t color,
                 const char *text) {
    const float capitals_height = 0.72F;
    FT_Face face = canvas->font->face;
    float pixels = size * canvas->scale, room = box.width * canvas->scale;
    float width = set_size(face, pixels, text);
    if (width > room) {
        pixels *= room / width;
        width = set_size(face, pixels, text);
    }
    float pen = box.x * canvas->scale + (room - width) * (float)place / TEXT_RIGHT;
    int line = (int)lrintf((box.y + box.height / 2) * canvas->scale + pixels * capitals_height / 2);
    for (;;) {
        FT_Set_Transform(face, NULL, &(FT_Vector){lrintf((pen - floorf(pen)) * FIXED_ONE), 0});
        if (!take_glyph(face, &text, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP))
            return;
        FT_GlyphSlot glyph = face->glyph;
        for (int y = 0; y < (int)glyph->bitmap.rows; y++)
            for (int x = 0; x < (int)glyph->bitmap.width; x++)
                cover(canvas, (int)floorf(pen) + glyph->bitmap_left + x,
                      line - glyph->bitmap_top + y, color,
                      glyph->bitmap.buffer[y * glyph->bitmap.pitch + x] / 255.F);
        pen += (float)glyph->advance.x / FIXED_ONE;
    }
}

/* Where a line that is `room` pixels wide ends: after a word if `by_words` and it has one. */
static const char *end_of_line(FT_Face face, const char *text, float room, bool by_words) {
    const char *fitting = text, *word_end = NULL;
    while (take_glyph(face, &text, FT_LOAD_DEFAULT)) {
        room -= (float)face->glyph->advance.x / FIXED_ONE;
        if (room < 0)
            return by_words && word_end ? word_end : fitting;
        fitting = text;
        word_end = *text == ' ' ? text : word_end;
    }
    return fitting + strlen(fitting);
}

void canvas_paragraph(const Canvas *canvas, Box box, TextPlace place, float size, uint32_t color,
                      const char *text) {
    FT_Face face = canvas->font->face;
    float pitch = 1.3F * size, room = box.width * canvas->scale;
    float dots = set_size(face, size * canvas->scale, "…");
    char *lines[8];
    int most = MIN(MAX((int)(box.height / pitch), 1), (int)COUNT_OF(lines)), count = 0;
    for (; *text && count < most; count++) {
        const char *end = end_of_line(face, text, room, true);
        bool is_cut = *end && count + 1 == most;
        end = is_cut ? end_of_line(face, text, room - dots, false) : end;
        lines[count] = alloc_printf("%.*s%s", (int)(end - text), text, is_cut ? "…" : "");
        text = end + strspn(end, " ");
    }
    box.y -= (float)(count - 1) * pitch / 2;
    for (int i = 0; i < count; i++) {
        canvas_text(canvas, box, place, size, color, lines[i]);
        box.y += pitch;
        free(lines[i]);
    }
}

void canvas_picture(const Canvas *canvas, Box box, const Picture *picture) {
    int width = (int)picture->width, height = (int)picture->height;
    int left = (int)((box.x + box.width / 2) * canvas->scale) - width / 2;
    int top = (int)((box.y + box.height / 2) * canvas->scale) - height / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = picture_pixel(picture, x, y);
            cover(canvas, left + x, top + y, pixel[0] << 16 | pixel[1] << 8 | pixel[2],
                  (float)pixel[3] / 255);
        }
    }
}
