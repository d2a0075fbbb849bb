/* Movies for a target. ffmpeg reads and scales them, and encodes the formats that are not a
 * console's own. */
#pragma once

#include "content/pack/profile.h"

bool movies_has_ending(const char *path);

typedef struct MovieJob {
    const char *in, *sound; /* Paths on the host. The sound may be NULL, for the movie's own. */
    MovieRule rule;
    unsigned downscale;
    const Stage *scratch, *stage;
    const char *name; /* In the stage. */
} MovieJob;

bool movies_convert(const MovieJob *job, Error *error);
