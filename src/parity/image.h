/* The image channel. Pictures that these return are the caller's to free. */
#pragma once

#include "formats/picture.h"
#include "parity/manifest.h"

/* A PNG or a binary PPM, as engines write them. */
bool parity_image_read(const char *path, Picture *picture, Error *error);
bool parity_image_decode(Bytes file, Picture *picture, Error *error);

typedef struct ImageScore {
    double score; /* NaN if it was not scored; then there is a reason. */
    const char *reason;
    double error;           /* The mean absolute error of a pixel's colour, from 0 to 255. */
    Picture original, port; /* What was compared. */
} ImageScore;

/* The port's picture is opaque. */
ImageScore parity_image_score(const Channel *channel, const Picture *original, const Picture *port);
void parity_image_free(ImageScore *score);

/* Keeps the better or the worse of two, and frees the other. Returns whether it is the new one. */
bool parity_image_keep(ImageScore *kept, ImageScore other, bool the_better);

/* Writes a PNG file of the original, the port and their difference, side by side. */
bool parity_image_write(const ImageScore *score, const char *path, Error *error);

/* The frames of a movie from `first` to `last` that it has, each centred on a black picture of a
 * size. `take` gets them in order. */
typedef void MovieFrameTaker(void *context, size_t number, const Picture *frame);
bool parity_movie_frames(const char *path, size_t first, size_t last, const Picture *like,
                         MovieFrameTaker *take, void *context, Error *error);
