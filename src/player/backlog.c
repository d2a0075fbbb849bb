#include "player/backlog.h"

#include "frame/skip.h"

#include <string.h>

static bool lost_scene(const Frame *whole, const Frame *part) {
    for (size_t i = 0; i < whole->draws.count; i++)
        if (whole->draws.items[i].index_count &&
            whole->draws.items[i].role != FRAME_ROLE_SCAN_OUT &&
            (i >= part->draws.count || !part->draws.items[i].index_count))
            return true;
    return false;
}

static void thin(Backlog *backlog, FrameBatch *batch, FrameSkip skip, size_t count) {
    Frame *fewer[COUNT_OF(batch->frames)];
    frame_skip(batch->frames, batch->count, skip, fewer);
    for (size_t i = 0; i < batch->count; i++) {
        if (i < count) {
            backlog->skipped_frames += lost_scene(batch->frames[i], fewer[i]);
            frame_destroy(batch->frames[i]);
            batch->frames[i] = fewer[i];
        } else {
            frame_destroy(fewer[i]);
        }
    }
    batch->count = count;
}

static void hold_last(Backlog *backlog, FrameBatch *batch) {
    if (backlog->held) {
        memmove((void *)(batch->frames + 1), (void *)batch->frames,
                batch->count++ * sizeof(Frame *));
        batch->frames[0] = backlog->held;
    }
    backlog->held = batch->count && !batch->last ? batch->frames[batch->count - 1] : NULL;
    thin(backlog, batch, FRAME_SKIP_PICTURES, batch->count - (backlog->held != NULL));
}

bool backlog_choose(Backlog *backlog, FrameBatch *batch) {
    bool behind = backlog->rule == BACKLOG_CATCH_UP && batch->count > FRAME_QUEUE_SHORT;
    if (behind)
        thin(backlog, batch, FRAME_SKIP_DRAWS, batch->count);
    else if (backlog->rule == BACKLOG_LAST_PICTURE)
        hold_last(backlog, batch);
    return behind;
}
