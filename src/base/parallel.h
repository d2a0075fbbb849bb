/* A loop whose rounds run on the cores that no other such loop is using. Loops may nest. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { PARALLEL_SLOTS = 64 };

/* A step leaves its result for its finish in a slot, a number below PARALLEL_SLOTS that no other
 * round has meanwhile. In a loop with no finish, the number means nothing. */
typedef bool ParallelStep(void *context, size_t index, unsigned slot, Error *error);

/* Each round is `step` and then `finish`, which may be NULL. Steps run at once; finishes run one at
 * a time, in order. No round begins after a failure, and the error is that of the first round that
 * fails, as in a plain loop. It may be NULL if none can. */
bool parallel_each(size_t count, ParallelStep *step, ParallelStep *finish, void *context,
                   Error *error);

/* Bounds a loop's memory, whatever the number of cores. */
typedef struct ParallelBudget {
    uint64_t bytes;
    /* The next two may be zero. What a slot holds from its first round until the loop is over: */
    uint64_t slot_bytes;
    /* and what a step holds while it runs. One that is over the budget runs alone. */
    uint64_t (*step_bytes)(void *context, size_t index);
} ParallelBudget;

bool parallel_each_within(ParallelBudget budget, size_t count, ParallelStep *step,
                          ParallelStep *finish, void *context, Error *error);

/* The most threads for all loops together; zero, as at first, is one for each core, up to 16. */
void parallel_set_limit(unsigned threads);
