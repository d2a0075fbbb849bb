/* Movies, as full-range YCbCr with half as much chroma each way, and Y4M files. */
#pragma once

#include "formats/sound/clip.h"

enum { MOVIE_LARGEST_SIDE = 4096, MOVIE_MACROBLOCK = 16 };

typedef struct MovieInfo {
    uint32_t width, height;
    size_t frames;
    double rate;
    Clip sound; /* With no samples; and no channels, if the movie is silent. */
} MovieInfo;

/* A reader fills in the info, and decodes only what has a stream to go to. */
struct MovieSink {
    MovieInfo info;
    FILE *pictures; /* Y4M's frames. */
    FILE *sound;    /* Interleaved samples. */
};

/* What a writer is given. */
struct Movie {
    MovieInfo info;                /* With the sound's samples. */
    ARRAY(const uint8_t *) frames; /* Y, Cb and Cr, each with no gaps. */
    bool is_limited;               /* To 16 to 235, as television is. */
};

/* One frame, in whole macroblocks. Free planes[0]. */
typedef struct MoviePlanes {
    uint8_t *planes[3];
    int strides[3];
} MoviePlanes;

bool movie_check(const MovieInfo *info, Error *error);
MoviePlanes movie_planes(const MovieInfo *info);
void movie_get_frame(const Movie *movie, size_t index, const MoviePlanes *planes);

void movie_put_y4m_header(const MovieInfo *info, FILE *stream);
void movie_put_frame(const MovieSink *sink, const MoviePlanes *planes);

/* All of a movie's sound, in memory. */
bool movie_read_sound(const Asset *asset, Clip *clip, Error *error);

/* It points into the file. Free `frames.items`, even after a failure. */
bool movie_parse_y4m(Bytes file, Movie *movie, Error *error);
