/* Targets in save states, which hold them as the console drew them. */
#pragma once

#include "base/state.h"
#include "frame/history.h"

/* Saving reads `*target`. Loading releases it, and puts there one that starts as it was saved. */
void frame_target_state(State *state, const char *name, FrameHistory *history, FrameImageKind kind,
                        uint32_t width, uint32_t height, FrameImage **target);
