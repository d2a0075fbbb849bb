/* Pictures from other programs, as 8-bit RGBA. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { PICTURE_LARGEST_SIDE = 16384, PICTURE_MOST_PIXELS = 8192 * 8192 };

typedef struct Picture {
    uint32_t width, height, levels;
    size_t size;
    uint8_t *pixels; /* Top row first, and each mipmap after the one before. The caller frees it. */
} Picture;

/* A PNG or DDS file, told apart by its bytes. No message names the file. */
bool picture_decode(Bytes file, Picture *picture, Error *error);
/* The message names the path. */
bool picture_read(const char *path, Picture *picture, Error *error);

/* Refuses a size that is empty or past the limits. */
bool picture_check_size(uint32_t width, uint32_t height, Error *error);
