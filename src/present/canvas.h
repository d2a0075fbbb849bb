/* Draws boxes, text and pictures into opaque pixels, for the panel. */
#pragma once

#include "base/error.h"
#include "formats/picture.h"
#include "frame/frame.h"

typedef struct Font Font;

/* The system's sans-serif font. */
Font *font_open(Error *error);
/* NULL is allowed. */
void font_close(Font *font);

/* Lengths are in units of `scale` pixels, and colours are 0xRRGGBB. */
typedef struct Canvas {
    FrameImage *image;
    float scale;
    Font *font;
} Canvas;

typedef struct Box {
    float x, y, width, height;
} Box;

typedef enum TextPlace { TEXT_LEFT, TEXT_MIDDLE, TEXT_RIGHT } TextPlace;

static inline Box box_inset(Box box, float by) {
    return (Box){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static inline bool box_holds(Box box, float x, float y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/* The caller releases its image. */
Canvas canvas_create(float width, float height, float scale, uint32_t color, Font *font);

void canvas_box(const Canvas *canvas, Box box, float radius, uint32_t color);

/* One line of UTF-8, in the middle of the box's height, and made smaller if it is too long. */
void canvas_text(const Canvas *canvas, Box box, TextPlace place, float size, uint32_t color,
                 const char *text);
/* The same at its own size, on as many lines as the box holds. What is left out becomes "…". */
void canvas_paragraph(const Canvas *canvas, Box box, TextPlace place, float size, uint32_t color,
                      const char *text);

/* In the middle of the box, pixel for pixel. */
void canvas_picture(const Canvas *canvas, Box box, const Picture *picture);
