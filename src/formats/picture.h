/* Pictures as 8-bit RGBA: new, scaled, or from other programs. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { PICTURE_LARGEST_SIDE = 16384, PICTURE_MOST_PIXELS = 8192 * 8192 };

typedef struct Picture {
    uint32_t width, height, levels;
    size_t size;
    uint8_t *pixels; /* Top row first, and each mipmap after the one before. The caller frees it. */
} Picture;

static inline uint8_t *picture_pixel(const Picture *picture, size_t x, size_t y) {
    return picture->pixels + 4 * (y * picture->width + x);
}

Picture picture_clear(uint32_t width, uint32_t height);
Picture picture_black(uint32_t width, uint32_t height);
/* Each pixel is the mean of the area that it covers, in which clear pixels lend no colour. */
Picture picture_scale(const Picture *picture, uint32_t width, uint32_t height);
void picture_make_opaque(const Picture *picture);

/* A PNG or DDS file, told apart by its bytes. No message names the file. */
bool picture_decode(Bytes file, Picture *picture, Error *error);
/* The message names the path. */
bool picture_read(const char *path, Picture *picture, Error *error);

/* Refuses a size that is empty or past the limits. */
bool picture_check_size(uint32_t width, uint32_t height, Error *error);
