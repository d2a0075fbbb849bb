/* Leaves out of a run of frames the draws that cannot be seen. Afterwards every target holds just
 * what it would have held, so a picture that builds on the one before loses nothing. */
#pragma once

#include "frame/frame.h"

typedef enum FrameSkip {
    FRAME_SKIP_PICTURES, /* Only the last picture is wanted, but all else is to be drawn. */
    FRAME_SKIP_DRAWS,    /* The first picture is wanted and the last, and nothing more. */
} FrameSkip;

/* Gives the caller, for each frame, one with fewer draws. */
void frame_skip(Frame *const *frames, size_t count, FrameSkip skip, Frame **fewer);
