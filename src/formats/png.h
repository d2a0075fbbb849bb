/* Writes pictures as PNG. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* `rgba` is four bytes a pixel, top row first, with no gaps. The file is replaced atomically. */
bool png_write(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
               Error *error);
