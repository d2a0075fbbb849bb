/* What `ferry info` says of a capture or a FIFO log. */
#pragma once

#include "console/playback.h"

#include <jansson.h>

/* Everything, or for a capture with a chosen draw, that draw alone. */
json_t *listing_describe(const Playback *playback);

/* Prints that as text. In a list of passes, a draw gets one line. */
void listing_print(json_t *description);
