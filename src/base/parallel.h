/* A loop whose rounds run on the cores that no other such loop is using. Loops may nest. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { PARALLEL_SLOTS = 64 };

/* A step leaves its result for its finish in a slot, a number below PARALLEL_SLOTS that no other
 * round has meanwhile. In a loop with no finish, the number means nothing. */
typedef bool ParallelStep(void *context, size_t index, unsigned slot, Error *error);

/* Each round is `step` and then `finish`, which may be NULL. Steps run at once; finishes run one at
 * a time, in order. No round begins after a failure, and the error is that of the first round that
 * fails, as in a plain loop. It may be NULL if none can. */
bool parallel_each(size_t count, ParallelStep *step, ParallelStep *finish, void *context,
                   Error *error);

/* The most threads for all loops together; zero, as at first, is one for each core, up to 16. */
void parallel_set_limit(unsigned threads);
