/* Movies, as full-range YCbCr with half as much chroma each way, and Y4M files. */
#pragma once

#include "base/parallel.h"
#include "formats/sound/clip.h"

enum { MOVIE_LARGEST_SIDE = 4096, MOVIE_MACROBLOCK = 16, MOVIE_QUEUE_LENGTH = 64 };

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
/* Puts the frame's number before the message, and returns false. */
bool movie_blame(size_t frame, Error *error);

void movie_put_y4m_header(const MovieInfo *info, FILE *stream);

/* It may change the picture. */
typedef bool MovieDecode(ByteBuffer *picture, const MovieInfo *info, const MoviePlanes *planes,
                         Error *error);

/* Pictures on their way to a sink, which are decoded on all cores. Set the first two fields. */
typedef struct MovieQueue {
    const MovieSink *sink;
    MovieDecode *decode;
    ByteBuffer pictures[MOVIE_QUEUE_LENGTH];
    size_t count, size, passed;
    MoviePlanes planes[PARALLEL_SLOTS];
} MovieQueue;

/* Takes the bytes, and leaves an empty buffer in their place. Messages name the frame. */
bool movie_queue_add(MovieQueue *queue, ByteBuffer *picture, Error *error);
/* Decodes what is left if `done` is true, and returns whether it still is. */
bool movie_queue_end(MovieQueue *queue, bool done, Error *error);

typedef bool MovieEncode(void *context, size_t index, const MoviePlanes *planes,
                         ByteBuffer *picture, Error *error);
typedef bool MovieStore(void *context, size_t index, ByteBuffer *picture, Error *error);

/* Encodes the frames on all cores, each into an empty buffer, and stores them in order. */
bool movie_encode(const Movie *movie, MovieEncode *encode, MovieStore *store, void *context,
                  Error *error);

/* All of a movie's sound, in memory. */
bool movie_read_sound(const Asset *asset, Clip *clip, Error *error);

/* It points into the file. Free `frames.items`, even after a failure. */
bool movie_parse_y4m(Bytes file, Movie *movie, Error *error);
