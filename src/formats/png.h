/* Reads and writes pictures as PNG. */
#pragma once

#include "formats/picture.h"

/* Of any colour type and depth. Gamma and colour profiles are ignored. */
bool png_decode(Bytes file, Picture *picture, Error *error);

/* `rgba` is four bytes a pixel, top row first, with no gaps. The file is replaced atomically. */
bool png_write(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
               Error *error);
/* The same into memory. Release with file_free. */
bool png_encode(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error);
