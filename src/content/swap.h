/* Replaces the content of a finished image. */
#pragma once

#include "content/images/image.h"

#include <stdatomic.h>

typedef struct SwapRequest {
    const char *image, *content;
    const char *out;    /* NULL for the image itself. */
    const char *folder; /* On the image, with "" for its root; NULL for Content. */
    bool replaces;      /* A file at `out`. */
    const atomic_bool *stop;
} SwapRequest;

/* The new image appears whole or not at all. Gives a list of the paths that it no longer has, to be
 * released in any case. Messages name the path. */
bool swap_content(const SwapRequest *request, json_t **removed, Error *error);

/* The same from an image that is open, to a stream. */
bool swap_open(const Asset *asset, Image *image, Error *error);
bool swap_write(const Image *image, const Listing *content, const char *folder, FILE *stream,
                json_t **removed, Error *error);
