/* Chooses what to draw of the frames that have waited. */
#pragma once

#include "player/frame_queue.h"

typedef enum BacklogRule {
    BACKLOG_DRAW_ALL,
    BACKLOG_CATCH_UP,     /* When frames pile up, draws that will leave no trace are left out. */
    BACKLOG_LAST_PICTURE, /* All is drawn, but only the last frame is scanned out. */
} BacklogRule;

typedef struct Backlog {
    BacklogRule rule;
    Frame *held;             /* Until the next frame tells whether its picture is the last. */
    uint64_t skipped_frames; /* Those that lost draws to catch up. */
} Backlog;

/* Takes over the batch's frames, and puts in their place those that are to be drawn now. Returns
 * whether the renderer is behind. */
bool backlog_choose(Backlog *backlog, FrameBatch *batch);
