#include "content/images/space.h"

#include "base/buffer.h"
#include "base/order.h"

void space_find_gaps(Space *space, uint64_t least) {
    if (space->pinned.count)
        qsort(space->pinned.items, space->pinned.count, sizeof(DiscExtent), order_by_u64);
    array_each(pinned, &space->pinned) {
        if (!pinned->size)
            continue;
        if (pinned->offset >= space->end + least)
            array_push(&space->gaps, (DiscExtent){space->end, pinned->offset - space->end});
        space->end = MAX(space->end, pinned->offset + pinned->size);
    }
}

uint64_t space_take(Space *space, uint64_t size, uint64_t alignment) {
    array_each(gap, &space->gaps) {
        uint64_t offset = round_up(gap->offset, alignment), end = gap->offset + gap->size;
        if (offset + size <= end) {
            *gap = (DiscExtent){offset + size, end - offset - size};
            return offset;
        }
    }
    space->end = round_up(space->end, alignment) + size;
    return space->end - size;
}

void space_free(Space *space) {
    free(space->pinned.items);
    free(space->gaps.items);
}
