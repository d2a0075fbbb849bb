/* Finds room on a medium between the things that must stay where they are. Any unit will do. */
#pragma once

#include "formats/disc.h"

/* Zero is an empty medium. */
typedef struct Space {
    ARRAY(DiscExtent) pinned, gaps;
    uint64_t end; /* Of all that is in it. */
} Space;

static inline void space_pin(Space *space, uint64_t offset, uint64_t size) {
    array_push(&space->pinned, (DiscExtent){offset, size});
}

/* Ends the pinning. Gaps of less than `least` stay unused. */
void space_find_gaps(Space *space, uint64_t least);
/* The first place that has room. */
uint64_t space_take(Space *space, uint64_t size, uint64_t alignment);
void space_free(Space *space);
