/* A rounded capital font. Its texture holds the nearness to each glyph's strokes, which the TEV
 * cuts to a sharp edge at any size and weight. */
#pragma once

#include "draw/color.h"

enum { FONT_SIZE = 256 };

typedef struct Style {
    float height; /* Of a capital, on the screen. */
    float align;  /* The share of the text that lies left of x. */
    Color top, bottom;
    float wave, time; /* Letters bob by so many pixels. */
} Style;

/* Paints the texture, in rows that start as zeros. */
void font_paint(u8 *rows);

/* Draws outlined text with its middle at height y. */
void font_draw(float x, float y, Style style, const char *text);
