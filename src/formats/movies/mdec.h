/* The pictures of a PlayStation's movies: MPEG-1's blocks and codes, in columns of macroblocks. */
#pragma once

#include "formats/movies/movie.h"

enum { MDEC_SLACK = 256 }; /* A block may read this far past a damaged picture's end. */

/* Of versions 1 to 3. The data is changed, and must have the slack after it. */
bool mdec_decode(uint8_t *data, size_t size, const MovieInfo *info, const MoviePlanes *planes,
                 Error *error);

/* Of version 2, as finely as fits in `room` bytes. It replaces what `data` holds. */
bool mdec_encode(const MovieInfo *info, const MoviePlanes *planes, size_t room, ByteBuffer *data,
                 Error *error);
