/* Draws boxes and text into opaque pixels, for the panel. */
#pragma once

#include "base/error.h"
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

void canvas_box(const Canvas *canvas, Box box, float radius, uint32_t color);

/* One line of UTF-8, in the middle of the box's height, and made smaller if it is too long. */
void canvas_text(const Canvas *canvas, Box box, TextPlace place, float size, uint32_t color,
                 const char *text);
