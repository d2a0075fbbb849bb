/* Targets in save states. Only the renderer knows what a target holds. */
#pragma once

#include "base/state.h"
#include "frame/frame.h"

typedef struct FrameReader {
    /* Gives a target's pixels, or its depths as floats, after all the frames so far. */
    bool (*read)(void *context, FrameImage *target, uint8_t *pixels, Error *error);
    void *context;
} FrameReader;

/* Saving reads `*target`. Loading releases it, and puts there one that starts as it was saved. */
void frame_target_state(State *state, const char *name, const FrameReader *reader,
                        FrameImageKind kind, uint32_t width, uint32_t height, FrameImage **target);
