/* The pictures of a PlayStation's movies: MPEG-1's blocks and codes, in columns of macroblocks. */
#pragma once

#include "formats/movies/movie.h"

/* Of versions 1 to 3. */
MovieDecode mdec_decode;

/* Of version 2, as finely as fits in `room` bytes. It replaces what `data` holds. */
bool mdec_encode(const MovieInfo *info, const MoviePlanes *planes, size_t room, ByteBuffer *data,
                 Error *error);
